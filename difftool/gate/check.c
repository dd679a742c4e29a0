// Judges each task against its baseline, against another commit, or (a canary) against itself.
#include "difftool/gate/gate.h"

#include "difftool/gate/checkout.h"
#include "difftool/gate/measure.h"
#include "difftool/gate/trial.h"
#include "difftool/os/files.h"
#include "difftool/store/baselines.h"

typedef struct {
    const CheckOptions *options;
    Baselines work_tree, base;
    Checkout checkout;
    Map old_cases;             // that commit's cases, by name, if it is run
    const char *build_failure; // why the commit of --base cannot be timed, or NULL
    const Jdk *old_jdk;        // diff --jdk
    CaseReport *reports;
} Checker;

// Returns whether there is something to judge the run by. The trial's old side may still be empty.
static bool choose_baseline(Arena *arena, const Checker *checker, const Task *task, Trial *trial,
                            CaseReport *report) {
    const Profile *profile = &trial->new.snapshot->profile;
    Snapshot *baseline = NULL;
    Error error;
    BaselineSearch found = checker->base.revision ? baseline_find(arena, &checker->base, profile,
                                                                  task->one.name, &baseline, &error)
                                                  : BASELINE_ABSENT;
    if (found == BASELINE_ABSENT || found == BASELINE_MISMATCHED) {
        found =
            baseline_find(arena, &checker->work_tree, profile, task->one.name, &baseline, &error);
        if (found == BASELINE_FOUND && checker->base.revision)
            case_add_note(
                arena, report,
                "%s has no baseline for this case and profile, so the work tree's was used",
                checker->options->base);
    }
    trial->old.snapshot = baseline;
    if (found == BASELINE_ABSENT && task->one.policy.expectations.count) {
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

// The run against the work tree's baseline, which shows what a change has recorded on purpose.
// NULL if that cannot matter, or there is none.
static const CaseReport *compare_with_recorded(Arena *arena, const Checker *checker,
                                               const Task *task, const Trial *trial,
                                               CaseReport *report) {
    if (!checker->base.revision || !case_count_findings(report, SEVERITY_REGRESSION)) return NULL;
    Snapshot *baseline = NULL;
    Error error;
    BaselineSearch found = baseline_find(arena, &checker->work_tree, &trial->new.snapshot->profile,
                                         task->one.name, &baseline, &error);
    if (found == BASELINE_UNREADABLE) case_add_error(arena, report, &error);
    if (found != BASELINE_FOUND) return NULL;
    CaseReport *recorded = NEW(arena, CaseReport);
    compare_snapshots(arena, baseline, trial->new.snapshot, trial->policy, false, recorded);
    return recorded;
}

static bool can_run_base(const CheckOptions *options) {
    return options->base && options->config->build.count;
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

// The code is still judged by the baselines, so whatever goes wrong here only leaves timing
// unclear.
static void measure_against_base(Arena *arena, const Checker *checker, const Task *task,
                                 Trial trial, CaseReport *report) {
    const char *base = checker->options->base;
    if (!can_run_base(checker->options)) {
        case_add_note(arena, report,
                      "not timed, since a baseline cannot be run; use --against REV, or --base REV "
                      "with a `build` in jitgate.yml");
        return;
    }
    const Task *old = map_get(&checker->old_cases, task->one.name);
    const Task *unlisted = map_get(&checker->old_cases, task->whole->name);
    const char *obstacle = unlisted && unlisted->error ? unlisted->error : checker->build_failure;
    if (obstacle || !old) {
        measure_give_up(
            arena, obstacle ? obstacle : arena_format(arena, "%s does not have this case", base),
            report);
        return;
    }
    Error error;
    Program *program = program_prepare(arena, &old->one.workload, task->jdk, &error);
    trial.old = (TrialSide){program, task->jdk};
    if (program)
        trial.old.snapshot = capture_run(arena, program, task->jdk, trial.new.snapshot, &error);
    if (trial.old.snapshot) {
        mark_untimed(arena, &trial, report);
        trial_measure(arena, &trial, report);
    } else {
        measure_give_up(arena, arena_format(arena, "%s: %s", base, error.message), report);
    }
    program_release(program);
}

static void check_with_baseline(Arena *arena, const Checker *checker, const Task *task,
                                Trial *trial, CaseReport *report) {
    Error error;
    // Only a benchmark's or a command's warm-up can be guided.
    if (!task->one.workload.kind->warms_up_itself)
        trial->old.snapshot =
            baseline_nearest(arena, &checker->work_tree, jdk_release(task->jdk), task->one.name);
    if (!trial_capture(arena, trial, &error)) {
        case_add_error(arena, report, &error);
    } else if (choose_baseline(arena, checker, task, trial, report)) {
        trial_compare(arena, trial, report);
        const CaseReport *recorded = compare_with_recorded(arena, checker, task, trial, report);
        if (trial->measure) measure_against_base(arena, checker, task, *trial, report);
        trial_confirm(arena, trial, recorded, report);
    }
}

static void run_with_old(Arena *arena, const Workload *workload, TrialSide old, Trial *trial,
                         CaseReport *report) {
    Error error;
    Program *program = program_prepare(arena, workload, old.jdk, &error);
    trial->old = old;
    trial->old.program = program;
    if (program) {
        trial_run(arena, trial, report);
    } else {
        vec_push(arena, report->errors, arena_format(arena, "%s: %s", old.origin, error.message));
    }
    program_release(program);
}

static void check_against(Arena *arena, const Checker *checker, const Task *task, Trial *trial,
                          CaseReport *report) {
    const Task *old = map_get(&checker->old_cases, task->one.name);
    const Task *failed = map_get(&checker->old_cases, task->whole->name);
    const char *spec = checker->options->against;
    if (failed && failed->error) {
        vec_push(arena, report->errors, arena_format(arena, "%s: %s", spec, failed->error));
    } else if (old) {
        run_with_old(arena, &old->one.workload, (TrialSide){.jdk = task->jdk, .origin = spec},
                     trial, report);
    } else if (task->one.policy.expectations.count) {
        case_add_note(arena, report,
                      "%s does not have this case, so only the expectations were checked", spec);
        trial_run(arena, trial, report);
    } else {
        report->skipped = true;
        case_add_note(arena, report, "not checked: %s does not have this case", spec);
    }
}

static bool has_loss(const CaseReport *report, Rule rule) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (finding->rule == rule && finding->severity <= SEVERITY_WARNING) return true;
        }
    }
    return false;
}

