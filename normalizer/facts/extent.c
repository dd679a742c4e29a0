#include "normalizer/facts/extent.h"

#include <limits.h>

// In bytes of bytecode. A for or while loop's test ends a few bytes before its first work; one
// inside the loop is a break, and one after it belongs to a do-while or to another loop.
enum { NOT_AT_HEAD = 16, NOT_OWN_BRANCH = 20, IN_CALLER = 8, TOO_FAR = 256 };

bool note_marks_work(const Note *note) {
    if (!note->site || !note->bytecode) return false;
    return note->safepoint || !is_one_of(note->bytecode, "if* goto* synchronization*");
}

static Extent extent_in(const Site *frame, const Sites *sites, int *held) {
    Extent extent = {frame, frame->bci, frame->bci};
    *held = 0;
    vec_each (site, *sites) {
        const Site *seen = site_seen_from(frame, *site);
        if (!seen) continue;
        ++*held;
        if (seen->bci < extent.first_bci) extent.frame = seen;
        extent.first_bci = MIN_OF(extent.first_bci, seen->bci);
        extent.last_bci = MAX_OF(extent.last_bci, seen->bci);
    }
    return extent;
}

Extent extent_of(const Sites *sites, const Site *anchor) {
    enum { SAMPLES = 4 };
    if (anchor) return extent_in(anchor, sites, &(int){0});
    Extent best = {0};
    for (int sample = 0; sample < SAMPLES && sites->count; sample++) {
        const Site *start = sites->items[sample * (sites->count - 1) / (SAMPLES - 1)];
        for (const Site *frame = start; site_depth(frame) > site_depth(best.frame);
             frame = frame->caller) {
            int held = 0;
            Extent extent = extent_in(frame, sites, &held);
            if (8 * held >= 7 * sites->count) best = extent;
        }
    }
    return best;
}

bool extent_covers(const Extent *extent, const Site *site) {
    const Site *seen = site && extent->frame ? site_seen_from(extent->frame, site) : NULL;
    return seen && extent->first_bci <= seen->bci && seen->bci <= extent->last_bci;
}

static bool is_test(const Insn *insn) {
    bool guards_loop = insn->role == ROLE_TRAP &&
                       is_one_of(insn->callee, "predicate profile_predicate loop_limit_check");
    return insn->note.site && (guards_loop || is_one_of(insn->note.bytecode, "if*"));
}

// How far a test is from where the loop's condition would be. Sets `seen` to it in the loop's
// method.
static int distance_of(const Extent *extent, const Site *test, bool is_own, const Site **seen) {
    const Site *frame = site_at_depth(extent->frame, site_depth(test));
    *seen = site_seen_from(frame, test);
    if (!*seen) return INT_MAX;
    bool in_caller = frame != extent->frame;
    int first = in_caller ? frame->bci : extent->first_bci,
        last = in_caller ? frame->bci : extent->last_bci;
    int bci = (*seen)->bci, penalty = IN_CALLER * in_caller + NOT_OWN_BRANCH * !is_own;
    if (bci <= first) return first - bci + penalty;
    return is_own ? NOT_AT_HEAD + MAX_OF(bci - last, 0) + penalty : INT_MAX;
}

static bool exits_a_part(const Method *method, const SourceLoop *loop, const Insn *insn) {
    int block = method_block_of(method, insn), part = method->graph.blocks.items[block].loop;
    return insn->op == OP_BRANCH && ints_contain(&loop->parts, part) &&
           graph_exits_loop(&method->graph, part, block);
}

// Without line detail, the poll on a loop's back edge is the only site near it.
static const Site *any_site_in(const Method *method, const SourceLoop *loop) {
    vec_each (part, loop->parts) {
        loop_each_insn (insn, &method->graph, *part) {
            if (insn->note.site) return insn->note.site;
        }
    }
    // JDK 8 marks an empty loop's poll on the instruction before it.
    const Graph *graph = &method->graph;
    int first = graph->blocks.items[graph->loops.items[loop->parts.items[0]].header].first;
    bool starts_with_poll = first && same(graph->insns.items[first].note.reloc, "poll");
    return starts_with_poll ? graph->insns.items[first - 1].note.site : NULL;
}

static bool has_work_below(const Sites *sites, const Site *end) {
    vec_each (site, *sites) {
        const Site *work = site_seen_from(end, *site);
        if (work && work->bci < end->bci && work->line > end->line) return true;
    }
    return false;
}

