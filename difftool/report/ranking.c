#include "difftool/report/ranking.h"

// Roughly how much time each tends to cost, against a warning. It orders reports and judges
// nothing.
static int weight_of(Rule rule) {
    static const int weights[RULE_COUNT] = {
        [RULE_NOT_COMPILED] = 16,  [RULE_LOST_VECTORIZATION] = 8, [RULE_NEW_LOCK] = 6,
        [RULE_NEW_ALLOCATION] = 5, [RULE_LOST_INTRINSIC] = 5,     [RULE_NARROWER_VECTORS] = 4,
        [RULE_LOST_INLINING] = 3,  [RULE_NEW_BOUNDS_CHECK] = 2};
    return MAX_OF(weights[rule], 1);
}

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
                ranked.weight += weight_of(finding->rule);
                ranked.heat = MAX_OF(ranked.heat, finding->heat);
            }
            if (ranked.weight) vec_push(arena, ranking, ranked);
        }
    }
    vec_sort(ranking, weightiest_first);
    return ranking;
}
