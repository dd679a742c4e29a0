// The steps of match_loops(), in their order.
#pragma once

#include "difftool/match/match.h"
#include "difftool/match/similarity.h"

void side_index_calls(Arena *arena, Side *side);
void side_index_landmarks(Arena *arena, Side *side);
void side_add_own_loops(Arena *arena, Side *side);
// A loop that moves between caller and callee is the same loop, so a side also brings the loops of
// the methods that it calls and the other side does not.
bool side_add_callee_loops(Arena *arena, Side *side, const Snapshot *snapshot, const Side *other,
                           Error *error);

// Gives each loop its tracer and its work.
void side_find_work(Arena *arena, Side *side);
// Marks the work that has the same shape as some on the other side.
void sides_find_twins(Arena *arena, Side sides[SIDES]);

// What a loop is made of, besides its work.
typedef struct {
    const MatchedLoop *loop;
    Bag bytecodes, instructions;
    Bag places, roots; // the fields and elements that it uses, and what they were traced to
    int accesses;      // in one pass of its plainest part
    bool uses_only_parameters;
} Features;

// Parallel to the side's loops.
Features *loop_features(Arena *arena, const Side *side);
// How well two loops fit, for choosing between pairings. Returns false if they are not one loop.
bool loop_fit(const Side sides[SIDES], const Features *old, const Features *new, double *fit);

// Once the loops have their partners: gives work its counterparts, and finds the pieces.
void sides_follow_work(Arena *arena, Side sides[SIDES]);

// Fills in what follows from the links: depths, unmatched inner loops, and the side's costs.
void side_finish(Arena *arena, Side *side);
