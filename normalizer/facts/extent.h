// Where a loop lies in the bytecode, worked out from the sites of its instructions. The sites of
// loads, stores, arithmetic and safepoints can be trusted. Those of branches cannot: C2 makes new
// branches as it transforms loops, and they often carry the site of some other loop's test.
#pragma once

#include "normalizer/method.h"

// Whether a note's site is one of those that can be trusted.
bool note_marks_work(const Note *note);
// The bytecodes that `sites` span in the loop's own method. That is `anchor`'s, or with no anchor
// the deepest that holds most of them.
Extent extent_of(const Sites *sites, const Site *anchor);
bool extent_covers(const Extent *extent, const Site *site);
// Picks the site of each loop's condition, and widens the loop's extent to it.
void extent_find_tests(Method *method);
