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

typedef VEC(const CaseReport *) CaseList;

// The cases by their measured ratio, slowest first, and otherwise in order. One that has no clear
// timing counts as unchanged.
CaseList ranking_of_cases(Arena *arena, const Report *report);
// The methods that have a finding of one severity: by their case's ratio, then weightiest first,
// and otherwise in order.
Ranking ranking_of(Arena *arena, const Report *report, Severity severity);
