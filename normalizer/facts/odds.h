// The odds of each way out of a block.
#pragma once

#include "normalizer/method.h"

typedef VEC(const Branch *) Branches;

typedef struct {
    const Method *method;
    const double *passes;  // by machine loop: how many it makes once entered, if nothing breaks out
    bool *leads_into_loop; // by block: it dominates a part of some source loop
    bool *is_slow_path;    // by block: every way on from it asks the VM for help
    Branches *unmarked; // by machine loop: the `if`s in it that no branch of its own is marked as
} Oddsmaker;

Oddsmaker odds_prepare(Arena *arena, const Method *method, const double *passes);
// Fills `odds`, which is parallel to the block's successors. They add up to 1, or to 0 where every
// way on is cold. `runs` is how often all copies of the block run in one call, or 0 if unknown.
void odds_of(const Oddsmaker *maker, int block, double runs, double *odds);
