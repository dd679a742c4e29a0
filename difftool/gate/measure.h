// Times a trial whose two sides have been captured and compared, and adds the result to its report.
#pragma once

#include "difftool/compare/compare.h"
#include "difftool/timing/timing.h"

// Sets the report's timing, unless the sides are one program. If they differ in time, or part of
// the time is not gated, it says where. The caller then asks for the verdict again.
void measure_sides(Arena *arena, const TimedSide sides[SIDES], const Policy *policy,
                   CaseReport *report);
// For a case that was to be timed and could not be.
void measure_give_up(Arena *arena, const char *obstacle, CaseReport *report);
