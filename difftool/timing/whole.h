// Timing of work that no driver can repeat: a command, or a main that exits or needs a port.
#pragma once

#include "difftool/timing/timing.h"

// Like timing_compare(), from samples of whole runs.
Timing timing_of_whole_runs(Arena *arena, const TimedSide sides[SIDES], int threshold_percent);
