// What the JIT did, as JSON: each method's facts, and the remarks that the text makes of them.
#include "difftool/report/json/json.h"

#include "difftool/explain/hot_lines.h"
#include "difftool/report/listing.h"

#include <inttypes.h>

typedef struct {
    Text methods;
    bool all_calls;
    Syntax syntax;
} Writer;

static json_t *json_estimate(const LoopEstimate *estimate) {
    if (!estimate || estimate->per_iteration <= 0) return json_null();
    return json_pack("{s:f, s:s}", "cycles", estimate->per_iteration, "bound",
                     charge_bound_name(estimate->bound));
}

static void add_loops(json_t *array, const Method *method, const LoopEstimate *estimates) {
    vec_each (loop, method->loops) {
        json_t *object = json_add_object(array);
        json_set_number(object, "line", site_user_line(loop->site));
        json_set_number(object, "vector_bits", loop->vector_bits);
        json_set_number(object, "bounds_checks", loop->checks.count);
        json_set_number(object, "unrolling", loop->unrolling);
        json_set_number(object, "spills", loop->spills);
        json_set_heat(object, method_heat(method, loop));
        json_object_set_new(object, "trips",
                            loop->trips > 0 ? json_real(loop->trips) : json_null());
        json_object_set_new(
            object, "estimate",
            json_estimate(estimates ? &estimates[loop - method->loops.items] : NULL));
        json_object_set_new(object, "parent",
                            loop->parent == NONE ? json_null() : json_integer(loop->parent));
        json_t *parts = json_add_array(object, "parts");
        vec_each (part, loop->parts)
            json_array_append_new(parts,
                                  json_text(loop_part_name(method->machine_loops[*part].part)));
    }
}

static void add_costs(json_t *array, const Costs *costs) {
    vec_each (cost, *costs) {
        json_t *object = json_add_object(array);
        json_set_text(object, "what", cost->subject);
        json_set_number(object, "line", site_user_line(cost->site));
        json_object_set_new(object, "in_loop", json_boolean(cost->loop != NONE));
    }
}

static void set_line(Arena *arena, json_t *object, const Sources *sources, const Site *site) {
    json_set_text(object, "file", site ? sources_path(arena, sources, site->method) : NULL);
    json_set_number(object, "line", site_user_line(site));
}

static void add_remarks(Arena *arena, json_t *array, const Sources *sources,
                        const Remarks *remarks) {
    vec_each (remark, *remarks) {
        if (!remark->text) continue;
        json_t *object = json_add_object(array);
        json_set_text(object, "topic", topic_key(remark->topic));
        json_set_text(object, "text", remark->text);
        set_line(arena, object, sources, remark->site);
        json_set_number(object, "depth", remark->depth);
    }
}

// The lines hottest first, and the instructions that have samples in the order of the code.
static void add_samples(Arena *arena, json_t *object, const Sources *sources, const Method *method,
                        Syntax syntax) {
    json_t *array = json_add_array(object, "hot_lines");
    HotLines lines = hot_lines_of(arena, method);
    vec_each (line, lines) {
        json_t *item = json_add_object(array);
        set_line(arena, item, sources, line->site);
        json_set_heat(item, line->heat);
    }
    array = json_add_array(object, "hot_instructions");
    const char **texts = listing_instructions(arena, method, syntax);
    vec_each (insn, method->graph.insns) {
        if (insn->note.heat == 0) continue;
        json_t *item = json_add_object(array);
        json_set_text(item, "text", texts[insn - method->graph.insns.items]);
        json_set_number(item, "block", method_block_of(method, insn));
        set_line(arena, item, sources, site_in_user_code(method_likely_site_of(method, insn)));
        json_set_heat(item, insn->note.heat);
    }
}

static void add_run(Arena *arena, json_t *object, const Snapshot *snapshot) {
    json_set_text(object, "case", snapshot->case_name);
    json_set_number(object, "samples", snapshot->heat.samples);
    json_object_set_new(object, "seconds", json_real(snapshot->heat.seconds));
    json_t *places = json_add_array(object, "places");
    vec_each (place, snapshot->heat.places) {
        json_t *item = json_add_object(places);
        json_set_text(item, "kind", place_kind_name(place->kind));
        json_set_text(item, "name",
                      place->signature ? arena_format(arena, "%s%s", place->name, place->signature)
                                       : place->name);
        json_set_heat(item, place->share);
        json_object_set_new(item, "gated", json_boolean(place->is_gated));
    }
}

static void add_method(Arena *arena, const Snapshot *snapshot, const Method *method,
                       void *context) {
    Writer *writer = context;
    const Body *body = method->body;
    json_t *object = json_object();
    json_set_text(object, "method", body_full_name(arena, body));
    json_set_text(object, "compiler", body->compiler);
    json_object_set_new(object, "osr", json_boolean(body->osr));
    json_set_text(object, "arch", arch_name(body->arch));
    json_set_text(object, "fingerprint",
                  arena_format(arena, "%016" PRIx64, method_fingerprint(method)->hash));
    json_set_number(object, "instructions", method->graph.insns.count);
    json_set_number(object, "undecoded", method->undecoded);
    if (method->missing) json_set_text(object, "missing", method->missing);
    json_set_heat(object, method_heat(method, NULL));
    const LoopEstimate *estimates = loop_estimates_of(arena, method);
    add_loops(json_add_array(object, "loops"), method, estimates);
    add_costs(json_add_array(object, "calls"), &method->calls);
    add_costs(json_add_array(object, "allocations"), &method->allocations);
    add_costs(json_add_array(object, "locks"), &method->locks);
    json_set_text(object, "case", snapshot->case_name);
    json_set_text(object, "jdk", snapshot->vm->version);
    json_set_text(object, "file", sources_path(arena, &snapshot->sources, body->name));
    Remarks remarks = remarks_on(arena, &snapshot->sources, method, estimates, writer->all_calls);
    add_remarks(arena, json_add_array(object, "remarks"), &snapshot->sources, &remarks);
    if (body->is_sampled) add_samples(arena, object, &snapshot->sources, method, writer->syntax);
    json_add_item(object, &writer->methods);
}

bool json_explanation(Page *page, const Explanation *explanation, Error *error) {
    Arena *arena = page->text.arena;
    json_t *document = json_document();
    json_add_array(document, "methods");
    Writer writer = {text_new(arena), explanation->all, page->display.syntax};
    bool analysed = each_chosen_method(explanation->snapshots, true, add_method, &writer, error);
    json_t *gaps = json_add_array(document, "not_compiled");
    json_t *notes = json_add_array(document, "notes");
    json_t *runs = explanation->is_sampled ? json_add_array(document, "heat") : NULL;
    vec_each (snapshot, *explanation->snapshots) {
        if (runs) add_run(arena, json_add_object(runs), *snapshot);
        vec_each (gap, (*snapshot)->gaps) {
            if (!gap->named && !gap->refused) continue;
            json_t *object = json_add_object(gaps);
            json_set_text(object, "method", arena_format(arena, "%s%s", gap->name, gap->signature));
            json_set_text(object, "reason", gap->reason);
        }
        Strings remarks = snapshot_remarks(arena, *snapshot);
        vec_each (remark, remarks) json_array_append_new(notes, json_text(*remark));
    }
    json_finish_with_items(document, &writer.methods, &page->text);
    return analysed;
}
