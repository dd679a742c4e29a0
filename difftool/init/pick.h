// Chooses the cases that cover the most hot code within a budget.
#pragma once

#include "difftool/init/starter.h"
#include "difftool/init/tryout.h"

// Distinct hot lines of the cases that ran, and the methods that they are in.
typedef struct {
    int lines, methods;
    int lines_kept, methods_kept;
} HotCoverage;

// Gives each candidate that ran its fate. If every case ran and all of them fit, all are kept.
HotCoverage pick_within(Arena *arena, Tryout *tryout, double seconds);
// Leaves the starter with the kept cases, of which there must be one.
void pick_apply(Arena *arena, const Tryout *tryout, Starter *starter);
