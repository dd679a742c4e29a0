#include "difftool/gate/sides.h"

#include "difftool/gate/classes.h"
#include "difftool/gate/measure.h"
#include "difftool/match/methods.h"
#include "difftool/os/files.h"

void judge_add_caveat(Judge *judge, CaveatKind kind, const char *message) {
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
        judge_add_caveat(judge, CAVEAT_DROPPED,
                         arena_format(arena, "%s has baselines for it, but none that can judge %s",
                                      judge->base->spec, profile_name(arena, profile)));
    if (found == BASELINE_FOUND &&
        !baseline_exists(arena, &judge->work_tree, judge->task->one.name))
        judge_add_caveat(
            judge, CAVEAT_WEAKENED,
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
    if (!classes_have_own_source(arena, judge->base, own, error)) return false;
    Workload workload = *own;
    if (judge->former.has_other_parameters) {
        judge->does_other_work = !take_values(arena, &workload, &new->parameters) ||
                                 !capture_once(arena, &workload, judge->task->jdk, NULL, error);
        if (judge->does_other_work) workload = *own;
    }
    judge->old_program =
        cache_prepare(arena, judge->trial.cache, &workload, judge->task->jdk, error);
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

bool sides_capture(Judge *judge) {
    return judge->base->options->against ? capture_beside_commit(judge)
                                         : capture_beside_baseline(judge);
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
// unclear.
bool sides_run_commit(Judge *judge, Trial *trial, CaseReport *report) {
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
    if (!trial_capture_old(arena, trial, &error)) {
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
