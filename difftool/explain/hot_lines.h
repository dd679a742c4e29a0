// A sampled method's time by Java line.
#pragma once

#include "normalizer/method.h"

typedef struct {
    const Site *site; // one of the line's; code from the JDK counts for the line that called it
    double heat;
} HotLine;

typedef VEC(HotLine) HotLines;

// Hottest first. Empty unless jitgate or a profiler sampled the method.
HotLines hot_lines_of(Arena *arena, const Method *method);
// The time in the copy of `callee` that was inlined at a site, with all that it inlines in turn.
double heat_inlined_at(const Method *method, const Site *call, const char *callee);
// The least heat for which a part of a sampled method is shown unasked.
double heat_worth_showing(const Method *method);
