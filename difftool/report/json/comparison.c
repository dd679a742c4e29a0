// A comparison as JSON. The methods of all cases are one list, and each names its case by its index
// in "runs". read.c is the inverse of this file.
#include "difftool/report/json/json.h"

#include "difftool/report/json/code.h"

static json_t *json_weight(const Finding *finding) {
    const Weight *weight = &finding->observed.weight;
    if (weight->ratio <= 0) return json_null();
    return json_pack("{s:f, s:f, s:f, s:b}", "added", weight->added, "ratio", weight->ratio,
                     "carried", weight->carried, "stated", finding->states_cost);
}

json_t *json_finding(const Finding *finding) {
    json_t *object = json_object();
    json_set_text(object, "rule", rule_name(finding->rule));
    json_set_text(object, "severity", severity_name(finding->severity));
    json_set_text(object, "decided_by", verdict_step_name(finding->decided_by));
    json_object_set_new(object, "weight", json_weight(finding));
    if (finding->observed.saving > 0)
        json_object_set_new(object, "saving", json_real(finding->observed.saving));
    json_set_text(object, "message", finding->message);
    if (finding->proviso) json_set_text(object, "proviso", finding->proviso);
    json_set_text(object, "file", finding->file);
    json_set_number(object, "line", finding->line);
    json_set_heat(object, finding->heat);
    json_set_text(object, "path", finding->path);
    json_set_text(object, "owner", finding->owner);
    json_set_number(object, "loop", finding->observed.terms.loop.ordinal);
    json_set_text(object, "subject", finding->subject);
    json_set_texts(object, "causes", &finding->causes);
    bool is_effect = finding->caused_by != NO_CAUSE;
    json_object_set_new(object, "caused_by",
                        is_effect ? json_integer(finding->caused_by) : json_null());
    json_set_text(object, "mend", finding->fix);
    json_set_text(object, "accepted", finding->accepted);
    json_add_lines(object, "source", &finding->source);
    json_add_lines(object, "code", &finding->code);
    return object;
}

json_t *json_finding_in(const json_t *method, const Occurrence *occurrence) {
    size_t index = (size_t)(occurrence->finding - occurrence->method->findings.items);
    return json_array_get(json_object_get(method, "findings"), index);
}

json_t *json_detail(const MethodReport *method, Syntax syntax) {
    bool has_code = method->bodies.count;
    vec_each (finding, method->findings) has_code |= finding->view.rows.count > 0;
    if (!has_code) return NULL;
    json_t *detail = json_object();
    json_t *findings = json_add_array(detail, "findings");
    vec_each (finding, method->findings) {
        bool has_view = finding->view.rows.count;
        json_array_append_new(findings, has_view ? json_view(&finding->view, syntax) : json_null());
    }
    json_t *bodies = json_add_array(detail, "bodies");
    vec_each (body, method->bodies) json_array_append_new(bodies, json_view(body, syntax));
    json_t *calls = json_add_array(detail, "inlining");
    vec_each (call, method->inlining) {
        json_t *item = json_line(&call->line);
        json_set_text(item, "callee", call->callee);
        json_set_text(item, "fate", call_fate_name(call->fate));
        if (call->replaces) json_object_set_new(item, "replaces", json_true());
        json_array_append_new(calls, item);
    }
    return detail;
}

static json_t *json_method(const MethodReport *method, const CaseReport *entry, int run) {
    json_t *object = json_object();
    json_set_text(object, "method", method->name);
    json_set_text(object, "status", status_name(method->status));
    json_t *findings = json_add_array(object, "findings");
    vec_each (finding, method->findings) json_array_append_new(findings, json_finding(finding));
    json_set_text(object, "case", entry->name);
    json_set_number(object, "run", run);
    json_object_set_new(object, "checked", json_boolean(method->judged));
    json_set_text(object, "old_fingerprint", method->old_fingerprint);
    json_set_text(object, "new_fingerprint", method->new_fingerprint);
    json_set_number(object, "blocks", method->blocks);
    json_set_heat(object, method->heat);
    json_set_number(object, "changed_blocks", method->changed_blocks);
    json_set_texts(object, "notes", &method->notes);
    json_add_lines(object, "code", &method->code);
    // Whoever merges the report chooses the syntax, so it is kept in the canonical one.
    json_t *detail = json_detail(method, SYNTAX_INTEL);
    json_object_set_new(object, "detail", detail ? json_packed(detail) : json_null());
    return object;
}

json_t *json_timing(const Timing *timing) {
    if (timing->result == TIMING_NONE) return json_null();
    json_t *object = json_object();
    const char *const keys[] = {"ratio", "low", "high"};
    const double figures[] = {timing->ratio, timing->low, timing->high};
    for (int i = 0; i < COUNT_OF(keys); i++)
        json_object_set_new(object, keys[i],
                            timing_has_figure(timing) ? json_real(figures[i]) : json_null());
    json_set_text(object, "result", timing_result_name(timing->result));
    json_set_number(object, "pairs", timing->pairs);
    return object;
}

