#include "difftool/report/json/json.h"

static json_t *json_step(Arena *arena, const BisectionContext *context, const Step *step,
                         bool is_fix) {
    json_t *object = json_object();
    json_set_text(object, is_fix ? "last_bad" : "last_good", step->before);
    json_set_text(object, is_fix ? "first_good" : "first_bad", step->after);
    json_t *findings = json_add_array(object, "findings");
    vec_each (method, step->report.methods) {
        vec_each (finding, method->findings) {
            if ((finding->severity == SEVERITY_IMPROVEMENT) != is_fix) continue;
            json_t *item = json_finding(finding);
            json_set_text(item, "method", method->name);
            json_object_del(item, "caused_by"); // an index into a list that is not here
            json_array_append_new(findings, item);
        }
    }
    if (!is_fix) json_set_text(object, "mended_in", step->mended_in);
    json_object_set_new(object, "untested", json_texts(&step->untested));
    json_set_text(object, "reproduce", bisection_command(arena, context, step));
    return object;
}

void json_bisection(Page *page, const Bisection *result, const BisectionContext *context) {
    json_t *document = json_document();
    json_set_number(document, "captures", result->captures);
    json_set_number(document, "reused", result->reused);
    json_t *losses = json_add_array(document, "transitions"),
           *fixes = json_add_array(document, "fixes"),
           *skipped = json_add_array(document, "skipped");
    vec_each (step, result->losses)
        json_array_append_new(losses, json_step(page->text.arena, context, step, false));
    vec_each (step, result->fixes)
        json_array_append_new(fixes, json_step(page->text.arena, context, step, true));
    for (int i = 0; i < result->skipped.count; i++)
        json_array_append_new(skipped,
                              json_pack("{s:o,s:o}", "name", json_text(result->skipped.items[i]),
                                        "reason", json_text(result->skip_reasons.items[i])));
    json_object_set_new(document, "examined", json_texts(&result->examined));
    json_object_set_new(document, "notes", json_texts(&result->notes));
    if (result->searched_flags)
        json_object_set_new(document, "flags",
                            json_pack("{s:i,s:o,s:o}", "tried", result->flags_tried, "workaround",
                                      json_texts(&result->workaround), "alternatives",
                                      json_texts(&result->alternatives)));
    json_finish(document, &page->text);
}
