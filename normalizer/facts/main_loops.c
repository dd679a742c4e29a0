// Tells a source loop's main loop from its pre and post loops, which may keep checks that the main
// loop has shed. It is neither the first nor the longest: it has the largest stride. A loop that
// was unswitched has one for each version, and no version leads to another.
#include "normalizer/facts/facts.h"

static bool is_strip_mined(const Method *method, int loop) {
    int parent = method->graph.loops.items[loop].parent;
    return parent != NONE && method->machine_loops[parent].part == PART_OUTER &&
           method->graph.loops.items[parent].children == 1;
}

static bool outranks(const Method *method, int a, int b) {
    const Loop *loops = method->graph.loops.items;
    const MachineLoop *parts = method->machine_loops;
    // A vector loop that only drains the rest of an array still has a smaller stride than the main.
    if (loops[a].stride != loops[b].stride && loops[a].stride && loops[b].stride)
        return loops[a].stride > loops[b].stride;
    if (parts[a].vector_bits != parts[b].vector_bits)
        return parts[a].vector_bits > parts[b].vector_bits;
    if (is_strip_mined(method, a) != is_strip_mined(method, b)) return is_strip_mined(method, a);
    if (parts[a].checks.count != parts[b].checks.count)
        return parts[a].checks.count < parts[b].checks.count;
    return a > b;
}

static bool leads_to(const Graph *graph, int from, int to) {
    return graph_leads_to(graph, graph->loops.items[from].header, graph->loops.items[to].header);
}

static LoopPart part_among(const Method *method, const SourceLoop *source, int loop) {
    LoopPart part = PART_MAIN;
    vec_each (other, source->parts) {
        if (*other == loop || method->machine_loops[*other].part == PART_OUTER ||
            !outranks(method, *other, loop))
            continue;
        if (part == PART_MAIN && leads_to(&method->graph, *other, loop)) part = PART_POST;
        if (leads_to(&method->graph, loop, *other)) part = PART_PRE;
    }
    return part;
}

// A pre or post loop does one iteration a pass. Without either, a long stride may be the source's.
static int64_t unrolling_of(Arena *arena, const Method *method, const SourceLoop *source) {
    const Loop *loops = method->graph.loops.items;
    int64_t main = loops[source->main].stride, least = main;
    vec_each (part, source->parts) {
        if (method->machine_loops[*part].part != PART_OUTER && loops[*part].stride)
            least = MIN_OF(least, loops[*part].stride);
    }
    int64_t step = method->missing && least > 1 ? facts_source_step(arena, method, source) : 0;
    if (step) return main / step;
    return least && (least == 1 || least < main) ? main / least : 0;
}

static void choose_for(Arena *arena, Method *method, SourceLoop *source) {
    source->main = NONE;
    vec_each (loop, source->parts) {
        MachineLoop *part = &method->machine_loops[*loop];
        if (part->part == PART_OUTER) continue;
        part->part = part_among(method, source, *loop);
        if (source->main == NONE || outranks(method, *loop, source->main)) source->main = *loop;
    }
    assert(source->main != NONE); // an outer loop only joins a group that an inner one began
    method->machine_loops[source->main].part = PART_MAIN;
    vec_each (loop, source->parts) {
        const MachineLoop *part = &method->machine_loops[*loop];
        if (part->part != PART_MAIN) continue;
        source->versions++;
        source->vector_versions += part->vector_bits > 0;
        vec_each (check, part->checks) sites_add_once(arena, &source->checks, *check);
    }
    source->vector_versions = MAX_OF(source->vector_versions, source->vector_bits > 0);
    source->unrolling = unrolling_of(arena, method, source);
}

void facts_choose_main_loops(Arena *arena, Method *method) {
    vec_each (source, method->loops) choose_for(arena, method, source);
}
