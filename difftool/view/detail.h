// The whole of a method's code and its inline tree, for the reports that show them.
#pragma once

#include "difftool/compare/comparison.h"
#include "difftool/view/code_diff.h"

// Adds a view of each new body beside the old one, if there is one, to the comparison's report.
void detail_add(const Comparison *comparison);
// The main loops that correspond between two bodies.
Pairings detail_main_loops(const Comparison *comparison, const Method *old, const Method *new);
