#include "difftool/report/json/json.h"

#include <inttypes.h>

typedef struct {
    json_t *methods;
    const ExplainOptions *options;
} Collector;

static json_t *json_loop(const Method *method, const SourceLoop *loop) {
    json_t *object = json_object();
    json_set_number(object, "line", site_user_line(loop->site));
    json_set_number(object, "vector_bits", loop->vector_bits);
    json_set_number(object, "bounds_checks", loop->checks.count);
    json_set_number(object, "unrolling", loop->unrolling);
    json_set_number(object, "spills", loop->spills);
    json_set_heat(object, method_heat(method, loop));
    json_object_set_new(object, "parent",
                        loop->parent == NONE ? json_null() : json_integer(loop->parent));
    json_t *parts = json_add_array(object, "parts");
    vec_each (part, loop->parts)
        json_array_append_new(parts, json_text(loop_part_name(method->machine_loops[*part].part)));
    return object;
}

static void add_costs(json_t *object, const char *key, const Costs *costs) {
    json_t *array = json_add_array(object, key);
    vec_each (cost, *costs)
        json_array_append_new(array,
                              json_pack("{s:o,s:i,s:b}", "what", json_text(cost->subject), "line",
                                        site_user_line(cost->site), "in_loop", cost->loop != NONE));
}

static void add_remarks(Arena *arena, json_t *object, const Snapshot *snapshot,
                        const Remarks *remarks) {
    json_t *array = json_add_array(object, "remarks");
    vec_each (remark, *remarks) {
        if (!remark->text) continue;
        const char *file =
            remark->site ? sources_path(arena, &snapshot->sources, remark->site->method) : NULL;
        json_array_append_new(
            array, json_pack("{s:s,s:o,s:o,s:i,s:i}", "topic", topic_key(remark->topic), "text",
                             json_text(remark->text), "file", json_text(file), "line",
                             site_user_line(remark->site), "depth", remark->depth));
    }
}

static void add_method(Arena *arena, const Snapshot *snapshot, const Method *method,
                       void *context) {
    const Collector *collector = context;
    const Body *body = method->body;
    json_t *object = json_object();
    json_set_text(object, "method", body_full_name(arena, body));
    json_set_text(object, "compiler", body->compiler);
    json_object_set_new(object, "osr", json_boolean(body->osr));
    json_set_text(object, "arch", arch_name(body->arch));
    json_set_text(object, "fingerprint", arena_format(arena, "%016" PRIx64, method->fingerprint));
    json_set_number(object, "instructions", method->graph.insns.count);
    json_set_number(object, "undecoded", method->undecoded);
    if (method->missing) json_set_text(object, "missing", method->missing);
    json_set_heat(object, method_heat(method, NULL));
    json_t *loops = json_add_array(object, "loops");
    vec_each (loop, method->loops) json_array_append_new(loops, json_loop(method, loop));
    add_costs(object, "calls", &method->calls);
    add_costs(object, "allocations", &method->allocations);
    add_costs(object, "locks", &method->locks);
    json_set_text(object, "case", snapshot->case_name);
    json_set_text(object, "jdk", snapshot->vm->version);
    json_set_text(object, "file", sources_path(arena, &snapshot->sources, body->name));
    Remarks remarks = remarks_on(arena, &snapshot->sources, method, collector->options->all_calls);
    add_remarks(arena, object, snapshot, &remarks);
    json_array_append_new(collector->methods, object);
}

bool json_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                      Error *error) {
    Text *text = &page->text;
    json_t *document = json_document();
    bool analysed = each_chosen_method(
        snapshots, add_method, &(Collector){json_add_array(document, "methods"), options}, error);
    json_t *gaps = json_add_array(document, "not_compiled"),
           *notes = json_add_array(document, "notes");
    vec_each (snapshot, *snapshots) {
        vec_each (gap, (*snapshot)->gaps) {
            if (gap->named || gap->refused)
                json_array_append_new(gaps,
                                      json_pack("{s:o,s:o}", "method",
                                                json_text(arena_format(text->arena, "%s%s",
                                                                       gap->name, gap->signature)),
                                                "reason", json_text(gap->reason)));
        }
        Strings remarks = snapshot_remarks(text->arena, *snapshot);
        vec_each (remark, remarks) json_array_append_new(notes, json_text(*remark));
    }
    json_finish(document, text);
    return analysed;
}
