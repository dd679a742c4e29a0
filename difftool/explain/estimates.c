#include "difftool/explain/estimates.h"

#include "difftool/model/weight.h"

const LoopEstimate *loop_estimates_of(Arena *arena, const Method *method) {
    if (!method->loops.count || method->missing) return NULL;
    return method_estimate(arena, method).loops;
}

// What the figure leaves out.
static const char *apart_from(const Method *method, int loop) {
    bool has_inner = false, has_calls = false;
    vec_each (other, method->loops) has_inner |= other->parent == loop;
    vec_each (call, method->calls) has_calls |= call->loop == loop;
    if (has_inner) return has_calls ? " without inner loops and callees" : " without inner loops";
    return has_calls ? " without callees" : "";
}

void describe_loop_cost(Arena *arena, const Method *method, const LoopEstimate *estimates,
                        const SourceLoop *loop, Strings *clauses) {
    if (loop->trips > 0) {
        const char *trips = estimate_digits(arena, loop->trips);
        vec_push(arena, *clauses,
                 arena_format(arena, "about %s iteration%s each time, by the profile", trips,
                              same(trips, "1") ? "" : "s"));
    }
    int index = (int)(loop - method->loops.items);
    if (!estimates || estimates[index].per_iteration <= 0) return;
    const char *cycles = estimate_digits(arena, estimates[index].per_iteration);
    vec_push(arena, *clauses,
             arena_format(arena, "an estimated %s cycle%s an iteration%s, bound by %s", cycles,
                          same(cycles, "1") ? "" : "s", apart_from(method, index),
                          charge_bound_name(estimates[index].bound)));
}
