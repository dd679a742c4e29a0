// What the clock said about two sides of a case.
#pragma once

#include "normalizer/base/arena.h"

#include <stdbool.h>

// With a threshold t, SLOWER is a ratio over 1 + t whose whole interval is over 1 + t/2, and FASTER
// is its mirror. SAME is any other interval that lies wholly under 1 + t.
typedef enum {
    TIMING_NONE, // not timed
    TIMING_SLOWER,
    TIMING_FASTER,
    TIMING_SAME,
    TIMING_UNCLEAR,
} TimingResult;

typedef struct {
    TimingResult result;
    double ratio, low, high; // new time over old, and its interval; all 0 if there is no figure
    int pairs;               // of forks
    const char *obstacle;    // why it is unclear, as a clause, with what to do if anything helps
} Timing;

static inline bool timing_has_figure(const Timing *timing) { return timing->ratio > 0; }

static inline bool timing_is_clear(const Timing *timing) {
    return timing_has_figure(timing) && timing->result != TIMING_UNCLEAR;
}

// As JSON has it. NULL for TIMING_NONE.
const char *timing_result_name(TimingResult result);
// "2.4 times slower (2.3 to 2.5)", "1.01 times as long (0.99 to 1.03)", or NULL without a figure.
const char *timing_figure(Arena *arena, const Timing *timing);
