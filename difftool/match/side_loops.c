// Lists the loops of one side: its bodies', and those that it has moved into callees.
#include "difftool/match/loops.h"

#include "difftool/model/bodies.h"

#include <assert.h>

// Adds the method's loops that none of the `earlier` bodies has. A parent comes before its
// children.
static void add_loops(Arena *arena, Side *side, const Method *method, const Ints *earlier,
                      bool in_callee) {
    int *index_of = unpaired(arena, method->loops.count);
    for (int i = 0; i < method->loops.count; i++) {
        const SourceLoop *loop = &method->loops.items[i];
        int parent = loop->parent == NONE ? NONE : index_of[loop->parent];
        index_of[i] = parent; // if it is left out, its children go to its parent
        if (earlier && work_has_loop(earlier, loop)) continue;
        index_of[i] = side->loops.count;
        vec_push(arena, side->loops,
                 (MatchedLoop){.method = method,
                               .facts = loop,
                               .in_callee = in_callee,
                               .lines = source_range_of_loop(side->sources, method, loop),
                               .parent = parent});
    }
}

// Each body brings the loops that those before it lack.
void side_add_own_loops(Arena *arena, Side *side) {
    Ints earlier = {0};
    for (int i = 0; i < side->bodies.count; i++) {
        if (i) work_add_body(arena, &earlier, side->bodies.items[i - 1]->body);
        add_loops(arena, side, side->bodies.items[i], i ? &earlier : NULL, false);
    }
}

static bool makes_call(const Side *side, const Cost *call) {
    vec_each (other, side_calls_named(side, call->subject)->calls) {
        if (same(other->subject, call->subject)) return true;
    }
    return false;
}

// In a whole application nearly every method leads to every other, and each is compared for itself.
// So there callees are searched only for a loop that has gone missing, and only the nearest.
static int callees_to_search(const Side *side, const Side *other, int bodies) {
    enum { MOST_BODIES_OF_A_PART = 200, NEAREST_CALLEES = 16 };
    if (bodies <= MOST_BODIES_OF_A_PART) return MOST_BODIES_OF_A_PART;
    return other->method->loops.count > side->method->loops.count ? NEAREST_CALLEES : 0;
}

bool side_add_callee_loops(Arena *arena, Side *side, const Snapshot *snapshot, const Side *other,
                           Error *error) {
    Methods methods = {0};
    Map seen = {0};
    vec_push(arena, methods, side->method);
    map_put(arena, &seen, body_full_name(arena, side->method->body), side);
    int limit = callees_to_search(side, other, snapshot->entries.count);
    for (int next = 0; next < methods.count; next++) {
        const Method *caller = methods.items[next];
        vec_each (call, caller->calls) {
            if (methods.count > limit || makes_call(other, call)) continue;
            const Decision *decision = call->decision;
            EntryList callees = snapshot_callees(arena, snapshot, call->subject,
                                                 decision ? decision->signature : NULL,
                                                 !decision || decision->is_virtual);
            vec_each (callee, callees) {
                const char *name = body_full_name(arena, (*callee)->body);
                if (methods.count > limit || map_get(&seen, name)) continue;
                map_put(arena, &seen, name, side);
                vec_push(arena, methods, method_analyse(arena, (*callee)->body, error));
                if (!vec_last(methods)) return false;
                add_loops(arena, side, vec_last(methods), NULL, true);
            }
        }
    }
    return true;
}

// A method's loops lie together.
void side_find_work(Arena *arena, Side *side) {
    Tracer *tracer = NULL;
    vec_each (loop, side->loops) {
        if (!tracer || tracer->method != loop->method) tracer = tracer_new(arena, loop->method);
        loop->tracer = tracer;
        loop->work = loop_work(tracer, loop->facts);
    }
}

// `indexes` holds the side's index of each of the method's loops, or NONE.
static void add_costs_in(Arena *arena, Costs *into, const Costs *costs, const int *indexes) {
    vec_each (cost, *costs) {
        if (cost->loop == NONE || indexes[cost->loop] == NONE) continue;
        vec_push(arena, *into, *cost);
        vec_last(*into).loop = indexes[cost->loop];
    }
}

// A loop that was followed into a callee takes its costs along. The callee's others are its own
// affair.
static void gather_costs(Arena *arena, Side *side) {
    vec_each (cost, side->method->allocations) vec_push(arena, side->allocations, *cost);
    vec_each (cost, side->method->locks) vec_push(arena, side->locks, *cost);
    for (int index = side->method->loops.count; index < side->loops.count;) {
        const Method *method = side->loops.items[index].method;
        int *indexes = unpaired(arena, method->loops.count);
        for (; index < side->loops.count && side->loops.items[index].method == method; index++) {
            const MatchedLoop *loop = &side->loops.items[index];
            if (!loop->in_callee || !loop_is_unmatched(loop))
                indexes[loop->facts - method->loops.items] = index;
        }
        add_costs_in(arena, &side->allocations, &method->allocations, indexes);
        add_costs_in(arena, &side->locks, &method->locks, indexes);
    }
}

void side_finish(Arena *arena, Side *side) {
    MatchedLoop *loops = side->loops.items;
    vec_each (loop, side->loops) {
        assert(loop->parent < loop - loops);
        loop->depth = loop->parent == NONE ? 0 : loops[loop->parent].depth;
        if (!loop_is_unmatched(loop)) {
            loop->depth++;
            continue;
        }
        for (int outer = loop->parent, levels = 0; outer != NONE && levels < MAX_NEST_HEIGHT;
             outer = loops[outer].parent, levels++)
            vec_push(arena, loops[outer].unmatched_inside, loop);
    }
    gather_costs(arena, side);
}
