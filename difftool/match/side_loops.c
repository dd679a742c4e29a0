// Lists the loops of one side: its bodies', and those that it has moved into callees.
#include "difftool/match/side_loops.h"

#include "difftool/model/bodies.h"

static LoopView view_of(Arena *arena, const Side *side, const Method *method,
                        const SourceLoop *loop) {
    LoopView view = {.method = method,
                     .loop = loop,
                     .lines = source_range_of_loop(&side->snapshot->sources, method, loop)};
    for (int line = view.lines.first; line && line <= view.lines.last; line++) {
        const char *statement =
            source_statement(arena, &side->snapshot->sources, view.lines.method, line);
        if (statement) vec_push(arena, view.statements, statement);
    }
    const char *body =
        view.statements.count == 1 ? source_body_on_heading(view.statements.items[0]) : NULL;
    if (body) vec_push(arena, view.statements, body);
    return view;
}

// Adds the method's loops that none of the `earlier` bodies has. A parent comes before its
// children.
static void add_loops(Arena *arena, Side *side, const Method *method, const Ints *earlier,
                      bool in_callee) {
    int *view_for = unpaired(arena, method->loops.count);
    for (int i = 0; i < method->loops.count; i++) {
        const SourceLoop *loop = &method->loops.items[i];
        int around = view_for[i] = loop->parent == NONE ? NONE : view_for[loop->parent];
        if (earlier && work_has_loop(earlier, loop)) continue;
        view_for[i] = side->loops.count;
        vec_push(arena, side->loops, view_of(arena, side, method, loop));
        vec_last(side->loops).in_callee = in_callee;
        vec_last(side->loops).around = around;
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

static bool calls(const Side *side, const Cost *call) {
    vec_each (other, side_namesakes(side, call->subject)->calls) {
        if (same(other->subject, call->subject)) return true;
    }
    return false;
}

// In a whole application nearly every method leads to every other, and each is compared for itself.
// So there callees are searched only for a loop that has gone missing, and only the nearest.
static int callees_to_search(const Side *side, const Side *other) {
    enum { MOST_BODIES_OF_A_PART = 200, NEAREST_CALLEES = 16 };
    if (side->snapshot->entries.count <= MOST_BODIES_OF_A_PART) return MOST_BODIES_OF_A_PART;
    return other->method->loops.count > side->method->loops.count ? NEAREST_CALLEES : 0;
}

bool side_add_callee_loops(Arena *arena, Side *side, const Side *other, Error *error) {
    Methods methods = {0};
    Map seen = {0};
    vec_push(arena, methods, side->method);
    map_put(arena, &seen, body_full_name(arena, side->method->body), side);
    int limit = callees_to_search(side, other);
    for (int next = 0; next < methods.count; next++) {
        const Method *caller = methods.items[next];
        vec_each (call, caller->calls) {
            if (methods.count > limit || calls(other, call)) continue;
            const Decision *decision = call->decision;
            EntryList callees = snapshot_callees(arena, side->snapshot, call->subject,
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

// `views` holds the side's index of each of the method's loops, or NONE.
static void add_costs_in(Arena *arena, Costs *into, const Costs *costs, const int *views) {
    vec_each (cost, *costs) {
        if (cost->loop == NONE || views[cost->loop] == NONE) continue;
        vec_push(arena, *into, *cost);
        vec_last(*into).loop = views[cost->loop];
    }
}

// A loop that was followed into a callee takes its costs along. The callee's others are its own
// affair.
static void gather_costs(Arena *arena, Side *side) {
    vec_each (cost, side->method->allocations) vec_push(arena, side->allocations, *cost);
    vec_each (cost, side->method->locks) vec_push(arena, side->locks, *cost);
    for (int index = side->method->loops.count; index < side->loops.count;) {
        const Method *method = side->loops.items[index].method;
        int *views = unpaired(arena, method->loops.count);
        for (; index < side->loops.count && side->loops.items[index].method == method; index++) {
            const LoopView *view = &side->loops.items[index];
            if (!view->in_callee || !loop_is_orphan(view))
                views[view->loop - method->loops.items] = index;
        }
        add_costs_in(arena, &side->allocations, &method->allocations, views);
        add_costs_in(arena, &side->locks, &method->locks, views);
    }
}

void side_settle(Arena *arena, Side *side) {
    LoopView *loops = side->loops.items;
    vec_each (view, side->loops) {
        view->depth =
            (view->around == NONE ? 0 : loops[view->around].depth) + !loop_is_orphan(view);
        for (int around = view->around, levels = 0;
             loop_is_orphan(view) && around != NONE && levels < MAX_NEST_HEIGHT;
             around = loops[around].around, levels++)
            vec_push(arena, loops[around].inner_orphans, view);
    }
    gather_costs(arena, side);
}
