#include "difftool/bisect/search.h"

#include "difftool/compare/compare.h"

Policy search_policy(const Policy *policy, const Rule *only) {
    Policy narrowed = *policy;
    narrowed.expectations.count = narrowed.allowances.count = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        bool counts = only ? rule == *only : policy->severities[rule] == SEVERITY_REGRESSION;
        narrowed.severities[rule] = counts ? SEVERITY_REGRESSION : SEVERITY_OFF;
    }
    return narrowed;
}

bool search_compare(Arena *arena, const Search *search, const Snapshot *old, const Snapshot *new,
                    CaseReport *report, Error *error) {
    *report = (CaseReport){0};
    compare_snapshots(arena, old, new, &search->one.policy, search->whole_diffs, report);
    return !report->errors.count || fail(error, "%s", report->errors.items[0]);
}

Snapshot *search_capture(Arena *arena, Cache *cache, const Program *program, const Jdk *jdk,
                         const Snapshot *earlier, Bisection *result, Error *error) {
    Snapshot *snapshot = cache_load(arena, cache, jdk, "");
    if (snapshot) {
        result->reused++;
    } else {
        snapshot = capture_run(arena, program, jdk, earlier, error);
        if (!snapshot) return NULL;
        cache_save(arena, cache, jdk, "", snapshot);
    }
    result->captures++;
    return snapshot;
}

void search_skip(Arena *arena, Bisection *result, const char *what, const char *why) {
    vec_push(arena, result->skipped, what);
    vec_push(arena, result->skip_reasons, arena_string(arena, why));
}

void search_progress(const Search *search, const Bisection *result, int left, const char *what) {
    int done = result->captures + result->skipped.count;
    if (search->progress.on_step) search->progress.on_step(done + 1, done + 1 + left, what);
}

int search_halvings(int count) {
    int steps = 0;
    for (; count > 1; count = (count + 1) / 2) steps++;
    return steps;
}
