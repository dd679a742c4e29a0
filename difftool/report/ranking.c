#include "difftool/report/ranking.h"

static int weightiest_first(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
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
