// Runs the tasks of a check. Each is judged against the base (judge.h), against another JDK or
// class path (upgrade.h), or, if it is a canary, against itself.
#include "difftool/gate/gate.h"

#include "difftool/gate/judge.h"
#include "difftool/gate/trial.h"

typedef struct {
    const Accounting *accounting; // for `check`
    const Upgrade *upgrade;       // for `diff`
    bool whole_diffs;
    Cache *cache;
    CaseReport *reports;
    Caveats *caveats; // of each task
} Checker;

static bool has_loss(const CaseReport *report, Rule rule) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (finding->rule == rule && finding->severity <= SEVERITY_WARNING) return true;
        }
    }
    return false;
}

// A canary is run as it is, and again with flags that switch an optimization off.
static void check_canary(Arena *arena, Cache *cache, const Task *task, const Program *program,
                         CaseReport *report) {
    const Case *canary = &task->one;
    Program degraded = *program;
    degraded.workload =
        case_with_overrides(arena, canary, &(Overrides){.jvm_args = canary->canary_jvm_args})
            .workload;
    Policy policy = policy_default();
    Trial trial = {{program, task->jdk}, {&degraded, task->jdk}, &policy, .cache = cache};
    CaseReport result = {0};
    Error error;
    if (!trial_capture(arena, &trial, &error)) {
        case_add_error(arena, report, &error);
        return;
    }
    trial_compare(arena, &trial, &result);
    report->errors = result.errors;
    report->is_reused = result.is_reused;
    report->canary_triggered = has_loss(&result, canary->canary_rule);
    if (!report->canary_triggered)
        vec_push(arena, report->errors,
                 arena_format(arena,
                              "this canary did not trigger %s, so that rule cannot be trusted on "
                              "this JDK. Upgrade jitgate; if the JDK has stopped making the "
                              "optimization, change the canary.",
                              rule_name(canary->canary_rule)));
}

static Caveats judge_task(Arena *arena, const Checker *checker, const Task *task,
                          CaseReport *report) {
    Caveats caveats = {0};
    Error error;
    Program *program = cache_prepare(arena, checker->cache, &task->one.workload, task->jdk, &error);
    if (!program) {
        case_add_error(arena, report, &error);
    } else if (checker->upgrade) {
        upgrade_judge(arena, checker->upgrade, task, program, checker->whole_diffs, report);
    } else if (task->one.is_canary) {
        check_canary(arena, checker->cache, task, program, report);
    } else {
        caveats = judge_against_base(arena, checker->accounting, task, program, report);
    }
    program_release(program);
    return caveats;
}

static TaskOutcome run_task(Arena *arena, const Task *task, int index, void *context) {
    const Checker *checker = context;
    Arena scratch = {0};
    CaseReport report = {.name = task->one.name,
                         .jdk = version_name(&scratch, &task->jdk->version),
                         .skipped = task->skipped != NULL};
    if (task->skipped) case_add_note(&scratch, &report, "skipped: %s", task->skipped);
    if (task->error) vec_push(&scratch, report.errors, task->error);
    Caveats caveats = {0};
    if (!task->skipped && !task->error) caveats = judge_task(&scratch, checker, task, &report);
    vec_each (caveat, caveats) vec_push(arena, checker->caveats[index], caveat_copy(arena, caveat));
    checker->reports[index] = case_report_copy(arena, &report);
    arena_free(&scratch);
    return (TaskOutcome){case_outcome(&checker->reports[index]), report.is_reused};
}

static void run_all(Arena *arena, const Plan *plan, Checker *checker, Report *report) {
    checker->reports = NEW_ARRAY(arena, CaseReport, plan->tasks.count);
    checker->caveats = NEW_ARRAY(arena, Caveats, plan->tasks.count);
    checker->cache = plan->cache;
    plan_run(arena, plan, run_task, checker);
    *report = (Report){.cases = {checker->reports, plan->tasks.count, plan->tasks.count},
                       .shard = plan->shard};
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
    if (options->overrides.measure && !options->against && !base_can_be_timed(options))
        return fail(error,
                    "--measure needs two programs to run, and a baseline cannot be run. Use "
                    "--against REV, or --base REV with a `build` in %s.",
                    config->path);
    Base base;
    bool is_open = base_open(arena, &base, plan, options, error);
    if (is_open) {
        Accounting accounting = accounting_of(arena, plan, &base);
        Checker checker = {&accounting, .whole_diffs = options->whole_diffs};
        run_all(arena, plan, &checker, report);
        for (int i = 0; i < plan->tasks.count; i++) {
            vec_each (caveat, checker.caveats[i]) vec_push(arena, accounting.caveats, *caveat);
        }
        caveats_merge(arena, &report->caveats, &accounting.caveats);
        note_unused_allowances(arena, plan, config, report);
    }
    base_close(&base);
    return is_open;
}

void gate_diff_upgrade(Arena *arena, const Plan *plan, const Upgrade *upgrade, bool whole_diffs,
                       Report *report) {
    run_all(arena, plan, &(Checker){.upgrade = upgrade, .whole_diffs = whole_diffs}, report);
    upgrade_conclude(arena, upgrade, plan, report);
}
