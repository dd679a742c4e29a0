// The comment that a baseline opens with: what C2 made of each method, one fact a line.
//
//     # Offset::apply: the loop `for (int i = 0; i < in.length; i++)` has 256-bit vectors
//
// So the file's diff opens with the facts that were lost and gained. It describes the code and not
// the last edit, which makes the diff right between any two commits, however often a branch was
// recorded. Each line stands without its neighbours, and has no line number that an edit could
// move.
#pragma once

#include "difftool/model/snapshot.h"

// The runs are a benchmark's parameters. A fact of only some of them says which.
bool baseline_add_summary(Text *out, const Snapshots *runs, Error *error);
