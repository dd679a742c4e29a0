// Records each case twice, to notice code that is not the same from run to run. A baseline is
// rewritten only if the code differs (refresh.h).
#include "difftool/gate/gate.h"

#include "difftool/compare/compare.h"
#include "difftool/config/neighbours.h"
#include "difftool/gate/refresh.h"
#include "difftool/os/files.h"
#include "difftool/store/baselines.h"

typedef struct {
    Baselines baselines;
    Recording *results; // one for each task
    Neighbours neighbours;
    Cache *cache;
    const char *header; // or NULL
} Recorder;

static bool is_recordable(Arena *arena, const Snapshot *snapshot, Error *error) {
    vec_each (gap, snapshot->gaps) {
        if (gap->named)
            return fail(error, "%s did not reach C2, so there is nothing to record: %s. %s",
                        gap->name, gap->reason, gap_fix(gap));
    }
    if (snapshot_chosen(arena, snapshot).count) return true;
    return fail(error, "no method reached C2, so there is nothing to record. Call the code some "
                       "20,000 times.");
}

// Whatever would fail the gate from one run of the same code to the next is excused in the
// baseline.
static void mark_unsteady(Arena *arena, Snapshot *baseline, const Snapshot *second,
                          Strings *notes) {
    CaseReport report = {0};
    Policy policy = policy_default();
    // Later checks are of edited programs, where chance is no excuse unless it is marked here.
    Snapshot edited = *second;
    edited.program = NULL;
    compare_snapshots(arena, baseline, &edited, &policy, false, &report);
    vec_each (entry, baseline->entries) {
        const MethodReport *method = case_find_method(&report, body_full_name(arena, entry->body));
        if (method && method->status == STATUS_CHANGED)
            strings_add_once(arena, notes,
                             arena_format(arena,
                                          "%s is unsteady: its code differed between two runs",
                                          entry->body->name));
        for (int i = 0; method && i < method->findings.count; i++) {
            const Finding *finding = &method->findings.items[i];
            if (finding->severity != SEVERITY_REGRESSION || finding->rule == RULE_UNSTABLE)
                continue;
            strings_add_once(arena, &entry->unsteady, finding_key(arena, finding));
            strings_add_once(arena, notes,
                             arena_format(arena,
                                          "%s is unsteady: from one run to the next, %s; `check` "
                                          "will report that as unstable",
                                          entry->body->name, finding->message));
        }
    }
}

// Configs in one folder may share a case, or have it for different collectors. But if they give one
// name to different things, each `record` would replace the other's baseline.
static bool check_is_own(Arena *arena, const Recorder *recorder, const Task *task,
                         const Snapshot *existing, Error *error) {
    vec_each (config, recorder->neighbours.configs) {
        const Case *theirs = config_owner(config, task->one.name);
        if (!theirs || theirs->is_canary) continue;
        Strings keys = config_changed_keys(arena, task->whole, theirs);
        vec_each (key, keys) {
            // These only choose among benchmarks, whose names have their parameters.
            if (is_one_of(*key, "include exclude params only")) continue;
            if (same(*key, "jvm_args") &&
                !strings_equal(&existing->jvm_args, &theirs->workload.jvm_args))
                continue;
            return fail(
                error,
                "%s:%d has a case of this name too, with a different `%s`, and the two would share "
                "%s. Rename one of them.",
                config->path, theirs->line, *key, existing->origin);
        }
    }
    return true;
}

static bool record_program(Arena *arena, const Recorder *recorder, const Task *task,
                           const Program *program, Recording *result, Error *error) {
    Snapshot *earlier =
        baseline_nearest(arena, &recorder->baselines, jdk_release(task->jdk), task->one.name);
    // A baseline has the blackholes that JMH chooses today, whatever an older one had.
    if (earlier) earlier->blackhole = BLACKHOLE_COMPILER;
    Subject subject = {program, task->jdk, earlier};
    Capture capture = cache_capture(arena, recorder->cache, &subject, error);
    const Snapshot *first = subject.earlier = capture.snapshot;
    if (!first || !is_recordable(arena, first, error)) return false;
    Capture repeat = cache_repeat(arena, recorder->cache, &subject, &capture, error);
    const Snapshot *second = repeat.snapshot;
    if (!second) return false;
    result->reused = repeat.is_reused;
    // A check is guided as the second run was, and does not have to find its way.
    capture.snapshot->seconds = second->seconds;
    Snapshot *baseline = baseline_from(arena, first);
    baseline->case_name = task->one.name;
    baseline->header = recorder->header;
    result->notes = snapshot_remarks(arena, first);
    mark_unsteady(arena, baseline, second, &result->notes);

    const Snapshot *existing =
        baseline_load(arena, &recorder->baselines, &baseline->profile, task->one.name);
    bool unchanged = existing && baseline_refresh(arena, existing, baseline,
                                                  baseline_from(arena, second), &task->one.policy);
    if (!unchanged && existing && !check_is_own(arena, recorder, task, existing, error))
        return false;
    if (!unchanged && !baseline_save(recorder->baselines.root, baseline, error)) return false;
    const char *file =
        unchanged ? existing->origin
                  : path_join(arena, recorder->baselines.root,
                              baseline_path_for(arena, &baseline->profile, task->one.name));
    vec_push(arena, *(unchanged ? &result->unchanged : &result->written),
             baseline_title(arena, file, task->one.name));
    return true;
}

