// The steps of match_loops(), in their order.
#pragma once

#include "difftool/match/match.h"
#include "difftool/match/similarity.h"

void side_index_calls(Arena *arena, Side *side);
void side_add_own_loops(Arena *arena, Side *side);
// A loop that moves between caller and callee is the same loop, so a side also brings the loops of
// the methods that it calls and the other side does not.
bool side_add_callee_loops(Arena *arena, Side *side, const Snapshot *snapshot, const Side *other,
                           Error *error);

// What a loop is made of.
typedef struct {
    const MatchedLoop *loop;
    Bag text, bytecodes, instructions;
    bool has_call;
} Features;

// Parallel to the side's loops.
Features *loop_features(Arena *arena, const Side *side);
// How well two loops fit, for choosing between pairings. Returns false if they are not one loop.
bool loop_fit(const Side sides[SIDES], const Features *old, const Features *new, double *fit);
// Whether a statement of `loop` has moved into `whole`, on the other side.
bool loop_is_piece_of(const MatchedLoop *loop, const MatchedLoop *whole);

// Fills in what follows from the links: depths, unmatched inner loops, and the side's costs.
void side_finish(Arena *arena, Side *side);
