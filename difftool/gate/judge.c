#include "difftool/gate/judge.h"

#include "difftool/gate/classes.h"
#include "difftool/gate/measure.h"
#include "difftool/gate/settings.h"
#include "difftool/gate/trial.h"
#include "difftool/match/methods.h"
#include "difftool/os/files.h"
#include "difftool/verdict/verdict.h"

typedef struct {
    Arena *arena;
    const Base *base;
    const Task *task;
    Former former;
    Baselines work_tree;
    Program *old_program; // the commit's, once it is needed
    bool does_other_work; // than the task, so that their times cannot be compared
    Trial trial;
    CaseReport *report;
    Caveats caveats;
} Judge;

static void add_caveat(Judge *judge, CaveatKind kind, const char *message) {
    const char *file = path_name(judge->base->options->config->path);
    const Case *one = &judge->task->one;
    vec_push(judge->arena, judge->caveats, (Caveat){kind, one->name, message, file, one->line});
}

static bool is_renamed(const Judge *judge) {
    return !same(judge->former.name, judge->task->one.name);
}

// A rename is a guess from the config, and holds if the two runs have a method in common. If they
// have none, the old case is gone and this one is new.
static bool follow_rename(Judge *judge, const Snapshot *old) {
    Arena *arena = judge->arena;
    // Two methods that are each asked for by name would be paired however unlike they are.
    Snapshot unnamed = *old;
    unnamed.entries.items =
        arena_copy(arena, old->entries.items, (size_t)old->entries.count * sizeof(Entry));
    vec_each (entry, unnamed.entries) entry->named = false;
    MethodPairs pairs = match_methods(arena, &unnamed, judge->trial.new.snapshot);
    vec_each (pair, pairs) {
        if (!pair->old || !pair->new) continue;
        case_add_note(arena, judge->report, "it was compared with the case %s of %s",
                      judge->former.name, judge->base->spec);
        return true;
    }
    vec_push(arena, judge->caveats,
             accounting_case_is_gone(arena, judge->base, judge->former.name));
    judge->former = (Former){judge->task->one.name};
    return false;
}

// The commit's baseline for the run, if it has one.
static BaselineSearch find_in_commit(Judge *judge, Snapshot **baseline, Error *error) {
    Arena *arena = judge->arena;
    const Profile *profile = &judge->trial.new.snapshot->profile;
    BaselineSearch found =
        baseline_find(arena, &judge->base->baselines, profile, judge->former.name, baseline, error);
    if (found == BASELINE_FOUND && is_renamed(judge) && !follow_rename(judge, *baseline)) {
        *baseline = NULL;
        return BASELINE_ABSENT;
    }
    // Another collector or instruction set, and a `record`, would take any case out of the gate.
    if (found == BASELINE_MISMATCHED)
        add_caveat(judge, CAVEAT_DROPPED,
                   arena_format(arena, "%s has baselines for it, but none that can judge %s",
                                judge->base->spec, profile_name(arena, profile)));
    if (found == BASELINE_FOUND &&
        !baseline_exists(arena, &judge->work_tree, judge->task->one.name))
        add_caveat(judge, CAVEAT_WEAKENED,
                   "this change leaves it without a baseline, so the next cannot be compared; run "
                   "`jitgate record`");
    return found;
}

// Returns whether there is something to judge the run by. The trial's old side may still be empty.
static bool choose_baseline(Judge *judge) {
    Arena *arena = judge->arena;
    const Case *one = &judge->task->one;
    const Profile *profile = &judge->trial.new.snapshot->profile;
    CaseReport *report = judge->report;
    const char *spec = judge->base->spec;
    Snapshot *baseline = NULL;
    Error error;
    BaselineSearch found = spec ? find_in_commit(judge, &baseline, &error) : BASELINE_ABSENT;
    if (found == BASELINE_ABSENT || found == BASELINE_MISMATCHED) {
        found = baseline_find(arena, &judge->work_tree, profile, one->name, &baseline, &error);
        if (found == BASELINE_FOUND && spec)
            case_add_note(
                arena, report,
                "%s has no baseline for this case and profile, so the work tree's was used", spec);
    }
    judge->trial.old.snapshot = baseline;
    if (found == BASELINE_ABSENT && one->policy.expectations.count) {
        vec_push(arena, report->notes,
                 "there is no baseline, so only the expectations were checked");
        return true;
    }
    if (found != BASELINE_FOUND) {
        case_add_error(arena, report, &error);
        return false;
    }
    if (baseline->profile.release != profile->release)
        case_add_note(
            arena, report,
            "there is no baseline for JDK %d, so the nearest older one was used, from JDK %d",
            profile->release, baseline->profile.release);
    return true;
}

