#include "difftool/gate/judge.h"

#include "difftool/gate/classes.h"
#include "difftool/gate/measure.h"
#include "difftool/gate/settings.h"
#include "difftool/gate/sides.h"
#include "difftool/verdict/verdict.h"

// The run against the work tree's baseline, which shows what a change has recorded on purpose.
// NULL if that cannot matter, or there is none.
static const CaseReport *compare_with_recorded(const Judge *judge) {
    Arena *arena = judge->arena;
    const Trial *trial = &judge->trial;
    if (!judge->base->options->base || !case_count_findings(judge->report, SEVERITY_REGRESSION))
        return NULL;
    Snapshot *baseline = NULL;
    Error error;
    BaselineSearch found = baseline_find(arena, &judge->work_tree, &trial->new.snapshot->profile,
                                         judge->task->one.name, &baseline, &error);
    if (found == BASELINE_UNREADABLE) case_add_error(arena, judge->report, &error);
    if (found != BASELINE_FOUND) return NULL;
    CaseReport *recorded = NEW(arena, CaseReport);
    compare_snapshots(arena, baseline, trial->new.snapshot, trial->policy, false, recorded);
    return recorded;
}

static void measure(Judge *judge, Trial trial, CaseReport *report) {
    if (!judge->base->options->against && !sides_run_commit(judge, &trial, report)) return;
    if (judge->does_other_work) {
        measure_give_up(judge->arena, "the base cannot run with the same parameters", report);
    } else if (trial.old.program) {
        trial_measure(judge->arena, &trial, report);
    }
}

// A method of the old side that was neither compared nor reported.
static bool is_dropped(const MethodReport *method) {
    if (method->status == STATUS_ADDED || method->findings.count) return false;
    return !method->judged && !method->is_judged_in_caller;
}

// Returns whether there are any.
static bool name_dropped_methods(Judge *judge) {
    if (judge->report->errors.count) return false;
    int named = judge->caveats.count;
    vec_each (method, judge->report->methods) {
        if (!is_dropped(method)) continue;
        judge_add_caveat(judge, CAVEAT_DROPPED,
                         arena_format(judge->arena,
                                      "%s, which is gone, or is no longer chosen or compiled",
                                      method->name));
    }
    return judge->caveats.count > named;
}

// Nothing here can fail the check, so what goes wrong is left unsaid: the caveats have named the
// settings already.
static void judge_by_former_settings(Judge *judge, bool has_dropped_methods) {
    Arena *arena = judge->arena;
    const Case *before = judge->former.whole, *after = &judge->task->one;
    CaseReport *report = judge->report;
    if (!before || report->errors.count) return;
    bool is_narrowed = has_dropped_methods && judge->trial.policy->changed_methods;
    bool was_timed = case_with_overrides(arena, before, &judge->base->options->overrides).measure;
    bool needs_timing =
        was_timed &&
        (!after->measure ||
         after->policy.thresholds[RULE_SLOWER] > before->policy.thresholds[RULE_SLOWER] ||
         after->policy.severities[RULE_SLOWER] > before->policy.severities[RULE_SLOWER]);
    if (!is_narrowed && !needs_timing && !policy_is_loosened(&before->policy, &after->policy))
        return;

    Policy policy = policy_given_up(arena, &before->policy, &after->policy);
    Trial trial = judge->trial;
    trial.policy = &policy;
    trial.whole_diffs = false;
    Program wider = *trial.new.program;
    wider.workload.methods = before->workload.methods;
    Snapshot *snapshot =
        is_narrowed ? capture_run(arena, &wider, trial.new.jdk, trial.old.snapshot, &(Error){0})
                    : NULL;
    if (snapshot) trial.new = (TrialSide){&wider, trial.new.jdk, NULL, snapshot, {snapshot}};

    CaseReport by_base = {.timing = needs_timing ? (Timing){0} : report->timing};
    trial_compare(arena, &trial, &by_base);
    if (needs_timing) measure(judge, trial, &by_base);
    trial_confirm(arena, &trial, NULL, &by_base);
    const char *reason = arena_format(
        arena, "only this change's own settings excuse it; by those of %s it is a regression",
        judge->base->spec);
    verdict_accept_by_own_settings(arena, &by_base, reason, report);
}

Caveats judge_against_base(Arena *arena, const Accounting *accounting, const Task *task,
                           const Program *program, CaseReport *report) {
    const Base *base = accounting->base;
    const CheckOptions *options = base->options;
    Policy policy = task->one.policy;
    Judge judge = {arena,
                   base,
                   task,
                   accounting_former(accounting, task),
                   {options->config->root},
                   .trial = {.new = {program, task->jdk},
                             .policy = &policy,
                             .whole_diffs = options->whole_diffs,
                             .measure = task->one.measure,
                             .cache = base->cache},
                   .report = report};
    const Case *before = judge.former.whole;
    const Strings *methods = &task->one.workload.methods;
    if (before && !strings_equal(&before->workload.methods, methods))
        policy.changed_methods = methods;

    Trial *trial = &judge.trial;
    if (sides_capture(&judge)) {
        trial_compare(arena, trial, report);
        const CaseReport *recorded = compare_with_recorded(&judge);
        if (task->one.measure) measure(&judge, *trial, report);
        trial_confirm(arena, trial, recorded, report);

        Caveats stale =
            classes_find_stale(arena, base, trial->old.snapshot, trial->new.snapshot, report);
        caveats_merge(arena, &judge.caveats, &stale);
        const char *coverage = trial->new.snapshot->coverage;
        if (coverage) judge_add_caveat(&judge, CAVEAT_REWRITTEN, coverage);
        judge_by_former_settings(&judge, name_dropped_methods(&judge));
    }
    program_release(judge.old_program);
    return judge.caveats;
}
