// Groups machine loops by the source loop that they came from. Pre, main and post loops are copies,
// so they share their exit test's site and most others. A strip-mining loop has no test of its own.
// A loop inside an intrinsic, or one that zeroes an array, is a single node to C2, so no site
// falls inside it, and it belongs to no source loop.
#include "normalizer/facts/facts.h"

// What one machine loop's instructions say about where it came from.
typedef struct {
    Sites sites;
    const Site *exit_test;
    const Site *step; // an iinc
} Marks;

bool facts_nests(const Graph *graph, int inner, int outer) {
    return inner != outer && graph_loop_contains(graph, outer, graph->loops.items[inner].header);
}

static bool is_from_inner_loop(const Method *method, int loop, const Site *site) {
    for (int inner = 0; method->graph.loops.items[loop].has_children && inner < loop; inner++) {
        int source = method->machine_loops[inner].source;
        if (source != NONE && facts_nests(&method->graph, inner, loop) &&
            sites_contain(&method->loops.items[source].sites, site))
            return true;
    }
    return false;
}

// Of several exit tests, the one that comes first in the outermost method is the loop's condition.
static bool is_better_test(const Site *site, const Site *best) {
    if (!best || site_depth(site) != site_depth(best))
        return !best || site_depth(site) < site_depth(best);
    return site->bci < best->bci;
}

static Marks marks_of(Arena *arena, const Method *method, int loop) {
    const Graph *graph = &method->graph;
    Marks marks = {0};
    loop_each_insn (insn, graph, loop) {
        const Site *site = insn->note.site;
        if (!site || is_from_inner_loop(method, loop, site)) continue;
        sites_add_once(arena, &marks.sites, site);
        if (same(insn->note.bytecode, "iinc")) marks.step = site;
        bool is_exit = insn->op == OP_BRANCH && graph_exits_loop(graph, loop, *insn_block);
        if (is_exit && is_one_of(insn->note.bytecode, "if*") &&
            is_better_test(site, marks.exit_test))
            marks.exit_test = site;
    }
    return marks;
}

static bool is_inside_one_node(const Method *method, int loop) {
    const Graph *graph = &method->graph;
    const Insn *closing = NULL;
    int marked = 0, compares = 0;
    loop_each_insn (insn, graph, loop) {
        marked += insn->note.site != NULL;
        compares += insn->op == OP_COMPARE;
        closing = insn;
    }
    // Without line detail: C2 tests a counter with a compare, and hand-written loops count down.
    if (!method->has_line_detail) return !compares;
    return marked == 0 || (marked == 1 && closing->note.site &&
                           !is_one_of(closing->note.bytecode, "if* goto* iinc"));
}

static int source_of_a_child(const Method *method, int loop) {
    for (int inner = loop - 1; inner >= 0; inner--) {
        if (method->graph.loops.items[inner].parent == loop &&
            method->machine_loops[inner].source != NONE)
            return method->machine_loops[inner].source;
    }
    return NONE;
}

static bool only_wraps(const Method *method, int loop, const Marks *marks) {
    if (method->has_line_detail) return !marks->exit_test && !marks->step;
    loop_each_insn (insn, &method->graph, loop) {
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        bool moves_data =
            memory && operand_is_heap(memory) && !insn->computes_address && insn->op != OP_COMPARE;
        if (moves_data || insn->op == OP_CALL) return false;
    }
    return true;
}

static bool is_copy_of(const SourceLoop *source, const Marks *marks) {
    if (marks->exit_test && marks->exit_test == source->site) return true;
    int shared = 0;
    vec_each (site, marks->sites) shared += sites_contain(&source->sites, *site);
    // Now and then an instruction carries a site from a neighbouring loop, so a few prove nothing.
    int enough = marks->exit_test && source->site ? MAX_OF(marks->sites.count, source->sites.count)
                                                  : MIN_OF(marks->sites.count, source->sites.count);
    return shared > 0 && 2 * shared >= enough;
}

// Without sites, copies are known by their strides. Met backwards they rise to the main loop's and
// fall to the pre loop's, and the next loop after that belongs to another source loop.
static bool continues_unmarked(const Method *method, const SourceLoop *source, int loop) {
    const Loop *loops = method->graph.loops.items;
    int64_t peak = 0, latest = 0, first = loops[source->parts.items[0]].stride;
    vec_each (part, source->parts) {
        if (method->machine_loops[*part].part == PART_OUTER) continue;
        latest = loops[*part].stride;
        peak = MAX_OF(peak, latest);
    }
    if (!first || loops[loop].has_children || loops[source->parts.items[0]].has_children)
        return false;
    return loops[loop].stride > latest ? latest == peak : latest > first;
}