static bool capture_beside_baseline(Judge *judge) {
    Arena *arena = judge->arena;
    const Task *task = judge->task;
    Trial *trial = &judge->trial;
    // Only a benchmark's or a command's warm-up can be guided.
    if (!task->one.workload.kind->warms_up_itself) {
        int release = jdk_release(task->jdk);
        trial->old.snapshot = baseline_nearest(arena, &judge->work_tree, release, task->one.name);
        if (!trial->old.snapshot && judge->base->spec)
            trial->old.snapshot =
                baseline_nearest(arena, &judge->base->baselines, release, judge->former.name);
    }
    Error error;
    if (trial_capture(arena, trial, &error)) return choose_baseline(judge);
    case_add_error(arena, judge->report, &error);
    return false;
}

// The commit's task, or one that says why its benchmarks could not be listed; NULL if it has none.
static const Task *old_task(const Judge *judge) {
    const Task *old = map_get(&judge->base->tasks, judge->former.name);
    const Task *unlisted = map_get(&judge->base->tasks, judge->task->whole->name);
    return !old && unlisted && unlisted->error ? unlisted : old;
}

// "size=10" becomes the "size=20" of `wanted`. Returns false if that has other parameters.
static bool take_values(Arena *arena, Workload *workload, const Strings *wanted) {
    Strings values = {0};
    vec_each (own, workload->parameters) {
        vec_each (value, *wanted) {
            if (strncmp(*own, *value, strcspn(*own, "=") + 1) == 0) vec_push(arena, values, *value);
        }
    }
    if (values.count != wanted->count || values.count != workload->parameters.count) return false;
    workload->parameters = values;
    return true;
}

// Values compile differently and take different times, so a benchmark whose parameters have changed
// is run with the new ones in the commit too, if it can be.
static bool prepare_old_program(Judge *judge, const Task *old, Error *error) {
    Arena *arena = judge->arena;
    if (judge->old_program) return true;
    if (old->error) return fail(error, "%s: %s", judge->base->spec, old->error);
    const Workload *own = &old->one.workload, *new = &judge->task->one.workload;
    Workload workload = *own;
    if (judge->former.has_other_parameters) {
        judge->does_other_work = !take_values(arena, &workload, &new->parameters) ||
                                 !capture_once(arena, &workload, judge->task->jdk, NULL, error);
        if (judge->does_other_work) workload = *own;
    }
    judge->old_program = program_prepare(arena, &workload, judge->task->jdk, error);
    return judge->old_program || fail(error, "%s: %s", judge->base->spec, error->message);
}

static bool capture_beside_commit(Judge *judge) {
    Arena *arena = judge->arena;
    Trial *trial = &judge->trial;
    CaseReport *report = judge->report;
    const char *spec = judge->base->spec;
    const Task *old = old_task(judge);
    Error error;
    if (old) {
        bool is_ready = prepare_old_program(judge, old, &error);
        trial->old = (TrialSide){judge->old_program, judge->task->jdk, spec};
        if (!is_ready || !trial_capture(arena, trial, &error) ||
            !classes_are_apart(arena, judge->base, trial->old.snapshot, trial->new.snapshot,
                               &error)) {
            case_add_error(arena, report, &error);
            return false;
        }
        if (!is_renamed(judge) || follow_rename(judge, trial->old.snapshot)) return true;
        trial->old = (TrialSide){0};
    }
    if (!judge->task->one.policy.expectations.count) {
        report->skipped = true;
        case_add_note(arena, report, "not checked: %s does not have this case", spec);
        return false;
    }
    case_add_note(arena, report,
                  "%s does not have this case, so only the expectations were checked", spec);
    if (trial_capture(arena, trial, &error)) return true;
    case_add_error(arena, report, &error);
    return false;
}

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

