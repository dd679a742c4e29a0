// A source file is run once, as it is: its main method is its warm-up. A benchmark or a command
// may call a method too seldom for C2, and is then run again with that method's thresholds lowered.
#include "difftool/capture/launch.h"

#include "difftool/model/pattern.h"
#include "difftool/os/files.h"
#include "difftool/text/suggest.h"
#include "normalizer/names.h"

// Each run can reach one package deeper below a slow benchmark.
enum { MAX_RUNS = 6 };

static Snapshot *run_once(Launch *launch, LaunchFunction *run, void *context, Error *error) {
    launch->flags = (Strings){0};
    launch->scratch = scratch_make(launch->arena, error);
    Snapshot *snapshot = launch->scratch && run(launch, context, error)
                             ? launch_collect(launch->arena, launch, error)
                             : NULL;
    scratch_remove(launch->scratch);
    return snapshot;
}

// A benchmark is meant to be called again and again, so an OSR body does not stand for it.
static bool has_standard_body(const Snapshot *snapshot, const char *pattern) {
    vec_each (entry, snapshot->entries) {
        if (entry->chosen && !entry->body->osr &&
            pattern_matches(pattern, entry->body->name, entry->body->signature))
            return true;
    }
    return false;
}

static bool is_refused(const Snapshot *snapshot, const char *pattern) {
    vec_each (gap, snapshot->gaps) {
        if (gap->refused && !ends_with(pattern, "*") &&
            pattern_matches(pattern, gap->name, gap->signature))
            return true;
    }
    return false;
}

static bool is_trivial(const Launch *launch, const char *pattern) {
    vec_each (name, launch->trivial) {
        if (pattern_matches(pattern, *name, "")) return true;
    }
    return false;
}

// The next three each arrange for the next run to do more, and return false if it does so already.

static bool await(Launch *launch, const char *pattern) {
    if (strings_contain(&launch->awaited, pattern)) return false;
    vec_push(launch->arena, launch->awaited, pattern);
    return true;
}

static bool lower(Launch *launch, const char *pattern) {
    if (launch_lowers(launch, pattern)) return false;
    vec_push(launch->arena, launch->lowered, pattern);
    return true;
}

// Many suites have a benchmark that is empty or returns a field, to measure JMH itself.
static bool switch_c1_off(Launch *launch) {
    bool was_on = !launch->is_untiered;
    launch->is_untiered = true;
    return was_on;
}

// The patterns of a JMH case are shared by its benchmarks, and the earlier run shows which apply.
static bool is_expected(const Launch *launch, const char *pattern) {
    const Workload *workload = &launch->program->workload;
    return !workload->kind->is_benchmark || !launch->earlier || workload->methods.count < 2 ||
           snapshot_has_chosen(launch->earlier, pattern);
}

static bool pursue_pattern(Launch *launch, const Snapshot *snapshot, const char *pattern) {
    bool is_compiled = launch->program->workload.kind->is_benchmark
                           ? has_standard_body(snapshot, pattern)
                           : snapshot_has_chosen(snapshot, pattern);
    if (is_compiled || is_refused(snapshot, pattern) || !is_expected(launch, pattern)) return false;
    if (launch->follows_calls && is_trivial(launch, pattern)) return switch_c1_off(launch);
    return lower(launch, pattern);
}

static const char *package_pattern(Arena *arena, const char *method) {
    const char *class_name = name_without_package(method);
    if (class_name == method) return arena_format(arena, "%s::*", name_class_part(arena, method));
    return arena_format(arena, "%.*s*", (int)(class_name - method), method);
}

// What a slow benchmark calls is called as seldom as the benchmark is. Its whole package is
// lowered, since each run would otherwise show only one more call of a chain.
static bool pursue_callee(Launch *launch, const Gap *gap) {
    if (gap->named || gap->refused || strings_contain(&launch->trivial, gap->name)) return false;
    if (snapshot_has_chosen(launch->earlier, gap->name))
        return await(launch, gap->name) || lower(launch, gap->name);
    bool is_slow = false;
    vec_each (root, launch->roots) is_slow |= launch_lowers(launch, *root);
    return is_slow && !launch_lowers(launch, gap->name) &&
           lower(launch, package_pattern(launch->arena, gap->name));
}

