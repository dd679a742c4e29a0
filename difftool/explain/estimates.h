// What an iteration of each loop is estimated to cost, and what bounds it.
#pragma once

#include "normalizer/estimate/estimate.h"

// Parallel to the method's loops. NULL if it has none, or if some of its code is missing.
// This takes as long as the rest of the analysis, so it is for methods that are shown.
const LoopEstimate *loop_estimates_of(Arena *arena, const Method *method);
// Adds "about 1000 iterations" and "an estimated 2.5 cycles an iteration, bound by division", as
// far as they are known. `estimates` may be NULL.
void describe_loop_cost(Arena *arena, const Method *method, const LoopEstimate *estimates,
                        const SourceLoop *loop, Strings *clauses);