// A canary is run as it is, and again with flags that switch an optimization off.
static void check_canary(Arena *arena, const Task *task, const Program *program,
                         CaseReport *report) {
    const Case *canary = &task->one;
    Program degraded = *program;
    degraded.workload =
        case_with_overrides(arena, canary, &(Overrides){.jvm_args = canary->canary_jvm_args})
            .workload;
    Policy policy = policy_default();
    Trial trial = {{program, task->jdk}, {&degraded, task->jdk}, &policy};
    CaseReport result = {0};
    Error error;
    if (!trial_capture(arena, &trial, &error)) {
        case_add_error(arena, report, &error);
        return;
    }
    trial_compare(arena, &trial, &result);
    report->errors = result.errors;
    report->canary_triggered = has_loss(&result, canary->canary_rule);
    if (!report->canary_triggered)
        vec_push(arena, report->errors,
                 arena_format(arena,
                              "this canary did not trigger %s, so that rule cannot be trusted on "
                              "this JDK. Upgrade jitgate; if the JDK has stopped making the "
                              "optimization, change the canary.",
                              rule_name(canary->canary_rule)));
}

static void judge_task(Arena *arena, const Checker *checker, const Task *task, CaseReport *report) {
    Error error;
    Program *program = program_prepare(arena, &task->one.workload, task->jdk, &error);
    Trial trial = {.new = {program, task->jdk},
                   .policy = &task->one.policy,
                   .whole_diffs = checker->options->whole_diffs,
                   .measure = task->one.measure};
    if (!program) {
        case_add_error(arena, report, &error);
    } else if (checker->old_jdk) {
        const Jdk *old = checker->old_jdk;
        const char *origin = arena_format(arena, "JDK %s", version_name(arena, &old->version));
        trial.new.origin = arena_format(arena, "JDK %s", version_name(arena, &task->jdk->version));
        run_with_old(arena, &task->one.workload, (TrialSide){.jdk = old, .origin = origin}, &trial,
                     report);
    } else if (task->one.is_canary) {
        check_canary(arena, task, program, report);
    } else if (checker->options->against) {
        check_against(arena, checker, task, &trial, report);
    } else {
        check_with_baseline(arena, checker, task, &trial, report);
    }
    program_release(program);
}

static const char *run_task(Arena *arena, const Task *task, int index, void *context) {
    const Checker *checker = context;
    Arena scratch = {0};
    CaseReport report = {.name = task->one.name,
                         .jdk = version_name(&scratch, &task->jdk->version),
                         .skipped = task->skipped != NULL};
    if (task->skipped) case_add_note(&scratch, &report, "skipped: %s", task->skipped);
    if (task->error) vec_push(&scratch, report.errors, task->error);
    if (!task->skipped && !task->error) judge_task(&scratch, checker, task, &report);
    checker->reports[index] = case_report_copy(arena, &report);
    arena_free(&scratch);
    return case_outcome(&checker->reports[index]);
}

