// Times a trial whose two sides have been captured and compared, and adds the result to its report.
#pragma once

#include "difftool/compare/compare.h"
#include "difftool/timing/timing.h"

// Sets the report's timing, unless the sides are one program, and gives the verdict with it. If the
// new side is slower, a finding says where. With `notes_ungated`, so does a note if much of its
// time is outside the chosen methods.
void measure_sides(Arena *arena, const TimedSide sides[SIDES], const Policy *policy,
                   bool notes_ungated, CaseReport *report);
// For a case that was to be timed and could not be.
void measure_give_up(Arena *arena, const char *obstacle, CaseReport *report);