static void copy_strings(Arena *arena, Strings *into, const Strings *texts, const char *title) {
    vec_each (text, *texts)
        vec_push(arena, *into,
                 title ? arena_format(arena, "%s: %s", title, *text) : arena_string(arena, *text));
}

static TaskOutcome record_task(Arena *arena, const Task *task, int index, void *context) {
    const Recorder *recorder = context;
    Recording *kept = &recorder->results[index], result = {0};
    kept->skipped = task->skipped != NULL;
    if (task->skipped) return (TaskOutcome){arena_format(arena, "skipped, %s", task->skipped)};
    if (task->one.is_canary) return (TaskOutcome){"a canary needs no baseline"};
    // Snapshots are large, so only the few strings of the result outlive the task.
    Arena scratch = {0};
    Error error;
    Program *program = task->error ? NULL
                                   : cache_prepare(&scratch, recorder->cache, &task->one.workload,
                                                   task->jdk, &error);
    if (!program || !record_program(&scratch, recorder, task, program, &result, &error))
        vec_push(&scratch, result.errors, task->error ? task->error : error.message);
    program_release(program);
    copy_strings(arena, &kept->written, &result.written, NULL);
    copy_strings(arena, &kept->unchanged, &result.unchanged, NULL);
    copy_strings(arena, &kept->notes, &result.notes, task_title(&scratch, task));
    copy_strings(arena, &kept->errors, &result.errors, task_title(&scratch, task));
    arena_free(&scratch);
    kept->reused = result.reused;
    if (kept->errors.count) return (TaskOutcome){"failed"};
    return (TaskOutcome){kept->written.count ? "recorded" : "unchanged", kept->reused};
}

// Removes the baselines that are no case's, in this config or in another beside it.
static void prune(Arena *arena, const Plan *plan, const Config *config, const Recorder *recorder,
                  Recording *recording) {
    Map planned = {0};
    vec_each (task, plan->tasks) {
        if (!task->one.is_canary) map_put(arena, &planned, task->one.name, &planned);
    }
    Strings names = baselines_cases(arena, &recorder->baselines), orphans = {0};
    vec_each (name, names) {
        // Benchmarks that were skipped were not listed, and stand under their case's name.
        const Case *whole = config_owner(config, *name);
        if (map_get(&planned, *name) || (whole && map_get(&planned, whole->name))) continue;
        if (!neighbours_own(&recorder->neighbours, *name)) vec_push(arena, orphans, *name);
    }
    Error error;
    const char *doubt = recorder->neighbours.unreadable;
    if (orphans.count && doubt) {
        vec_push(arena, recording->notes,
                 arena_format(arena,
                              "the baselines of %d other case%s were kept, since they may be those "
                              "of a config that "
                              "cannot be read (%s)",
                              orphans.count, plural(orphans.count), doubt));
    } else if (!baselines_remove(arena, config->root, &orphans, &recording->removed, &error)) {
        vec_push(arena, recording->errors, arena_string(arena, error.message));
    }
}

// For the files that this run does not write for a case.
static void add_headers(Arena *arena, const Config *config, Recording *recording) {
    Error error;
    const char *header = config->baseline_header;
    if (header && !baselines_add_header(arena, config->root, header, &error))
        strings_add_once(arena, &recording->errors, arena_string(arena, error.message));
}

void gate_record(Arena *arena, const Plan *plan, const Config *config, bool should_prune,
                 Recording *recording) {
    Recorder recorder = {{config->root},
                         NEW_ARRAY(arena, Recording, plan->tasks.count),
                         config_neighbours(arena, config),
                         plan->cache};
    recorder.header = config->baseline_header;
    *recording = (Recording){0};
    baselines_sweep(config->root);
    add_headers(arena, config, recording);
    plan_run(arena, plan, record_task, &recorder);
    for (const Recording *result = recorder.results; result < recorder.results + plan->tasks.count;
         result++) {
        strings_append(arena, &recording->written, &result->written);
        strings_append(arena, &recording->unchanged, &result->unchanged);
        strings_append(arena, &recording->notes, &result->notes);
        strings_append(arena, &recording->errors, &result->errors);
        recording->skipped += result->skipped;
        recording->reused += result->reused;
    }
    // A renamed case that failed to record must not cost the baseline under its old name.
    if (should_prune && !recording->errors.count) prune(arena, plan, config, &recorder, recording);
    // Pruning writes a shared file anew.
    if (recording->removed.count) add_headers(arena, config, recording);
}
