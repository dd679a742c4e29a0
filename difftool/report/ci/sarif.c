// Each alert is a result. What is worth knowing and no alert, such as an accepted regression, is a
// notification.
#include "difftool/report/ci/ci.h"

#include "difftool/report/ci/alerts.h"
#include "difftool/report/findings.h"
#include "difftool/report/json/json.h"
#include "difftool/report/wording.h"

#define SARIF_SCHEMA                                                                               \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/schemas/sarif-schema-2.1.0.json"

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
    return json_pack("{s:{s:{s:s,s:s},s:{s:i}}}", "physicalLocation", "artifactLocation", "uri",
                     uri.data, "uriBaseId", "%SRCROOT%", "region", "startLine", line);
}

// `ids` has the name of each of `rules`.
static void add_rule(Arena *arena, json_t *rules, Strings *ids, const char *id, const char *summary,
                     Severity severity) {
    bool is_of_findings = ids->count < RULE_COUNT;
    const char *manual = arena_format(arena, " See docs/%s.md in jitgate's manual.",
                                      is_of_findings ? "rules" : "limits");
    vec_push(arena, *ids, id);
    json_array_append_new(rules, json_pack("{s:s,s:{s:s},s:{s:s},s:{s:s+},s:{s:s},s:{s:[s]}}", "id",
                                           id, "shortDescription", "text", summary,
                                           "fullDescription", "text", summary, "help", "text",
                                           summary, manual, "defaultConfiguration", "level",
                                           levels[severity], "properties", "tags", "performance"));
}

static json_t *tool(Arena *arena, Strings *ids) {
    json_t *rules = json_array();
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        add_rule(arena, rules, ids, rule_name(rule), rule_summary(rule),
                 rule_default_severity(rule));
    add_rule(arena, rules, ids, NOT_CHECKED, "Some of the code could not be checked.",
             SEVERITY_REGRESSION);
    for (CaveatKind kind = 0; kind < CAVEAT_KIND_COUNT; kind++)
        add_rule(arena, rules, ids, caveat_name(kind), caveat_summary(kind), SEVERITY_WARNING);
    return json_pack("{s:{s:s,s:s,s:o}}", "driver", "name", "jitgate", "semanticVersion",
                     JITGATE_VERSION, "rules", rules);
}

static json_t *result_of(Arena *arena, const Strings *ids, const Alert *alert) {
    json_t *result = json_object();
    json_set_text(result, "ruleId", alert->rule);
    for (int i = 0; i < ids->count; i++) {
        if (same(ids->items[i], alert->rule)) json_set_number(result, "ruleIndex", i);
    }
    json_set_text(result, "level", levels[alert->severity]);
    json_object_set_new(result, "message", message_of(arena, alert->text));

    json_t *location = location_of(arena, alert->path, alert->line);
    if (alert->method) {
        json_t *function = json_add_object(json_add_array(location, "logicalLocations"));
        json_set_text(function, "fullyQualifiedName", alert->method);
        json_set_text(function, "kind", "function");
    }
    json_array_append_new(json_add_array(result, "locations"), location);

    // GitHub reads only the second key. Without it, it would hash the text at the line, and any
    // edit there would open another alert.
    json_object_set_new(result, "partialFingerprints",
                        json_pack("{s:s,s:s}", "jitgate/v1", alert->fingerprint,
                                  "primaryLocationLineHash", alert->fingerprint));
    return result;
}

static void notify(Arena *arena, json_t *notifications, const char *level, const char *text) {
    json_t *message = message_of(arena, visible_paragraph(arena, text));
    json_array_append_new(notifications,
                          json_pack("{s:s,s:o}", "level", level, "message", message));
}

static json_t *invocation_of(Arena *arena, const Report *report) {
    json_t *notifications = json_array();
    Problems problems = wording_problems(arena, report);
    vec_each (problem, problems)
        notify(arena, notifications, "error", wording_problem(arena, problem));

    DistinctFindings findings = distinct_findings(arena, report);
    vec_each (distinct, findings) {
        const Finding *finding = &(*distinct)->finding;
        if (finding->severity <= SEVERITY_WARNING) continue;
        const char *what = "Improvement";
        if (finding->severity == SEVERITY_ACCEPTED)
            what = arena_format(arena, "Accepted %s", rule_name(finding->rule));
        const char *place = wording_place(arena, finding_path(finding), finding->line);
        const char *sentence = distinct_sentences(arena, *distinct, NULL).items[0];
        const char *why = if_any(arena, " Accepted: ", finding->accepted, "");
        notify(arena, notifications, "note",
               arena_format(arena, "%s at %s. %s%s", what, place, sentence, why));
    }

    Strings notes = wording_notes(arena, report);
    vec_each (note, notes) notify(arena, notifications, "note", *note);
    return json_pack("{s:b,s:i,s:s,s:o}", "executionSuccessful", !problems.count, "exitCode",
                     report_verdict(report), "exitCodeDescription", wording_verdict(arena, report),
                     "toolExecutionNotifications", notifications);
}

void sarif_report(Page *page, const Report *report, const char *footer) {
    Arena *arena = page->text.arena;
    Strings ids = {0};
    json_t *driver = tool(arena, &ids), *results = json_array();
    Alerts alerts = alerts_of(arena, report, footer);
    vec_each (alert, alerts) {
        json_t *result = result_of(arena, &ids, alert);
        // Viewers sort by this, and not by the order. The highest that SARIF allows is 100.
        double rank = 100.0 * (double)(&vec_last(alerts) - alert + 1) / alerts.count;
        json_object_set_new(result, "rank", json_real(rank));
        json_array_append_new(results, result);
    }
    json_finish(json_pack("{s:s,s:s,s:[{s:o,s:[o],s:o}]}", "$schema", SARIF_SCHEMA, "version",
                          "2.1.0", "runs", "tool", driver, "invocations",
                          invocation_of(arena, report), "results", results),
                &page->text);
}