static int find_source(const Method *method, int loop, const Marks *marks) {
    if (!method->has_line_detail) {
        int last = method->loops.count - 1;
        return last >= 0 && continues_unmarked(method, &method->loops.items[last], loop) ? last
                                                                                         : NONE;
    }
    for (int source = 0; source < method->loops.count; source++) {
        if (is_copy_of(&method->loops.items[source], marks)) return source;
    }
    return NONE;
}

static void assign(Arena *arena, Method *method, int loop) {
    MachineLoop *part = &method->machine_loops[loop];
    int child = source_of_a_child(method, loop);
    *part = (MachineLoop){.source = NONE};
    if (method->graph.blocks.items[method->graph.loops.items[loop].header].cold ||
        (child == NONE && is_inside_one_node(method, loop)))
        return;

    Marks marks = marks_of(arena, method, loop);
    bool wraps = child != NONE && only_wraps(method, loop, &marks);
    part->part = wraps ? PART_OUTER : PART_MAIN;
    part->source = wraps ? child : find_source(method, loop, &marks);
    if (part->source == NONE) {
        part->source = method->loops.count;
        vec_push(arena, method->loops, (SourceLoop){.parent = NONE});
    }
    SourceLoop *source = &method->loops.items[part->source];
    vec_push(arena, source->parts, loop);
    if (marks.exit_test && is_better_test(marks.exit_test, source->site))
        source->site = marks.exit_test;
    if (wraps && method->has_line_detail) return;
    vec_each (site, marks.sites) sites_add_once(arena, &source->sites, *site);
}

static void reverse(int *items, int count) {
    for (int low = 0, high = count - 1; low < high; low++, high--) {
        int kept = items[low];
        items[low] = items[high];
        items[high] = kept;
    }
}

static const Site *fallback_site(const SourceLoop *source) {
    const Site *best = NULL;
    vec_each (site, source->sites) {
        if (is_better_test(*site, best)) best = *site;
    }
    return best;
}

// Loops were met from the last to the first.
static void put_in_order(Arena *arena, Method *method) {
    int count = method->loops.count;
    SourceLoop *ordered = NEW_ARRAY(arena, SourceLoop, count);
    for (int i = 0; i < count; i++) {
        SourceLoop *source = &ordered[i];
        *source = method->loops.items[count - 1 - i];
        reverse(source->parts.items, source->parts.count);
        vec_each (part, source->parts) method->machine_loops[*part].source = i;
        if (!source->site) source->site = fallback_site(source);
    }
    method->loops.items = ordered;
    method->loops.capacity = count;
}

static int find_parent(const Method *method, int source) {
    int outer = method->loops.items[source].parts.items[0];
    while (outer != NONE && (method->machine_loops[outer].source == source ||
                             method->machine_loops[outer].source == NONE))
        outer = method->graph.loops.items[outer].parent;
    int parent = outer == NONE ? NONE : method->machine_loops[outer].source;
    return parent < source ? parent : NONE;
}

void facts_group_loops(Arena *arena, Method *method) {
    method->machine_loops = NEW_ARRAY(arena, MachineLoop, method->graph.loops.count);
    for (int loop = 0; loop < method->graph.loops.count; loop++) assign(arena, method, loop);
    put_in_order(arena, method);
    for (int source = 0; source < method->loops.count; source++)
        method->loops.items[source].parent = find_parent(method, source);
}

bool source_loop_covers(const SourceLoop *loop, const Site *site) {
    if (!site || !loop->site) return false;
    if (sites_contain(&loop->sites, site)) return true;
    // The loop's test is its first bytecode, and it may have been inlined from an iterator.
    for (const Site *test = loop->site; test; test = test->caller) {
        const Site *frame = site_at_depth(site, site_depth(test));
        if (frame == test || frame->caller != test->caller || !same(frame->method, test->method))
            continue;
        vec_each (other, loop->sites) {
            const Site *bound = site_at_depth(*other, site_depth(test));
            if (bound->caller == test->caller && test->bci <= frame->bci &&
                frame->bci <= bound->bci)
                return true;
        }
        return false;
    }
    return false;
}
