// The order in which reports list methods: what matters most comes first.
#pragma once

#include "difftool/model/report.h"

typedef struct {
    const CaseReport *entry;
    const MethodReport *method;
    int weight;
    int place;   // in the report, which breaks ties
    double heat; // of its hottest finding, which counts before any weight
} Ranked;

typedef VEC(Ranked) Ranking;

// The methods that have a finding of one severity, weightiest first, and otherwise in order.
Ranking ranking_of(Arena *arena, const Report *report, Severity severity);