static void run_all(Arena *arena, const Plan *plan, Checker *checker, Report *report) {
    checker->reports = NEW_ARRAY(arena, CaseReport, plan->tasks.count);
    plan_run(arena, plan, run_task, checker);
    *report = (Report){.cases = {checker->reports, plan->tasks.count, plan->tasks.count},
                       .shard = plan->shard};
}

static void list_old_cases(Arena *arena, const Plan *plan, Checker *checker) {
    Map listed = {0},
        former_names = checkout_renames(arena, &checker->checkout, checker->options->config);
    vec_each (task, plan->tasks) {
        if (task->skipped || task->error || map_get(&listed, task->whole->name)) continue;
        Case current = *task->whole, *old = NEW(arena, Case);
        map_put(arena, &listed, task->whole->name, old);
        if (map_get(&former_names, current.name))
            current.name = map_get(&former_names, current.name);
        if (!checkout_case(arena, &checker->checkout, &current, old)) continue;
        old->name = task->whole->name;
        old->min_jdk = 0;
        Plan expanded = {0};
        plan_add(arena, &expanded, old, &checker->options->overrides,
                 &(Jdks){.items = arena_copy(arena, task->jdk, sizeof(Jdk)), .count = 1});
        vec_each (one, expanded.tasks) map_put(arena, &checker->old_cases, one->one.name, one);
    }
}

static void note_unused_allowances(Arena *arena, const Plan *plan, const Config *config,
                                   Report *report) {
    vec_each (whole, config->cases) {
        vec_each (allowance, whole->policy.allowances) {
            bool judged = false, used = false;
            for (int i = 0; i < plan->tasks.count; i++) {
                const CaseReport *result = &report->cases.items[i];
                if (plan->tasks.items[i].whole != whole) continue;
                // Without a clear timing, `slower` had no chance to be found.
                bool is_timed = timing_is_clear(&result->timing);
                judged |= !result->skipped && (allowance->rule != RULE_SLOWER || is_timed);
                used |=
                    result->errors.count || ints_contain(&result->allowances_used, allowance->line);
            }
            if (!judged || used) continue;
            vec_push(arena, report->notes,
                     arena_format(arena,
                                  "%s:%d: the allowance for %s in case %s matched no finding "
                                  "in this run; remove it if no other JDK or shard needs it",
                                  config->path, allowance->line, rule_name(allowance->rule),
                                  whole->name));
        }
    }
}

bool gate_check(Arena *arena, const Plan *plan, const CheckOptions *options, Report *report,
                Error *error) {
    const Config *config = options->config;
    if (options->overrides.measure && !options->against && !can_run_base(options))
        return fail(error,
                    "--measure needs two programs to run, and a baseline cannot be run. Use "
                    "--against REV, or --base REV with a `build` in %s.",
                    config->path);
    const char *spec = options->base ? options->base : options->against;
    Revision *revision = spec ? revision_open(arena, config->root, spec, error) : NULL;
    Checker checker = {.options = options,
                       .work_tree = {config->root},
                       .base = {config->root, options->base ? revision : NULL}};
    bool ready = !spec || revision;
    bool runs_commit = options->against && plan->tasks.count;
    vec_each (task, plan->tasks) runs_commit |= task->one.measure && can_run_base(options);
    if (ready && runs_commit) {
        if (plan->progress.on_step)
            plan->progress.on_step(0, plan->tasks.count, arena_format(arena, "building %s", spec));
        ready =
            checkout_open(arena, &checker.checkout, revision, config->root, path_name(config->path),
                          &config->build, false, plan->tasks.items[0].jdk, error);
        if (ready) list_old_cases(arena, plan, &checker);
        if (!ready && options->base) checker.build_failure = arena_string(arena, error->message);
        ready |= options->base != NULL;
    }
    if (ready) {
        run_all(arena, plan, &checker, report);
        note_unused_allowances(arena, plan, config, report);
    }
    checkout_close(&checker.checkout);
    revision_close(revision);
    return ready;
}

void gate_diff_jdks(Arena *arena, const Plan *plan, const Jdk *old, bool whole_diffs,
                    Report *report) {
    run_all(arena, plan,
            &(Checker){.options = &(CheckOptions){.whole_diffs = whole_diffs}, .old_jdk = old},
            report);
}
