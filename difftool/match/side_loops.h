// The steps of match_loops().
#pragma once

#include "difftool/compare/comparison.h"

void side_add_own_loops(Arena *arena, Side *side);
// A loop that moves between caller and callee is the same loop, so a side also brings the loops of
// the methods that it calls and the other side does not.
bool side_add_callee_loops(Arena *arena, Side *side, const Side *other, Error *error);
// Call once both sides' loops have their partners and hosts.
void side_settle(Arena *arena, Side *side);

// What a loop is made of.
typedef struct {
    const LoopView *view;
    Bag text, bytecodes, instructions;
    bool has_call;
} Features;

// Parallel to the side's loops.
Features *loop_features(Arena *arena, const Side *side);
// How well two loops fit, for choosing between pairings. Returns false if they are not one loop.
bool loop_fit(const Comparison *comparison, const Features *old, const Features *new, double *fit);
// Whether a statement of `orphan` has moved into `candidate`, on the other side.
bool loop_hosts(const LoopView *candidate, const LoopView *orphan);
