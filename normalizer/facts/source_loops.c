// Groups machine loops by the source loop that they came from. Pre, main and post loops are copies,
// so they share the sites of their work. A strip-mining loop has no counter and no work of its own.
// A loop inside an intrinsic, or one that zeroes an array, is a single node to C2, so no site
// falls inside it, and it belongs to no source loop.
#include "normalizer/facts/extent.h"
#include "normalizer/facts/facts.h"

bool facts_nests(const Graph *graph, int inner, int outer) {
    return inner != outer && graph_loop_contains(graph, outer, graph->loops.items[inner].header);
}

static bool is_from_inner_loop(const Method *method, int loop, const Site *site) {
    for (int inner = 0; method->graph.loops.items[loop].has_children && inner < loop; inner++) {
        int source = method->machine_loops[inner].source;
        if (source != NONE && facts_nests(&method->graph, inner, loop) &&
            source_loop_covers(&method->loops.items[source], site))
            return true;
    }
    return false;
}

static bool is_own_work(const Method *method, int loop, const Insn *insn) {
    return note_marks_work(&insn->note) && !is_from_inner_loop(method, loop, insn->note.site);
}

static bool is_poll(const Insn *insn) {
    return insn->note.safepoint && insn->note.site && insn->op != OP_CALL;
}

static const Site *shallower(const Site *a, const Site *b) {
    return !a || (b && site_depth(b) < site_depth(a)) ? b : a;
}

// Of a loop that only wraps another, just the poll counts, which marks the inner loop's end.
static void add_work(Arena *arena, const Method *method, int loop, bool wraps, SourceLoop *into) {
    loop_each_insn (insn, &method->graph, loop) {
        const Note *note = &insn->note;
        if (!method->has_line_detail || (wraps ? !is_poll(insn) : !is_own_work(method, loop, insn)))
            continue;
        sites_add_once(arena, &into->sites, note->site);
        if (is_poll(insn)) into->back_edge = shallower(into->back_edge, note->site);
        if (same(note->bytecode, "iinc")) into->step = shallower(into->step, note->site);
    }
    into->extent = extent_of(&into->sites, into->back_edge ? into->back_edge : into->step);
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

// The outer loop that C2 makes for a long counter may hold a peeled iteration, and so seem to
// count. It polls at the inner loop's back edge, and has no site of its own.
static bool only_wraps(const Method *method, int loop) {
    bool polls_for_inner = false, has_own_site = false;
    loop_each_insn (insn, &method->graph, loop) {
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        bool moves_data =
            memory && operand_is_heap(memory) && !insn->computes_address && insn->op != OP_COMPARE;
        bool is_own = is_own_work(method, loop, insn);
        if ((moves_data || insn->op == OP_CALL) && (is_own || !method->has_line_detail))
            return false;
        polls_for_inner |= is_poll(insn) && !is_own;
        has_own_site |= is_own && insn->op != OP_BRANCH;
    }
    return !method->graph.loops.items[loop].stride || (polls_for_inner && !has_own_site);
}

static double share_within(const Extent *extent, const Sites *sites, bool at_any_depth) {
    int covered = 0;
    vec_each (site, *sites)
        covered += extent_covers(extent, *site) &&
                   (at_any_depth || site_depth(*site) == site_depth(extent->frame));
    return (double)covered / sites->count;
}

// From 0 to 1. Few instructions keep a site, and not the same ones in each copy, so lying among the
// other's sites counts as sharing. Two loops in one callee lie within the same call, so sites in
// callees count only beside one that is truly shared.
static double kinship(const SourceLoop *source, const SourceLoop *alone) {
    const Sites *work = &alone->sites;
    int shared = 0;
    vec_each (site, *work) shared += sites_contain(&source->sites, *site);
    double ours = share_within(&source->extent, work, shared),
           theirs = share_within(&alone->extent, &source->sites, shared);
    return MAX_OF((double)shared / MIN_OF(work->count, source->sites.count), MAX_OF(ours, theirs));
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

static bool lies_around(const Method *method, int loop, const SourceLoop *source) {
    return facts_nests(&method->graph, source->parts.items[0], loop);
}

static int find_source(Arena *arena, const Method *method, int loop) {
    SourceLoop alone = {0};
    add_work(arena, method, loop, false, &alone);
    int best = NONE, last = method->loops.count - 1;
    double closest = 0.5;
    for (int index = 0; alone.sites.count && index < method->loops.count; index++) {
        const SourceLoop *source = &method->loops.items[index];
        double value =
            source->sites.count && !lies_around(method, loop, source) ? kinship(source, &alone) : 0;
        if (value < closest) continue;
        closest = value;
        best = index;
    }
    if (best != NONE || last < 0) return best;
    bool is_unmarked =
        !method->has_line_detail || !alone.sites.count || !method->loops.items[last].sites.count;
    return is_unmarked && continues_unmarked(method, &method->loops.items[last], loop) ? last
                                                                                       : NONE;
}

static void assign(Arena *arena, Method *method, int loop) {
    MachineLoop *part = &method->machine_loops[loop];
    int child = source_of_a_child(method, loop);
    *part = (MachineLoop){.source = NONE};
    if (method->graph.blocks.items[method->graph.loops.items[loop].header].cold ||
        (child == NONE && is_inside_one_node(method, loop)))
        return;

    bool wraps = child != NONE && only_wraps(method, loop);
    part->part = wraps ? PART_OUTER : PART_MAIN;
    part->source = wraps ? child : find_source(arena, method, loop);
    if (part->source == NONE) {
        part->source = method->loops.count;
        vec_push(arena, method->loops, (SourceLoop){.parent = NONE});
    }
    SourceLoop *source = &method->loops.items[part->source];
    vec_push(arena, source->parts, loop);
    add_work(arena, method, loop, wraps, source);
}

static void reverse(int *items, int count) {
    for (int low = 0, high = count - 1; low < high; low++, high--) {
        int kept = items[low];
        items[low] = items[high];
        items[high] = kept;
    }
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
    vec_each (source, method->loops) extent_find_test(method, source);
}
