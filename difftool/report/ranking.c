#include "difftool/report/ranking.h"

static double ratio_of(const CaseReport *entry) {
    return timing_is_clear(&entry->timing) ? entry->timing.ratio : 1;
}

static int slowest_first(const void *left, const void *right) {
    const CaseReport *a = *(const CaseReport *const *)left, *b = *(const CaseReport *const *)right;
    if (ratio_of(a) != ratio_of(b)) return ratio_of(a) < ratio_of(b) ? 1 : -1;
    return (a > b) - (a < b);
}

CaseList ranking_of_cases(Arena *arena, const Report *report) {
    CaseList cases = {0};
    vec_each (entry, report->cases) vec_push(arena, cases, entry);
    vec_sort(cases, slowest_first);
    return cases;
}

static int weightiest_first(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    if (ratio_of(a->entry) != ratio_of(b->entry)) return slowest_first(&a->entry, &b->entry);
    if (a->heat != b->heat) return a->heat < b->heat ? 1 : -1;
    return a->weight != b->weight ? b->weight - a->weight : a->place - b->place;
}

Ranking ranking_of(Arena *arena, const Report *report, Severity severity) {
    Ranking ranking = {0};
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            Ranked ranked = {entry, method, .place = ranking.count};
            vec_each (finding, method->findings) {
                if (finding->severity != severity) continue;
                ranked.weight += rule_rank(finding->rule);
                ranked.heat = MAX_OF(ranked.heat, finding->heat);
            }
            if (ranked.weight) vec_push(arena, ranking, ranked);
        }
    }
    vec_sort(ranking, weightiest_first);
    return ranking;
}
