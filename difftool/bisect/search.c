#include "difftool/bisect/search.h"

#include "difftool/gate/measure.h"

Policy search_policy(const Policy *policy, const Rule *only) {
    Policy narrowed = *policy;
    narrowed.expectations.count = narrowed.allowances.count = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        bool counts = only ? rule == *only : policy->severities[rule] == SEVERITY_REGRESSION;
        narrowed.severities[rule] = counts ? SEVERITY_REGRESSION : SEVERITY_OFF;
        narrowed.is_pinned[rule] |= only != NULL;
    }
    return narrowed;
}

bool search_compare(Arena *arena, const Search *search, const Snapshot *old, const Snapshot *new,
                    CaseReport *report, Error *error) {
    *report = (CaseReport){0};
    compare_snapshots(arena, old, new, &search->one.policy, search->whole_diffs, report);
    return !report->errors.count || fail(error, "%s", report->errors.items[0]);
}

bool search_judge(Arena *arena, const Search *search, const TimedSide *old, const TimedSide *new,
                  Bisection *result, CaseReport *report, Error *error) {
    if (!search_compare(arena, search, old->snapshot, new->snapshot, report, error)) return false;
    if (!search->one.measure) return true;
    const char *span = arena_format(arena, "from %s to %s", report->old, report->new);
    search_progress(search, result, 0, arena_format(arena, "timing %s", span));
    measure_sides(arena, (TimedSide[]){*old, *new}, &search->one.policy, false, report);
    if (report->timing.result == TIMING_UNCLEAR)
        strings_add_once(
            arena, &result->notes,
            arena_format(arena, "timing was unclear %s: %s", span, report->timing.obstacle));
    return true;
}

bool search_shows(const CaseReport *report, Severity severity) {
    // The verdict has weighed the losses against the clock already, but it lists every improvement.
    if (severity == SEVERITY_IMPROVEMENT && timing_is_clear(&report->timing))
        return report->timing.result == TIMING_FASTER;
    return case_count_findings(report, severity);
}

bool search_shows_too(const Search *search, const CaseReport *sought, const CaseReport *report,
                      Severity severity) {
    bool is_fix = severity == SEVERITY_IMPROVEMENT;
    bool is_measured =
        is_fix ? sought->timing.result == TIMING_FASTER : case_fails_by_timing(sought);
    if (!is_measured || !timing_has_figure(&report->timing))
        return case_shares_finding(sought, report, severity);
    // A change that is barely over the threshold would be lost half of the time if each point had
    // to pass that again. So it is enough to be nearer to the whole change than to none.
    double whole = is_fix ? 1 / sought->timing.ratio : sought->timing.ratio;
    double part = is_fix ? 1 / report->timing.ratio : report->timing.ratio;
    return part * part > whole || part > 1 + search->one.policy.thresholds[RULE_SLOWER] / 100.0;
}

Program program_with_flags(Arena *arena, const Program *program, const Strings *flags) {
    Program copy = *program;
    Strings *jvm_args = &copy.workload.jvm_args;
    jvm_args->capacity = 0; // so that the additions go to a copy
    add_words(arena, jvm_args, "-XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions");
    strings_append(arena, jvm_args, flags);
    return copy;
}

Snapshot *search_capture(Arena *arena, SearchCache *cache, const Program *program, const Jdk *jdk,
                         const Snapshot *earlier, Bisection *result, Error *error) {
    Snapshot *snapshot = search_cache_load(arena, cache, jdk, "");
    if (snapshot) {
        result->reused++;
    } else {
        snapshot = capture_run(arena, program, jdk, earlier, error);
        if (!snapshot) return NULL;
        search_cache_save(arena, cache, jdk, "", snapshot);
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
