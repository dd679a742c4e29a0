#include "difftool/report/ranking.h"

double measured_ratio(const CaseReport *entry) {
    return timing_is_clear(&entry->timing) ? entry->timing.ratio : 1;
}

// Counts drift, so an estimate near 1 would shuffle the cases from run to run.
double estimated_ratio(const CaseReport *entry) {
    double ratio = entry->estimate;
    bool is_clear = ratio > 0 && MAX_OF(ratio, 1 / ratio) >= CLEARLY_COSTLIER;
    return is_clear ? ratio : 1;
}

static int costliest_first(const void *left, const void *right) {
    const CaseReport *a = *(const CaseReport *const *)left, *b = *(const CaseReport *const *)right;
    if (measured_ratio(a) != measured_ratio(b))
        return measured_ratio(a) < measured_ratio(b) ? 1 : -1;
    if (estimated_ratio(a) != estimated_ratio(b))
        return estimated_ratio(a) < estimated_ratio(b) ? 1 : -1;
    return (a > b) - (a < b);
}

CaseList ranking_of_cases(Arena *arena, const Report *report) {
    CaseList cases = {0};
    vec_each (entry, report->cases) vec_push(arena, cases, entry);
    vec_sort(cases, costliest_first);
    return cases;
}
