// Each distinct finding is a result, and becomes an alert. A server follows an alert from commit to
// commit by its fingerprint, so that must stay the same through harmless edits.
#include "difftool/report/ci/ci.h"

#include "difftool/config/config.h"
#include "difftool/report/findings.h"
#include "difftool/report/json/json.h"
#include "difftool/report/wording.h"
#include "normalizer/names.h"

#include <inttypes.h>
#include <xxhash.h>

#define SARIF_SCHEMA                                                                               \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/schemas/sarif-schema-2.1.0.json"

// Viewers ignore a failed invocation and show its lack of results as a clean run, so what was not
// checked is a result too, under a rule that follows the real ones.
#define NOT_CHECKED "not-checked"

typedef struct {
    Arena *arena;
    json_t *results, *notifications;
    Map occurrences; // how often each identity was seen
} Run;

static const char *const levels[SEVERITY_COUNT] = {"error", "warning", "note", "note", "none"};

// In a message, "{0}" would be a placeholder and "[text](target)" a link.
static json_t *message_of(Arena *arena, const char *visible) {
    Text text = text_new(arena);
    for (const char *at = visible; *at; at++) {
        text_add_char(&text, *at);
        if (*at == '{' || *at == '}') text_add_char(&text, *at);
        if (starts_with(at, "](")) text_add_char(&text, ' ');
    }
    return json_pack("{s:o}", "text", json_text(text.data));
}

static json_t *location_of(Arena *arena, const char *path, int line) {
    Text uri = text_new(arena);
    for (const char *at = path; *at; at++) {
        bool is_plain = is_letter(*at) || is_digit(*at) || strchr("/-._~", *at);
        text_format(&uri, is_plain ? "%c" : "%%%02X", (unsigned char)*at);
    }
    json_t *place =
        json_pack("{s:{s:s,s:s}}", "artifactLocation", "uri", uri.data, "uriBaseId", "%SRCROOT%");
    if (line) json_object_set_new(place, "region", json_pack("{s:i}", "startLine", line));
    return json_pack("{s:o}", "physicalLocation", place);
}

// Lines, bytecode indexes and the numbers of lambdas all move in harmless edits, so none is in it:
// the subject "K::add@12" counts as "K::add@".
static const char *identity_of(Arena *arena, const MethodReport *method, const Finding *finding) {
    const char *subject = finding->subject ? finding->subject : "";
    int length = (int)strlen(subject);
    while (length && is_digit(subject[length - 1])) length--;
    const char *rule = rule_name(finding->rule);
    const char *identity = arena_format(arena, "%s\n%s\n%.*s", rule, method->name, length, subject);
    return name_without_ordinals(arena, identity);
}

// `rule` is RULE_COUNT for what was not checked. Returns a borrowed reference.
static json_t *add_result(Run *run, Rule rule, Severity severity, json_t *message, json_t *location,
                          const char *identity) {
    json_t *result = json_add_object(run->results);
    json_set_text(result, "ruleId", rule < RULE_COUNT ? rule_name(rule) : NOT_CHECKED);
    json_set_number(result, "ruleIndex", rule);
    json_set_text(result, "level", levels[severity]);
    json_object_set_new(result, "message", message);
    json_array_append_new(json_add_array(result, "locations"), location);
    // Results with one identity are told apart by their order.
    int occurrence = map_tally(run->arena, &run->occurrences, identity);
    uint64_t hash = XXH3_64bits(identity, strlen(identity));
    const char *fingerprint = arena_format(run->arena, "%016" PRIx64 ":%d", hash, occurrence);
    json_object_set_new(result, "partialFingerprints",
                        json_pack("{s:s}", "jitgate/v1", fingerprint));
    return result;
}

static void notify(Run *run, const char *level, const char *text) {
    json_t *message = message_of(run->arena, visible_paragraph(run->arena, text));
    json_array_append_new(run->notifications,
                          json_pack("{s:s,s:o}", "level", level, "message", message));
}

