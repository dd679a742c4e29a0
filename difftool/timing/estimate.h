// From the ratios of several pairs of forks to an interval and a result.
#pragma once

#include "difftool/model/timing.h"

#include <stdbool.h>

enum { MIN_PAIRS = 2, MAX_PAIRS = 20 };

// Whether a sequence of pairs may stop at this many because its result is clear. Stopping at any
// other count, but for a spent budget, would make the intervals miss more often than stated.
bool estimate_is_due(int pairs);
// `ratios` are new time over old. With too few of them there is no figure.
Timing estimate_timing(const double *ratios, int pairs, int threshold_percent);
