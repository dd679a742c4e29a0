// Groups machine loops by the source loop that they came from. Pre, main and post loops are copies,
// so they share the sites of their work. A strip-mining loop has no counter and no work of its own.
// A loop inside an intrinsic, or one that zeroes an array, is a single node to C2, so no site
// falls inside it, and it belongs to no source loop.
#include "normalizer/facts/extent.h"
#include "normalizer/facts/facts.h"

// Whether machine loop `inner` lies inside `outer`, at any depth.
static bool nests(const Graph *graph, int inner, int outer) {
    return inner != outer && graph_loop_contains(graph, outer, graph->loops.items[inner].header);
}

// The source loops inside a machine loop whose peeled iterations may lie in one of its blocks.
static Ints inner_sources(Arena *arena, const Method *method, int loop, int block) {
    Ints sources = {0};
    if (!method->graph.loops.items[loop].children) return sources;
    Window near = graph_loops_near(&method->graph, block);
    window_each (inner, near) {
        if (!nests(&method->graph, inner, loop)) continue;
        int source = method->machine_loops[inner].source;
        if (source != NONE && !(sources.count && vec_last(sources) == source))
            vec_push(arena, sources, source);
    }
    return sources;
}

// A loop that is not run in strips polls once, after its main loop. That is at the jump back to its
// head, which follows the step, and so lies just beyond the work.
static bool is_jump_back(const SourceLoop *loop, const Note *note) {
    enum { WIDE_IINC_BYTES = 6 };
    const Site *step = loop->step, *site = note->site;
    if (!step || !is_one_of(note->bytecode, "goto*")) return false;
    if (site->caller != step->caller || !same(site->method, step->method)) return false;
    return site->bci > step->bci && site->bci < step->bci + WIDE_IINC_BYTES;
}

static bool is_covered(const Method *method, const Ints *sources, const Note *note) {
    vec_each (source, *sources) {
        const SourceLoop *inner = &method->loops.items[*source];
        if (source_loop_covers(inner, note->site) || is_jump_back(inner, note)) return true;
    }
    return false;
}

// A branch may carry the mark of a loop's head, and that loop may be another.
static bool has_stray_mark(const Insn *insn) {
    return insn->op == OP_BRANCH && is_one_of(insn->note.bytecode, "aload* iload* lload*");
}

// `own_work` is by instruction.
static void mark_own_work(Arena *arena, const Method *method, int loop, bool *own_work) {
    vec_each (block, method->graph.loops.items[loop].blocks) {
        Ints inner = inner_sources(arena, method, loop, *block);
        block_each_insn (insn, &method->graph, *block)
            own_work[insn - method->graph.insns.items] = note_marks_work(&insn->note) &&
                                                         !has_stray_mark(insn) &&
                                                         !is_covered(method, &inner, &insn->note);
    }
}

static bool is_poll(const Insn *insn) {
    return insn->note.safepoint && insn->note.site && insn->op != OP_CALL;
}

// An inner loop that was unrolled away leaves its step and its poll behind. The outer loop's own
// lie in a caller of those, or after them.
static const Site *outer_of(const Site *a, const Site *b) {
    if (!a || !b) return a ? a : b;
    if (a->caller == b->caller && same(a->method, b->method)) return b->bci > a->bci ? b : a;
    return site_depth(b) < site_depth(a) ? b : a;
}

// Of a loop that only wraps another, just the poll counts, which marks the inner loop's end.
static void add_work(Arena *arena, const Method *method, int loop, const bool *own_work, bool wraps,
                     SourceLoop *into) {
    loop_each_insn (insn, &method->graph, loop) {
        const Note *note = &insn->note;
        bool counts = wraps ? is_poll(insn) : own_work[insn - method->graph.insns.items];
        if (!counts || !method->has_line_detail) continue;
        int bci = site_at_depth(note->site, 1)->bci;
        into->first_bci = into->sites.count ? MIN_OF(into->first_bci, bci) : bci;
        into->last_bci = into->sites.count ? MAX_OF(into->last_bci, bci) : bci;
        sites_add_once(arena, &into->sites, note->site);
        if (is_poll(insn)) into->back_edge = outer_of(into->back_edge, note->site);
        // An iinc of more than 127 is printed as its prefix.
        if (is_one_of(note->bytecode, "iinc wide")) into->step = outer_of(into->step, note->site);
    }
    into->extent = extent_of(&into->sites, outer_of(into->back_edge, into->step));
}

static bool is_inside_one_node(const Method *method, int loop) {
    const Graph *graph = &method->graph;
    // A wrapper has no source, and a stub's loops are all that there is to it.
    if (is_one_of(method->body->compiler, "native stub")) return body_is_wrapper(method->body);
    const Insn *closing = NULL;
    int marked = 0, compares = 0;
    bool hand_written = false;
    loop_each_insn (insn, graph, loop) {
        if (same(insn->note.reloc, "poll")) return false; // only the program's loops do
        marked += insn->note.site != NULL;
        compares += insn->op == OP_COMPARE;
        hand_written |= insn->hand_written;
        closing = insn;
    }
    // Without line detail: C2 tests a counter with a compare, and hand-written loops count down,
    // or use instructions that C2 does not.
    if (!method->has_line_detail)
        return !compares || (hand_written && !marked && !graph->loops.items[loop].children);
    if (marked != 1 || !closing->note.site) return marked == 0;
    // The node's one mark is on its last instruction, and may be a neighbour's: even a branch's.
    return !compares || hand_written || !is_one_of(closing->note.bytecode, "if* goto* iinc");
}

static int source_of_a_child(const Method *method, int loop) {
    for (int inner = loop - 1, left = method->graph.loops.items[loop].children; left; inner--) {
        if (method->graph.loops.items[inner].parent != loop) continue;
        if (method->machine_loops[inner].source != NONE) return method->machine_loops[inner].source;
        left--;
    }
    return NONE;
}