static void add_finding(Run *run, const DistinctFinding *distinct, const char *footer) {
    Arena *arena = run->arena;
    const Finding *finding = distinct->finding;
    Strings sentences = distinct_sentences(arena, distinct, footer);
    // Nobody should have to dismiss an improvement.
    if (finding->severity == SEVERITY_IMPROVEMENT) {
        const char *place = wording_place(arena, finding_path(finding), finding->line);
        notify(run, "note",
               arena_format(arena, "Improvement at %s. %s", place, sentences.items[0]));
        return;
    }

    json_t *location = location_of(arena, finding_path(finding), finding->line);
    json_t *function = json_add_object(json_add_array(location, "logicalLocations"));
    json_set_text(function, "fullyQualifiedName", visible_paragraph(arena, distinct->method->name));
    json_set_text(function, "kind", "function");
    json_t *message = message_of(arena, visible_lines(arena, &sentences));
    const char *identity = identity_of(arena, distinct->method, finding);
    json_t *result = add_result(run, finding->rule, finding->severity, message, location, identity);

    if (finding->severity != SEVERITY_ACCEPTED) return;
    const char *why = visible_paragraph(arena, finding->accepted ? finding->accepted : "accepted");
    json_object_set_new(result, "suppressions",
                        json_pack("[{s:s,s:s,s:o}]", "kind", "external", "status", "accepted",
                                  "justification", json_text(why)));
}

// A result must have a place, and the config is the nearest that a problem has.
static void add_problem(Run *run, const Problem *problem) {
    Arena *arena = run->arena;
    const char *text = wording_problem(arena, problem);
    notify(run, "error", text);
    json_t *message = message_of(arena, visible_paragraph(arena, text));
    json_t *location = location_of(arena, CONFIG_NAME, 1);
    const char *identity = arena_format(arena, NOT_CHECKED "\n%s", problem->scope);
    add_result(run, RULE_COUNT, SEVERITY_REGRESSION, message, location, identity);
}

static json_t *descriptor(const char *id, const char *summary, Severity severity) {
    return json_pack("{s:s,s:{s:s},s:{s:s},s:{s:s+},s:{s:s},s:{s:[s]}}", "id", id,
                     "shortDescription", "text", summary, "fullDescription", "text", summary,
                     "help", "text", summary, " See docs/rules.md in jitgate's manual.",
                     "defaultConfiguration", "level", levels[severity], "properties", "tags",
                     "performance");
}

static json_t *tool(void) {
    json_t *rules = json_array();
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        json_array_append_new(
            rules, descriptor(rule_name(rule), rule_summary(rule), rule_default_severity(rule)));
    json_array_append_new(rules, descriptor(NOT_CHECKED, "Some of the code could not be checked.",
                                            SEVERITY_REGRESSION));
    return json_pack("{s:{s:s,s:s,s:o}}", "driver", "name", "jitgate", "semanticVersion",
                     JITGATE_VERSION, "rules", rules);
}

void sarif_report(Page *page, const Report *report, const char *footer) {
    Arena *arena = page->text.arena;
    Run run = {arena, json_array(), json_array()};
    DistinctFindings findings = distinct_findings(arena, report);
    Problems problems = wording_problems(arena, report);
    Strings notes = wording_notes(arena, report);
    vec_each (problem, problems) add_problem(&run, problem);
    vec_each (distinct, findings) add_finding(&run, distinct, footer);
    vec_each (note, notes) notify(&run, "note", *note);
    json_t *invocation =
        json_pack("{s:b,s:i,s:s,s:o}", "executionSuccessful", !problems.count, "exitCode",
                  report_verdict(report), "exitCodeDescription", wording_verdict(arena, report),
                  "toolExecutionNotifications", run.notifications);
    json_finish(json_pack("{s:s,s:s,s:[{s:o,s:[o],s:o}]}", "$schema", SARIF_SCHEMA, "version",
                          "2.1.0", "runs", "tool", tool(), "invocations", invocation, "results",
                          run.results),
                &page->text);
}
