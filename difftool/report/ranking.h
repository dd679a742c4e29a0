// The order in which reports list cases: the costliest comes first.
#pragma once

#include "difftool/model/report.h"

typedef VEC(const CaseReport *) CaseList;

// New over old. A case that has no clear timing, or no clear estimate, counts as unchanged.
double measured_ratio(const CaseReport *entry);
double estimated_ratio(const CaseReport *entry);
// By the measured ratio, then by the estimated one, and otherwise in order.
CaseList ranking_of_cases(Arena *arena, const Report *report);