// The outer loop that C2 makes for a long counter may hold a peeled iteration, and so seem to
// count. It polls at the inner loop's back edge, and has no site of its own.
static bool only_wraps(const Method *method, int loop, const bool *own_work) {
    bool polls_for_inner = false, has_own_site = false;
    loop_each_insn (insn, &method->graph, loop) {
        bool moves_data = insn_accesses_heap(insn) && insn->op != OP_COMPARE;
        bool is_own = own_work[insn - method->graph.insns.items];
        if ((moves_data || insn->op == OP_CALL) && (is_own || !method->has_line_detail))
            return false;
        polls_for_inner |= is_poll(insn) && !is_own;
        has_own_site |= is_own && insn->op != OP_BRANCH;
    }
    return !method->graph.loops.items[loop].stride || (polls_for_inner && !has_own_site);
}

static double fraction_within(const Extent *extent, const Sites *sites, bool at_any_depth) {
    int covered = 0;
    vec_each (site, *sites)
        covered += extent_covers(extent, *site) &&
                   (at_any_depth || site_depth(*site) == site_depth(extent->frame));
    return (double)covered / sites->count;
}

// A poll's site is exact, while other instructions may carry the same stray site all over a method.
static bool poll_in_different_calls(const SourceLoop *a, const SourceLoop *b) {
    if (!a->back_edge || !b->back_edge) return false;
    int depth = MIN_OF(site_depth(a->back_edge), site_depth(b->back_edge));
    return site_at_depth(a->back_edge, depth)->caller != site_at_depth(b->back_edge, depth)->caller;
}

// From 0 to 1. Few instructions keep a site, and not the same ones in each copy, so lying among the
// other's sites counts as sharing. Two loops in one callee lie within the same call, so sites in
// callees count only beside one that is truly shared.
static double similarity(const SourceLoop *source, const SourceLoop *candidate) {
    if (source->last_bci < candidate->first_bci || candidate->last_bci < source->first_bci)
        return 0;
    if (poll_in_different_calls(source, candidate)) return 0;
    const Sites *work = &candidate->sites;
    int shared = 0;
    vec_each (site, *work) shared += sites_contain(&source->sites, *site);
    double ours = fraction_within(&source->extent, work, shared),
           theirs = fraction_within(&candidate->extent, &source->sites, shared);
    return MAX_OF((double)shared / MIN_OF(work->count, source->sites.count), MAX_OF(ours, theirs));
}

// Without sites, copies are known by their strides. Met backwards they rise to the main loop's and
// fall to the pre loop's, and the next loop after that belongs to another source loop.
static bool continues_by_stride(const Method *method, const SourceLoop *source, int loop) {
    const Loop *loops = method->graph.loops.items;
    int64_t peak = 0, latest = 0, first = loops[source->parts.items[0]].stride;
    vec_each (part, source->parts) {
        if (method->machine_loops[*part].part == PART_OUTER) continue;
        latest = loops[*part].stride;
        peak = MAX_OF(peak, latest);
    }
    if (!first || loops[loop].children || loops[source->parts.items[0]].children) return false;
    return loops[loop].stride > latest ? latest == peak : latest > first;
}

static int find_source(const Method *method, int loop, const SourceLoop *candidate) {
    int best = NONE, last = method->loops.count - 1;
    double closest = 0.5;
    Window latest = window_around(last, candidate->sites.count ? method->loops.count : 0);
    window_each (index, latest) {
        const SourceLoop *source = &method->loops.items[index];
        // A loop is no copy of one that lies inside it.
        if (!source->sites.count || nests(&method->graph, source->parts.items[0], loop)) continue;
        double value = similarity(source, candidate);
        if (value < closest) continue;
        closest = value;
        best = index;
    }
    if (best != NONE || last < 0) return best;
    bool lacks_sites = !method->has_line_detail || !candidate->sites.count ||
                       !method->loops.items[last].sites.count;
    if (!lacks_sites) return NONE;
    return continues_by_stride(method, &method->loops.items[last], loop) ? last : NONE;
}

static void assign_source_loop(Arena *arena, Method *method, int loop, bool *own_work) {
    MachineLoop *part = &method->machine_loops[loop];
    int child = source_of_a_child(method, loop);
    *part = (MachineLoop){.source = NONE};
    if (method->graph.blocks.items[method->graph.loops.items[loop].header].cold ||
        (child == NONE && is_inside_one_node(method, loop)))
        return;

    mark_own_work(arena, method, loop, own_work);
    bool wraps = child != NONE && only_wraps(method, loop, own_work);
    part->part = wraps ? PART_OUTER : PART_MAIN;
    SourceLoop candidate = {.parent = NONE};
    if (!wraps) add_work(arena, method, loop, own_work, false, &candidate);
    part->source = wraps ? child : find_source(method, loop, &candidate);
    if (part->source == NONE) {
        part->source = method->loops.count;
        vec_push(arena, method->loops, candidate);
    } else {
        add_work(arena, method, loop, own_work, wraps, &method->loops.items[part->source]);
    }
    vec_push(arena, method->loops.items[part->source].parts, loop);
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
    if (!method->graph.loops.count) return;
    bool *own_work = NEW_ARRAY(arena, bool, method->graph.insns.count);
    for (int loop = 0; loop < method->graph.loops.count; loop++)
        assign_source_loop(arena, method, loop, own_work);
    put_in_order(arena, method);
    for (int source = 0; source < method->loops.count; source++) {
        int parent = method->loops.items[source].parent = find_parent(method, source);
        if (parent != NONE) vec_push(arena, method->loops.items[parent].children, source);
    }
    extent_find_tests(method);
}
