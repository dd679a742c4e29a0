// What a finding is estimated to cost, beside all the work of the entry point that leads to it.
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    double ratio;   // of the entry point's new work to its old; 0 if the finding was not weighed
    double added;   // by the finding, as a share of the old work
    double carried; // the share of the new work in its loop, if its rule holds any such loop to it
} Weight;

typedef enum {
    WEIGHT_UNKNOWN,
    WEIGHT_HEAVY,
    WEIGHT_LIGHT,      // it adds little
    WEIGHT_MADE_UP,    // the work as a whole has hardly grown
    WEIGHT_OUTWEIGHED, // the work as a whole got clearly cheaper
} WeightClass;

// Estimates are rough, so a case is taken to be costlier only beyond this.
#define CLEARLY_COSTLIER 1.3

WeightClass weight_class(const Weight *weight);
// An estimate is good for two digits at most: "0.25", "2.4", "1600".
const char *estimate_digits(Arena *arena, double figure);