// A for loop's step comes last in its bytecode, and is on the line of its heading.
static const Site *heading_of_for(const Method *method, const SourceLoop *loop) {
    const Site *ends[] = {loop->back_edge, loop->step};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        if (!ends[i] || !ends[i]->line) continue;
        if (has_work_below(&loop->sites, ends[i])) return ends[i];
        vec_each (child, loop->children) {
            if (has_work_below(&method->loops.items[*child].sites, ends[i])) return ends[i];
        }
    }
    return NULL;
}

static bool is_before_earlier_loop(const Method *method, const SourceLoop *loop, const Site *test) {
    Window near = window_around((int)(loop - method->loops.items), method->loops.count);
    window_each (index, near) {
        const SourceLoop *other = &method->loops.items[index];
        const Site *seen = other->extent.frame ? site_seen_from(other->extent.frame, test) : NULL;
        bool is_earlier =
            seen && site_seen_from(other->extent.frame, loop->extent.frame) == loop->extent.frame &&
            other->extent.last_bci < loop->extent.first_bci;
        if (is_earlier && seen->bci <= other->extent.last_bci &&
            other->parent != loop - method->loops.items)
            return true;
    }
    return false;
}

typedef VEC(const Insn *) Tests;

// Tests are filed by their frame and their stretch of TOO_FAR bytecodes there. One that was inlined
// is also filed under each call that it lies in.
typedef struct {
    uintptr_t caller, stretch, is_inlined;
} TestKey;

static TestKey key_of(const Site *caller, int bci, bool is_inlined) {
    return (TestKey){(uintptr_t)caller, (uintptr_t)MAX_OF(bci, 0) / TOO_FAR, is_inlined};
}

static Map file_tests(Arena *arena, const Method *method) {
    Map filed = {0};
    vec_each (insn, method->graph.insns) {
        for (const Site *site = is_test(insn) ? insn->note.site : NULL; site; site = site->caller) {
            TestKey key = key_of(site->caller, site->bci, site != insn->note.site);
            void **place = map_place(arena, &filed, &key, sizeof key);
            Tests *tests = *place ? *place : (*place = NEW(arena, Tests));
            vec_push(arena, *tests, insn);
        }
    }
    return filed;
}

static void add_tests_before(Arena *arena, const Map *filed, TestKey key, Tests *into) {
    for (int back = 0; back < 2; back++, key.stretch--) {
        const Tests *tests = map_find(filed, &key, sizeof key);
        for (int i = 0; tests && i < tests->count; i++) vec_push(arena, *into, tests->items[i]);
    }
}

// The loop's own branches, and the tests shortly before it in its method and in each caller.
static Tests tests_in_reach(Arena *arena, const Method *method, const Map *filed,
                            const SourceLoop *loop) {
    const Site *frame = loop->extent.frame;
    Tests tests = {0};
    add_tests_before(arena, filed, key_of(frame->caller, loop->extent.first_bci, false), &tests);
    add_tests_before(arena, filed, key_of(frame->caller, loop->extent.first_bci, true), &tests);
    for (const Site *call = frame->caller; call; call = call->caller)
        add_tests_before(arena, filed, key_of(call->caller, call->bci, false), &tests);
    vec_each (part, loop->parts) {
        vec_each (block, method->graph.loops.items[*part].blocks) {
            const Insn *last = graph_last_insn(&method->graph, *block);
            if (is_test(last)) vec_push(arena, tests, last);
        }
    }
    return tests;
}

static void find_test(const Method *method, const Tests *tests, SourceLoop *loop) {
    Extent *extent = &loop->extent;
    loop->site = extent->frame ? extent->frame : any_site_in(method, loop);
    const Site *heading = heading_of_for(method, loop);
    if (heading) loop->site = heading;
    int least = TOO_FAR;
    vec_each (test, *tests) {
        const Site *seen = NULL;
        int distance =
            distance_of(extent, (*test)->note.site, exits_a_part(method, loop, *test), &seen);
        if (distance > least || (distance == least && seen->bci >= loop->site->bci)) continue;
        if ((heading && seen->line != heading->line) || is_before_earlier_loop(method, loop, seen))
            continue;
        least = distance;
        loop->site = seen;
    }
    int held = 0;
    if (extent->frame) *extent = extent_in(loop->site, &loop->sites, &held);
}

void extent_find_tests(Method *method) {
    Arena scratch = {0};
    Map filed = file_tests(&scratch, method);
    vec_each (loop, method->loops) {
        Tests tests =
            loop->extent.frame ? tests_in_reach(&scratch, method, &filed, loop) : (Tests){0};
        find_test(method, &tests, loop);
    }
    arena_free(&scratch);
}

bool source_loop_covers(const SourceLoop *loop, const Site *site) {
    return extent_covers(&loop->extent, site);
}
