// From the ratios of several pairs of forks to an interval and a result.
#pragma once

#include "difftool/model/timing.h"
#include "normalizer/base/error.h"

enum { MIN_PAIRS = 2, MAX_PAIRS = 20 };

// With less of the time than this, the chosen methods are drowned by the rest.
#define LEAST_CHOSEN_SHARE 0.2

#define TOO_LONG_TO_REPEAT "one run of the work takes too long to be repeated; make it shorter"

// Whether a sequence of pairs may stop at this many because its result is clear. Stopping at any
// other count, but for a spent budget, would make the intervals miss more often than stated.
bool estimate_is_due(int pairs);
// Whether more pairs are unlikely to change the result.
bool estimate_is_clear(Timing timing, int threshold_percent);
// `ratios` are new time over old. With too few of them there is no figure.
Timing estimate_timing(const double *ratios, int pairs, int threshold_percent);

static inline bool estimate_is_harmless(Timing timing) {
    return timing.result == TIMING_SAME || timing.result == TIMING_FASTER;
}
// Takes a harmless result for a program, and keeps it only if it holds for the chosen methods too,
// which have `share` of the new side's time.
Timing estimate_for_share(Arena *arena, Timing timing, double share, int threshold_percent);

// Keeps the figure, if there is one.
Timing timing_unclear(Timing timing, const char *obstacle);
// The first sentence of an error, for an obstacle. The rest is often a program's output.
const char *error_clause(Arena *arena, const Error *error);
