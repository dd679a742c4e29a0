// Warming up. C2 takes a method after some 5,000 calls, which a benchmark over ten million elements
// or a test suite may never make. So after each run this looks at what fell short, and runs again
// with the compile thresholds of only those methods lowered. A kind that warms itself up is run
// once, as it is.
#include "difftool/capture/capture.h"

#include "difftool/capture/steps.h"
#include "difftool/model/pattern.h"
#include "difftool/os/files.h"
#include "difftool/text/suggest.h"
#include "normalizer/names.h"

// Each run can reach one package deeper below a slow benchmark.
enum { MAX_RUNS = 6 };

// These two arrange for the next run to do more, and return false if it does so already.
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

// A case's patterns are shared by all of its benchmarks, and the earlier run shows which apply.
static bool pattern_applies(const Launch *launch, const char *pattern) {
    const Workload *workload = &launch->program->workload;
    bool is_shared = workload->kind->is_benchmark && workload->methods.count > 1;
    return !is_shared || !launch->earlier || snapshot_has_chosen(launch->earlier, pattern);
}

// Returns whether the next run will try harder to compile what the pattern stands for.
static bool retry_pattern(Launch *launch, const Snapshot *snapshot, const char *pattern) {
    if (!pattern_applies(launch, pattern)) return false;
    vec_each (entry, snapshot->entries) {
        const Body *body = entry->body;
        // A benchmark is meant to be called again and again, so an OSR body does not stand for it.
        if (body->osr && launch->program->workload.kind->is_benchmark) continue;
        if (entry->chosen && pattern_matches(pattern, body->name, body->signature)) return false;
    }
    // No threshold helps a method that HotSpot refuses, but a wildcard stands for others too.
    vec_each (gap, snapshot->gaps) {
        if (!gap->refused || ends_with(pattern, "*")) continue;
        if (pattern_matches(pattern, gap->name, gap->signature)) return false;
    }
    // Many suites have a benchmark that is empty or returns a field, to measure the harness itself.
    // HotSpot leaves that to C1 for good, unless there is no C1.
    vec_each (name, launch->trivial) {
        if (!launch->follows_calls || !pattern_matches(pattern, *name, "")) continue;
        bool was_tiered = !launch->is_untiered;
        launch->is_untiered = true;
        return was_tiered;
    }
    return lower(launch, pattern);
}

// The same, for a method that a benchmark calls.
static bool retry_callee(Launch *launch, const Gap *gap) {
    if (gap->named || gap->refused || strings_contain(&launch->trivial, gap->name)) return false;
    // It reached C2 in the earlier run, so first only wait longer.
    if (snapshot_has_chosen(launch->earlier, gap->name))
        return await(launch, gap->name) || lower(launch, gap->name);

    // What a slow benchmark calls is called as seldom as the benchmark is. Its whole package is
    // lowered, since each run would otherwise show only one more call of a chain.
    bool is_slow = false;
    vec_each (root, launch->roots) is_slow |= launch_lowers(launch, *root);
    if (!is_slow || launch_lowers(launch, gap->name)) return false;
    Arena *arena = launch->arena;
    int package_length = (int)(name_without_package(gap->name) - gap->name);
    if (package_length)
        return lower(launch, arena_format(arena, "%.*s*", package_length, gap->name));
    return lower(launch, arena_format(arena, "%s::*", name_class_part(arena, gap->name)));
}

// Returns whether another run could compile more of what was asked for.
static bool plan_another_run(Launch *launch, const Snapshot *snapshot) {
    bool again = false;
    vec_each (pattern, *launch_patterns(launch)) again |= retry_pattern(launch, snapshot, *pattern);
    // Callees are known only from the code of their callers, so those come first.
    if (again || !launch->follows_calls) return again;
    vec_each (gap, snapshot->gaps) again |= retry_callee(launch, gap);
    return again;
}

// A misspelt pattern must not pass for a method that has nothing wrong with it.
static bool check_patterns(const Launch *launch, const Snapshot *snapshot, Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    // A benchmark needs only one of its case's patterns to match.
    if (workload->kind->is_benchmark && snapshot->entries.count + snapshot->gaps.count) return true;
    vec_each (pattern, *launch_patterns(launch)) {
        if (snapshot_knows(snapshot, *pattern)) continue;
        if (!launch->program->classes.count)
            return fail(error,
                        "the pattern '%s' matches no method that the workload ran often enough to "
                        "compile. %s",
                        *pattern, suggest_method(arena, *pattern, &snapshot->warm));
        Strings names = {0};
        vec_each (class_file, launch->program->classes) {
            vec_each (method, class_file->methods) vec_push(arena, names, method->name);
        }
        return fail(error, "%s: the pattern '%s' matches no method. %s",
                    path_join(arena, workload->root, workload->path), *pattern,
                    suggest_method(arena, *pattern, &names));
    }
    return true;
}

Snapshot *capture_code(Arena *arena, const Program *program, const Jdk *jdk,
                       const Snapshot *earlier, LaunchFunction *run, void *context, Error *error) {
    const Workload *workload = &program->workload;
    Launch launch = {.arena = arena, .program = program, .jdk = jdk, .earlier = earlier};
    launch.follows_calls = workload->kind->is_benchmark && !workload->methods.count;
    launch.avoids_compiler_blackholes = earlier && snapshot_lacks_compiler_blackholes(earlier);
    int runs_left = workload->kind->warms_up_itself ? 1 : MAX_RUNS;
    if (earlier && runs_left > 1) strings_append(arena, &launch.lowered, &earlier->lowered);
    vec_each (pattern, workload->methods) {
        if (pattern_applies(&launch, *pattern)) await(&launch, *pattern);
    }

    Snapshot *snapshot = NULL;
    do {
        launch.flags = (Strings){0};
        launch.scratch = scratch_make(arena, error);
        if (!launch.scratch) return NULL;
        snapshot = run(&launch, context, error) ? launch_select(&launch, error) : NULL;
        scratch_remove(launch.scratch);
        if (!snapshot) return NULL;
    } while (--runs_left && plan_another_run(&launch, snapshot));

    if (!check_patterns(&launch, snapshot, error)) return NULL;
    snapshot->is_untiered = launch.is_untiered;
    if (launch.is_untiered)
        vec_push(arena, snapshot->remarks,
                 "tiered compilation was switched off, since HotSpot leaves a benchmark this "
                 "trivial to C1");
    return snapshot;
}

void capture_finish(Arena *arena, const Program *program, const Jdk *jdk, Snapshot *snapshot) {
    snapshot->origin =
        arena_format(arena, "this run on JDK %s", version_name(arena, &jdk->version));
    sources_attach(arena, program, jdk, snapshot);
}

Snapshot *capture_through(Arena *arena, const Program *program, const Jdk *jdk,
                          const Snapshot *earlier, LaunchFunction *run, void *context,
                          Error *error) {
    Snapshot *snapshot = capture_code(arena, program, jdk, earlier, run, context, error);
    if (snapshot) capture_finish(arena, program, jdk, snapshot);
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
