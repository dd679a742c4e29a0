// A sampled method's time by Java line.
#pragma once

#include "normalizer/method.h"

typedef struct {
    const Site *site; // one of the line's; code from the JDK counts for the line that called it
    double heat;
} HotLine;

typedef VEC(HotLine) HotLines;

// Hottest first. Empty unless jitgate sampled the method.
HotLines hot_lines_of(Arena *arena, const Method *method);
// The time in the copy of `callee` that was inlined at a site, with all that it inlines in turn.
double heat_inlined_at(const Method *method, const Site *call, const char *callee);
// Whether the method was sampled, and a part with this heat is too little of it to be shown
// unasked.
bool heat_is_negligible(const Method *method, double heat);