static const Strings *patterns_of(const Launch *launch) {
    return launch->follows_calls ? &launch->roots : &launch->program->workload.methods;
}

// Returns whether another run could compile more of what was asked for.
static bool plan_another_run(Launch *launch, const Snapshot *snapshot) {
    bool again = false;
    vec_each (pattern, *patterns_of(launch)) again |= pursue_pattern(launch, snapshot, *pattern);
    if (again || !launch->follows_calls) return again;
    vec_each (gap, snapshot->gaps) again |= pursue_callee(launch, gap);
    return again;
}

static void plan_first_run(Launch *launch) {
    const Workload *workload = &launch->program->workload;
    if (workload->kind->warms_up_itself) return;
    launch->follows_calls = workload->kind->is_benchmark && !workload->methods.count;
    if (launch->earlier) strings_append(launch->arena, &launch->lowered, &launch->earlier->lowered);
    vec_each (pattern, workload->methods) {
        if (is_expected(launch, *pattern)) await(launch, *pattern);
    }
}

static bool report_unknown_pattern(Arena *arena, const Program *program, const Snapshot *snapshot,
                                   const char *pattern, Error *error) {
    if (!program->classes.count)
        return fail(
            error,
            "the pattern '%s' matches no method that the workload ran often enough to compile. %s",
            pattern, suggest_method(arena, pattern, &snapshot->warm));
    Strings names = {0};
    vec_each (class_file, program->classes) {
        vec_each (method, class_file->methods) vec_push(arena, names, method->name);
    }
    return fail(error, "%s: the pattern '%s' matches no method. %s",
                path_join(arena, program->workload.root, program->workload.path), pattern,
                suggest_method(arena, pattern, &names));
}

// A benchmark needs only one of its case's patterns to match.
static bool check_patterns(const Launch *launch, const Snapshot *snapshot, Error *error) {
    const Program *program = launch->program;
    if (program->workload.kind->is_benchmark && (snapshot->entries.count || snapshot->gaps.count))
        return true;
    vec_each (pattern, *patterns_of(launch)) {
        if (!snapshot_knows(snapshot, *pattern))
            return report_unknown_pattern(launch->arena, program, snapshot, *pattern, error);
    }
    return true;
}

Snapshot *capture_through(Arena *arena, const Program *program, const Jdk *jdk,
                          const Snapshot *earlier, LaunchFunction *run, void *context,
                          Error *error) {
    Launch launch = {.arena = arena, .program = program, .jdk = jdk, .earlier = earlier};
    plan_first_run(&launch);
    Snapshot *snapshot = run_once(&launch, run, context, error);
    for (int runs = 1; snapshot && !program->workload.kind->warms_up_itself && runs < MAX_RUNS &&
                       plan_another_run(&launch, snapshot);
         runs++)
        snapshot = run_once(&launch, run, context, error);
    if (!snapshot || !check_patterns(&launch, snapshot, error)) return NULL;
    if (launch.is_untiered)
        vec_push(arena, snapshot->remarks,
                 "tiered compilation was switched off, since HotSpot leaves a benchmark this "
                 "trivial to C1");
    snapshot->origin =
        arena_format(arena, "this run on JDK %s", version_name(arena, &jdk->version));
    sources_attach(arena, program, snapshot);
    return snapshot;
}

static bool run_plainly(Launch *launch, void *context, Error *error) {
    (void)context;
    return launch_run(launch, error);
}

Snapshot *capture_run(Arena *arena, const Program *program, const Jdk *jdk, const Snapshot *earlier,
                      Error *error) {
    return capture_through(arena, program, jdk, earlier, run_plainly, NULL, error);
}

Snapshot *capture_once(Arena *arena, const Workload *workload, const Jdk *jdk,
                       const Snapshot *earlier, Error *error) {
    Program *program = program_prepare(arena, workload, jdk, error);
    Snapshot *snapshot = program ? capture_run(arena, program, jdk, earlier, error) : NULL;
    program_release(program);
    return snapshot;
}
