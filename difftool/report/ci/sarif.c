#include "difftool/report/ci/ci.h"

#include "difftool/config/config.h"
#include "difftool/report/digest.h"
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

static const char *uri_of(Arena *arena, const char *path) {
    Text text = text_new(arena);
    for (const char *at = path; *at; at++) {
        bool is_plain = is_letter(*at) || is_digit(*at) || strchr("/-._~", *at);
        text_format(&text, is_plain ? "%c" : "%%%02X", (unsigned char)*at);
    }
    return text.data;
}

static json_t *location_of(Arena *arena, const char *path, int line) {
    json_t *place = json_pack("{s:{s:s,s:s}}", "artifactLocation", "uri", uri_of(arena, path),
                              "uriBaseId", "%SRCROOT%");
    if (line) json_object_set_new(place, "region", json_pack("{s:i}", "startLine", line));
    return json_pack("{s:o}", "physicalLocation", place);
}

// Results with one identity are told apart by their order.
static json_t *fingerprints_of(Run *run, const char *identity) {
    int occurrence = map_tally(run->arena, &run->occurrences, identity);
    uint64_t hash = XXH3_64bits(identity, strlen(identity));
    return json_pack("{s:s}", "jitgate/v1",
                     arena_format(run->arena, "%016" PRIx64 ":%d", hash, occurrence));
}

// Lines, bytecode indexes and the numbers of lambdas all move in harmless edits, so none is in it.
static const char *identity_of(Arena *arena, const Item *item) {
    const char *subject = item->finding->subject ? item->finding->subject : "";
    const char *end = subject + strlen(subject);
    while (end > subject && is_digit(end[-1])) end--;
    return name_without_ordinals(arena,
                                 arena_format(arena, "%s\n%s\n%.*s", rule_name(item->finding->rule),
                                              item->method->name, (int)(end - subject), subject));
}

static const char *level_of(Severity severity) {
    static const char *const levels[SEVERITY_COUNT] = {"error", "warning", "note", "note", "none"};
    return levels[severity];
}

static json_t *add_result(Run *run, int rule, Severity severity, json_t *message, json_t *location,
                          const char *identity) {
    json_t *result = json_pack("{s:s,s:i,s:s,s:o,s:[o],s:o}", "ruleId",
                               rule < RULE_COUNT ? rule_name((Rule)rule) : NOT_CHECKED, "ruleIndex",
                               rule, "level", level_of(severity), "message", message, "locations",
                               location, "partialFingerprints", fingerprints_of(run, identity));
    json_array_append_new(run->results, result);
    return result;
}

static void notify(Run *run, const char *level, const char *text) {
    json_array_append_new(run->notifications,
                          json_pack("{s:s,s:o}", "level", level, "message",
                                    message_of(run->arena, visible_paragraph(run->arena, text))));
}

static void add_item(Run *run, const Item *item, const char *footer) {
    Arena *arena = run->arena;
    const Finding *finding = item->finding;
    Strings sentences = item_sentences(arena, item, footer);
    // Every result becomes an alert, and nobody should have to dismiss an improvement.
    if (finding->severity == SEVERITY_IMPROVEMENT) {
        notify(run, "note",
               arena_format(arena, "Improvement at %s. %s",
                            wording_place(arena, finding_path(finding), finding->line),
                            sentences.items[0]));
        return;
    }
    json_t *location = location_of(arena, finding_path(finding), finding->line);
    json_object_set_new(location, "logicalLocations",
                        json_pack("[{s:o,s:s}]", "fullyQualifiedName",
                                  json_text(visible_paragraph(arena, item->method->name)), "kind",
                                  "function"));
    json_t *result = add_result(run, (int)finding->rule, finding->severity,
                                message_of(arena, visible_lines(arena, &sentences)), location,
                                identity_of(arena, item));
    if (finding->severity == SEVERITY_ACCEPTED)
        json_object_set_new(
            result, "suppressions",
            json_pack("[{s:s,s:s,s:o}]", "kind", "external", "status", "accepted", "justification",
                      json_text(visible_paragraph(arena, finding->accepted ? finding->accepted
                                                                           : "accepted"))));
}

static void add_problem(Run *run, const Problem *problem) {
    Arena *arena = run->arena;
    const char *text = problem_sentence(arena, problem);
    notify(run, "error", text);
    add_result(run, RULE_COUNT, SEVERITY_REGRESSION,
               message_of(arena, visible_paragraph(arena, text)),
               location_of(arena, CONFIG_NAME, 1),
               arena_format(arena, NOT_CHECKED "\n%s", problem->scope));
}

static json_t *descriptor(const char *id, const char *summary, Severity severity) {
    return json_pack("{s:s,s:{s:s},s:{s:s},s:{s:s+},s:{s:s},s:{s:[s]}}", "id", id,
                     "shortDescription", "text", summary, "fullDescription", "text", summary,
                     "help", "text", summary, " See docs/rules.md in jitgate's manual.",
                     "defaultConfiguration", "level", level_of(severity), "properties", "tags",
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
    Items items = digest_items(arena, report);
    Problems problems = digest_problems(arena, report);
    Strings notes = wording_notes(arena, report);
    vec_each (problem, problems) add_problem(&run, problem);
    vec_each (item, items) add_item(&run, item, footer);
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
