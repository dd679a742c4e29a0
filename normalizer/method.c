// The pipeline: bytes, instructions, blocks and loops, facts.
#include "normalizer/method.h"

#include "normalizer/canon/excerpt.h"
#include "normalizer/canon/resolve.h"
#include "normalizer/facts/facts.h"

static void count_instructions(Method *method) {
    vec_each (insn, method->graph.insns) {
        method->undecoded += insn->unnamed;
        method->hot_instructions += !method->graph.blocks.items[method_block_of(method, insn)].cold;
        method->has_line_detail |=
            insn->note.site && !insn->note.safepoint && insn->role == ROLE_NONE;
    }
}

// Where several share a key, the first is kept.
static void index_decisions(Arena *arena, Method *method) {
    vec_each (decision, method->body->decisions) {
        const uintptr_t key[] = {(uintptr_t)decision->site, decision->kind};
        void **place = map_place(arena, &method->decisions_by_site, key, sizeof key);
        if (!*place) *place = decision;
    }
    vec_each (branch, method->body->branches)
        *map_place(arena, &method->branches_by_site, &branch->site, sizeof branch->site) = branch;
}

static void index_calls(Arena *arena, Method *method) {
    vec_each (call, method->calls) {
        void **place = map_place(arena, &method->calls_by_site, &call->site, sizeof call->site);
        if (!*place) *place = call;
    }
}

const Method *method_analyse(Arena *arena, const Body *body, Error *error) {
    Method *method = NEW(arena, Method);
    *method = (Method){.body = body, .isa = isa_for(body->arch)};
    method->on_demand = method_on_demand_new(arena);
    Graph *graph = &method->graph;
    if (!body_resolve(arena, body, &graph->insns, error)) return NULL;
    Excerpt excerpt = excerpt_mark(arena, body, &graph->insns);
    method->missing = excerpt.missing;
    method->cut_loop = excerpt.cut_loop;
    method->is_hot_regions = same(method->missing, EXCERPT_HOT_REGIONS);
    insns_drop_padding(&graph->insns);
    if (!graph->insns.count) {
        error_set(error, "the code of %s has no instructions. Capture it again.", body->name);
        return NULL;
    }
    graph_build_blocks(arena, body, graph);
    if (method->missing) graph_enter_everywhere(arena, graph);
    graph_find_dominators(arena, graph);
    graph_find_loops(arena, graph);
    graph_mark_cold(arena, graph);
    graph_measure_strides(graph);
    count_instructions(method);

    facts_group_loops(arena, method);
    facts_find_checks(arena, method);
    facts_find_predicates(arena, method);
    if (!method_shows_slow_paths(method)) facts_guess_checks(arena, method);
    facts_find_vectors(method);
    facts_find_loose_vectors(method);
    facts_choose_main_loops(arena, method);
    index_decisions(arena, method);
    facts_count_runs(arena, method);
    facts_count_spills(arena, method);
    facts_inspect_main_loops(arena, method);
    facts_find_costs(arena, method);
    index_calls(arena, method);
    return method;
}

bool method_shows_slow_paths(const Method *method) {
    return !method->missing && is_one_of(method->body->compiler, "c2 " COMPILER_UNKNOWN);
}

double method_heat(const Method *method, const SourceLoop *loop) {
    double heat = 0;
    bool has_heat = method->missing || method->body->is_sampled;
    // The notes are the body's, since samples fall on padding too.
    for (int i = 0; has_heat && i < method->body->notes.count; i++) {
        const Note *note = &method->body->notes.items[i];
        int block = loop ? graph_block_at(&method->graph, (int64_t)note->address) : NONE;
        int around = block == NONE ? NONE : method_loop_of(method, block);
        while (around != NONE && &method->loops.items[around] != loop)
            around = method->loops.items[around].parent;
        if (!loop || around != NONE) heat += note->heat;
    }
    return heat;
}

int site_user_line(const Site *site) { return site ? site_in_user_code(site)->line : 0; }

const char *loop_part_name(LoopPart part) {
    static const char *const names[] = {"intrinsic", "pre", "main", "post", "outer"};
    return names[part];
}

const char *method_describe_part(Arena *arena, const Method *method, int machine_loop) {
    const MachineLoop *part = &method->machine_loops[machine_loop];
    Text text = text_new(arena);
    text_format(&text, "%s loop", loop_part_name(part->part));
    const SourceLoop *source = part->source == NONE ? NULL : &method->loops.items[part->source];
    if (source && source->main == machine_loop && source->unrolling > 1)
        text_format(&text, ", %lld x unrolled", (long long)source->unrolling);
    if (part->vector_bits) text_format(&text, ", %d-bit", part->vector_bits);
    return text.data;
}

const char *method_describe_block(Arena *arena, const Method *method, int block) {
    const Block *described = &method->graph.blocks.items[block];
    if (described->cold) return "cold";
    bool is_header =
        described->loop != NONE && method->graph.loops.items[described->loop].header == block;
    return is_header ? method_describe_part(arena, method, described->loop) : "";
}

const Cost *method_call_at(const Method *method, const Site *site) {
    return map_find(&method->calls_by_site, &site, sizeof site);
}
