// Tells the changes that matter from those of the register allocator and the scheduler.
#pragma once

#include "difftool/view/code_align.h"

// Revises the `change` of each of `rows`, which are parallel to `pairs`. `partners` gives the new
// block for each old one, or NONE.
void code_sift(const Method *const methods[SIDES], const int *partners, const Pairings *pairs,
               CodeRow *rows);
