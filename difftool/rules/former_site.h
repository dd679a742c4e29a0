// Where a place in the old code is in the new source.
#pragma once

#include "difftool/match/match.h"

// One line, of a method that the new side has. `site` is the old side's, in the programmer's code.
// The line is 0 if the new side shows nothing of any method that leads to it.
LineRange former_site_now(Arena *arena, const Side sides[SIDES], const Site *site);