// Findings are against the baseline, and the clock compares with the base as it runs today. A loss
// that came with a newer JDK is on both of those sides, so their taking equally long excuses
// nothing.
static void mark_untimed(Arena *arena, const Trial *trial, CaseReport *report) {
    CaseReport timed = {0};
    compare_snapshots(arena, trial->old.snapshot, trial->new.snapshot, trial->policy, false,
                      &timed);
    bool has_any = false;
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            finding->observed.is_untimed =
                !method_has_loss(case_find_method(&timed, method->name), finding);
            has_any |= finding->observed.is_untimed && finding->severity == SEVERITY_REGRESSION;
        }
    }
    if (has_any && !timed.is_same_program)
        case_add_note(arena, report,
                      "the base's program differs from its own baseline here, as on a newer JDK, "
                      "and timing it cannot excuse that part");
}

// The code is still judged by the baselines, so most of what goes wrong here only leaves timing
// unclear. Returns whether the trial's old side is now a run of the commit.
static bool run_commit_for_timing(Judge *judge, Trial *trial, CaseReport *report) {
    Arena *arena = judge->arena;
    const Base *base = judge->base;
    if (!base_can_be_timed(base->options)) {
        case_add_note(arena, report,
                      "not timed, since a baseline cannot be run; use --against REV, or --base REV "
                      "with a `build` in jitgate.yml");
        return false;
    }
    const Task *old = old_task(judge);
    Error error;
    if (!old) {
        const char *absence = arena_format(arena, "%s does not have this case", base->spec);
        measure_give_up(arena, base->build_failure ? base->build_failure : absence, report);
        return false;
    }
    if (!prepare_old_program(judge, old, &error)) {
        measure_give_up(arena, arena_string(arena, error.message), report);
        return false;
    }
    trial->old = (TrialSide){judge->old_program, judge->task->jdk};
    trial->old.snapshot =
        capture_run(arena, trial->old.program, trial->old.jdk, trial->new.snapshot, &error);
    if (!trial->old.snapshot) {
        measure_give_up(arena, arena_format(arena, "%s: %s", base->spec, error.message), report);
        return false;
    }
    // Then the commit's build may even have replaced the work tree's classes.
    if (!classes_are_apart(arena, base, trial->old.snapshot, trial->new.snapshot, &error)) {
        case_add_error(arena, report, &error);
        return false;
    }
    mark_untimed(arena, trial, report);
    return true;
}

static void measure(Judge *judge, Trial trial, CaseReport *report) {
    if (!judge->base->options->against && !run_commit_for_timing(judge, &trial, report)) return;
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
        add_caveat(judge, CAVEAT_DROPPED,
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
    const Snapshot *snapshot =
        is_narrowed ? capture_run(arena, &wider, trial.new.jdk, trial.old.snapshot, &(Error){0})
                    : NULL;
    if (snapshot) trial.new = (TrialSide){&wider, trial.new.jdk, NULL, snapshot};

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
                             .whole_diffs = options->whole_diffs},
                   .report = report};
    const Case *before = judge.former.whole;
    const Strings *methods = &task->one.workload.methods;
    if (before && !strings_equal(&before->workload.methods, methods))
        policy.changed_methods = methods;

    Trial *trial = &judge.trial;
    if (options->against ? capture_beside_commit(&judge) : capture_beside_baseline(&judge)) {
        trial_compare(arena, trial, report);
        const CaseReport *recorded = compare_with_recorded(&judge);
        if (task->one.measure) measure(&judge, *trial, report);
        trial_confirm(arena, trial, recorded, report);

        Caveats stale = classes_find_stale(arena, base, trial->old.snapshot, trial->new.snapshot);
        caveats_merge(arena, &judge.caveats, &stale);
        judge_by_former_settings(&judge, name_dropped_methods(&judge));
    }
    program_release(judge.old_program);
    return judge.caveats;
}
