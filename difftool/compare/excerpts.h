// What can be said when a side is not the whole of C2's code. For compare/ alone.
#pragma once

#include "difftool/compare/comparison.h"

// Why the rules cannot be run on these bodies, with what is known instead; NULL if they can.
const char *excerpts_obstacle(const Comparison *comparison, bool are_identical);
// The policy without the rules that would judge by code that a side does not show.
const Policy *excerpts_policy(Comparison *comparison);
// After the rules have run: why finding nothing proves nothing, or NULL.
const char *excerpts_doubt(const Comparison *comparison);
// Notes what was not compared, and ranks the findings by a profiler's samples.
void excerpts_annotate(Comparison *comparison);
