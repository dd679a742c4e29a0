// The steps that estimate.h lists. For estimate/ alone.
#pragma once

#include "normalizer/estimate/estimate.h"
#include "normalizer/flow/dataflow.h"

// One instruction, each time that it runs.
typedef struct {
    InsnCost cost;
    Charge charge; // `cycles` are those that it stalls the core for, and `runs` is 1 if it is the
                   // operation that its kind names, and not only a part of that
    double runs;   // in one call of the method
    bool is_waited_for; // it is on its loop's longest chain
} Priced;

// Parallel to the method's instructions.
Priced *price_instructions(Arena *arena, const Method *method, const Dataflow *flow);
// By machine loop: the cycles from the start of one pass until the next can start. Marks the
// instructions on the way.
double *measure_chains(Arena *arena, const Method *method, const Dataflow *flow, Priced *priced);
// The size of what the slow path `call` allocates, or its least possible size; 0 if unknown.
double allocation_bytes(const Method *method, const Dataflow *flow, const Insn *call);

// Whether the value is the same in every pass of a machine loop.
static inline bool value_is_invariant(const Graph *graph, int loop, const Value *value) {
    return value &&
           (value->kind == VALUE_INCOMING || !graph_loop_contains(graph, loop, value->block));
}
