// A search as JSON. It has both the losses and the fixes, whichever was asked for.
#include "difftool/report/json/json.h"

static json_t *json_step(Arena *arena, const BisectionReport *search, const Step *step,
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
    if (!is_fix) json_set_text(object, "mended_in", step->fixed_in);
    json_object_set_new(object, "timing", json_timing(&step->report.timing));
    json_set_texts(object, "untested", &step->untested);
    json_set_text(object, "reproduce", bisection_command(arena, search, step));
    return object;
}

void json_bisection(Page *page, const BisectionReport *search) {
    const Bisection *result = &search->result;
    json_t *document = json_document();
    json_set_number(document, "captures", result->captures);
    json_set_number(document, "reused", result->reused);
    json_t *losses = json_add_array(document, "transitions");
    vec_each (step, result->losses)
        json_array_append_new(losses, json_step(page->text.arena, search, step, false));
    json_t *fixes = json_add_array(document, "fixes");
    vec_each (step, result->fixes)
        json_array_append_new(fixes, json_step(page->text.arena, search, step, true));
    json_t *skipped = json_add_array(document, "skipped");
    for (int i = 0; i < result->skipped.count; i++) {
        json_t *object = json_add_object(skipped);
        json_set_text(object, "name", result->skipped.items[i]);
        json_set_text(object, "reason", result->skip_reasons.items[i]);
    }
    json_set_texts(document, "examined", &result->examined);
    json_set_texts(document, "notes", &result->notes);
    if (result->searched_flags) {
        json_t *flags = json_pack("{s:i}", "tried", result->flags_tried);
        json_set_texts(flags, "workaround", &result->workaround);
        json_set_texts(flags, "alternatives", &result->alternatives);
        json_t *recoveries = json_add_array(flags, "recoveries");
        vec_each (recovery, result->recoveries) {
            json_t *object = json_pack("{s:f,s:f,s:f}", "share", recovery->share, "low",
                                       recovery->low, "high", recovery->high);
            json_set_texts(object, "flags", &recovery->flags);
            json_array_append_new(recoveries, object);
        }
        json_object_set_new(document, "flags", flags);
    }
    json_finish(document, &page->text);
}
