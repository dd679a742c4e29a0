#include "difftool/model/weight.h"

#include <stdlib.h>

static const double CLEARLY_CHEAPER = 0.67, HARDLY_GROWN = 1.08;
static const double REAL_SHARE = 0.05, CARRYING_SHARE = 0.15;

WeightClass weight_class(const Weight *weight) {
    if (weight->ratio <= 0) return WEIGHT_UNKNOWN;
    if (weight->ratio < CLEARLY_CHEAPER) return WEIGHT_OUTWEIGHED;
    if (weight->carried >= CARRYING_SHARE) return WEIGHT_HEAVY;
    if (weight->added < REAL_SHARE) return WEIGHT_LIGHT;
    return weight->ratio < HARDLY_GROWN ? WEIGHT_MADE_UP : WEIGHT_HEAVY;
}

const char *estimate_digits(Arena *arena, double figure) {
    double rounded = strtod(arena_format(arena, "%.1e", figure), NULL);
    return arena_format(arena, rounded < 100 ? "%g" : "%.0f", rounded);
}