static json_t *json_run(const CaseReport *entry) {
    json_t *object = json_object();
    json_set_text(object, "case", entry->name);
    json_set_text(object, "jdk", entry->jdk);
    json_set_text(object, "profile", entry->profile);
    json_set_text(object, "old", entry->old);
    json_set_text(object, "new", entry->new);
    json_object_set_new(object, "skipped", json_boolean(entry->skipped));
    json_object_set_new(object, "reused", json_boolean(entry->is_reused));
    json_object_set_new(object, "canary_triggered", json_boolean(entry->canary_triggered));
    json_object_set_new(object, "timing", json_timing(&entry->timing));
    json_object_set_new(object, "estimate",
                        entry->estimate > 0 ? json_pack("{s:f}", "ratio", entry->estimate)
                                            : json_null());
    json_set_texts(object, "notes", &entry->notes);
    json_set_texts(object, "errors", &entry->errors);
    return object;
}

static json_t *json_caveat(const Caveat *caveat) {
    json_t *object = json_object();
    json_set_text(object, "kind", caveat_name(caveat->kind));
    json_set_text(object, "case", caveat->case_name);
    json_set_text(object, "message", caveat->message);
    json_set_text(object, "file", caveat->file);
    json_set_number(object, "line", caveat->line);
    json_set_text(object, "path", caveat->path);
    return object;
}

static json_t *json_ranked(const Report *report, const DistinctFinding *head) {
    const Finding *finding = &head->finding;
    const Occurrence *shown = head->occurrences.items;
    const Timing *timing = &shown->entry->timing;
    json_t *object = json_object();
    json_set_number(object, "site", head->number);
    json_set_text(object, "severity", severity_name(finding->severity));
    json_set_text(object, "rule", rule_name(finding->rule));
    json_set_text(object, "method", shown->method->name);
    json_set_number(object, "run", shown->entry - report->cases.items);
    json_set_text(object, "file", finding->file);
    json_set_number(object, "line", finding->line);
    json_set_text(object, "message", finding->message);
    json_object_set_new(object, "time",
                        timing_is_clear(timing) ? json_real(timing->ratio) : json_null());
    json_set_heat(object, finding->heat);
    json_object_set_new(object, "work",
                        distinct_is_weighed(head) ? json_real(distinct_work(head)) : json_null());
    return object;
}

// `objects` has each method's, by its address.
static void mark_sites(Arena *arena, const DistinctFindings *heads, const Map *objects) {
    vec_each (head, *heads) {
        DistinctFindings members = distinct_members(arena, *head);
        vec_each (site, members) {
            vec_each (occurrence, (*site)->occurrences) {
                json_t *method = map_find(objects, &occurrence->method, sizeof(MethodReport *));
                json_t *object = json_finding_in(method, occurrence);
                json_set_number(object, "site", (*site)->number);
                json_object_set_new(object, "under",
                                    (*site)->head ? json_integer((*head)->number) : json_null());
            }
        }
    }
}

void json_report(Page *page, const Report *report, const char *footer) {
    (void)footer;
    Arena *arena = page->text.arena;
    Map objects = {0};
    json_t *document = json_document();
    json_set_text(document, "verdict", verdict_name(report_verdict(report)));
    DistinctFindings heads = distinct_findings(arena, report);
    json_t *ranking = json_add_array(document, "ranking");
    vec_each (head, heads) json_array_append_new(ranking, json_ranked(report, *head));
    json_t *caveats = json_add_array(document, "caveats");
    vec_each (caveat, report->caveats) json_array_append_new(caveats, json_caveat(caveat));
    json_t *methods = json_add_array(document, "methods"), *runs = json_add_array(document, "runs");
    for (int run = 0; run < report->cases.count; run++) {
        const CaseReport *entry = &report->cases.items[run];
        vec_each (method, entry->methods) {
            json_t *object = json_method(method, entry, run);
            *map_place(arena, &objects, &method, sizeof(MethodReport *)) = object;
            json_array_append_new(methods, object);
        }
        json_array_append_new(runs, json_run(entry));
    }
    mark_sites(arena, &heads, &objects);
    json_set_texts(document, "notes", &report->notes);
    json_set_texts(document, "errors", &report->errors);
    const Shard *shard = &report->shard;
    json_t *object = json_null();
    if (shard->count)
        object = json_pack("{s:i,s:i,s:s}", "index", shard->index, "count", shard->count, "plan",
                           shard->plan);
    json_object_set_new(document, "shard", object);
    json_finish(document, &page->text);
}
