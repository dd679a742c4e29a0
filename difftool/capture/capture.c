// A source file is run once, as it is: its main method is its warm-up. A benchmark or a command
// may call a method too seldom for C2, and is then run again with that method's thresholds lowered.
#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/store/pattern.h"
#include "difftool/suggest.h"
#include "normalizer/names.h"

enum {
    MAX_RUNS = 6, // each can reach one call deeper below a slow benchmark
    // In JMH iterations without a compilation.
    FIRST_PATIENCE = 2,
    LOWERED_PATIENCE = 16, // covers the ten calls needed, even at one call an iteration
    PROVEN_PATIENCE = 60,  // an earlier run got there unaided, so this machine is only slower
};

typedef struct {
    Launch launch;
    Strings roots; // JMH: the benchmark's own method
    const Snapshot *earlier;
} WarmUp;

static Snapshot *run_once(WarmUp *warm_up, Error *error) {
    Launch *launch = &warm_up->launch;
    launch->scratch = scratch_make(launch->arena, error);
    Snapshot *snapshot = launch->scratch && launch_run(launch, error)
                             ? launch_collect(launch->arena, launch, &warm_up->roots, error)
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

// Arranges for the next run to do more for a method. Returns false if there is nothing more to do.
static bool try_harder(WarmUp *warm_up, const char *pattern) {
    Launch *launch = &warm_up->launch;
    if (strings_contain(&launch->lowered, pattern)) return false;
    bool worth_waiting = launch->program->workload.jmh &&
                         !strings_contain(&launch->awaited, pattern) &&
                         snapshot_has_chosen(warm_up->earlier, pattern);
    strings_add_once(launch->arena, &launch->awaited, pattern);
    if (!worth_waiting) vec_push(launch->arena, launch->lowered, pattern);
    launch->patience = MAX_OF(launch->patience, worth_waiting ? PROVEN_PATIENCE : LOWERED_PATIENCE);
    return true;
}

// A benchmark's method may be inherited, or the benchmark may be a @Group of several methods.
static bool widen_root(WarmUp *warm_up, const Snapshot *snapshot) {
    Arena *arena = warm_up->launch.arena;
    const char *own = jmh_method_of(arena, warm_up->launch.program->workload.benchmark),
               *root = warm_up->roots.items[0];
    if (snapshot_knows(snapshot, root) || ends_with(root, "::*")) return false;
    warm_up->roots.items[0] = same(root, own)
                                  ? arena_format(arena, "*::%s", name_method_part(own))
                                  : arena_format(arena, "%s::*", name_class_part(arena, own));
    warm_up->launch.awaited.count = warm_up->launch.lowered.count = 0;
    return try_harder(warm_up, warm_up->roots.items[0]);
}

// The patterns of a JMH case are shared by its benchmarks, and the earlier run shows which apply.
static bool is_expected(const WarmUp *warm_up, const char *pattern) {
    const Workload *workload = &warm_up->launch.program->workload;
    return !workload->jmh || !warm_up->earlier || workload->methods.count < 2 ||
           snapshot_has_chosen(warm_up->earlier, pattern);
}

// Returns whether another run could compile more of what was asked for.
static bool plan_another_run(WarmUp *warm_up, const Snapshot *snapshot) {
    const Workload *workload = &warm_up->launch.program->workload;
    const Strings *patterns = warm_up->roots.count ? &warm_up->roots : &workload->methods;
    bool again = false;
    warm_up->launch.patience = 0;
    vec_each (pattern, *patterns) {
        bool is_compiled = workload->jmh ? has_standard_body(snapshot, *pattern)
                                         : snapshot_has_chosen(snapshot, *pattern);
        if (!is_compiled && is_expected(warm_up, *pattern)) again |= try_harder(warm_up, *pattern);
    }
    if (again || !warm_up->roots.count) return again;
    // What a slow benchmark calls is called as seldom as the benchmark is.
    bool is_slow = strings_contain(&warm_up->launch.lowered, warm_up->roots.items[0]);
    vec_each (gap, snapshot->gaps) {
        if (!gap->named && !gap->refused &&
            (is_slow || snapshot_has_chosen(warm_up->earlier, gap->name)))
            again |= try_harder(warm_up, gap->name);
    }
    return again || widen_root(warm_up, snapshot);
}

static const char *root_of(Arena *arena, const Workload *workload, const Snapshot *earlier) {
    const char *own = jmh_method_of(arena, workload->benchmark);
    for (int i = 0; earlier && !snapshot_has_chosen(earlier, own) && i < earlier->lowered.count;
         i++) {
        if (strchr(earlier->lowered.items[i], '*')) return earlier->lowered.items[i];
    }
    return own;
}

static void plan_first_run(WarmUp *warm_up) {
    Launch *launch = &warm_up->launch;
    const Workload *workload = &launch->program->workload;
    if (workload->source) return;
    if (workload->jmh && !workload->methods.count)
        vec_push(launch->arena, warm_up->roots, root_of(launch->arena, workload, warm_up->earlier));
    if (warm_up->earlier)
        strings_append(launch->arena, &launch->lowered, &warm_up->earlier->lowered);
    strings_append(launch->arena, &launch->awaited, &warm_up->roots);
    vec_each (pattern, workload->methods) {
        if (is_expected(warm_up, *pattern)) vec_push(launch->arena, launch->awaited, *pattern);
    }
    launch->patience = launch->lowered.count ? LOWERED_PATIENCE : FIRST_PATIENCE;
    vec_each (pattern, launch->awaited) {
        if (snapshot_has_chosen(warm_up->earlier, *pattern) &&
            !strings_contain(&launch->lowered, *pattern))
            launch->patience = PROVEN_PATIENCE;
    }
}

static bool report_unknown_pattern(Arena *arena, const Program *program, const char *pattern,
                                   Error *error) {
    if (!program->workload.source)
        return fail(
            error,
            "the pattern '%s' matches no method that the workload ran often enough to compile. "
            "Check its spelling; `jitgate explain` without --method lists what was compiled.",
            pattern);
    Strings names = {0};
    vec_each (class_file, program->classes) {
        vec_each (method, class_file->methods)
            strings_add_once(arena, &names,
                             strchr(pattern, '.') ? method->name
                                                  : name_without_package(method->name));
    }
    return fail(error, "%s: the pattern '%s' matches no method. %s",
                path_join(arena, program->workload.root, program->workload.source), pattern,
                suggest(arena, pattern, &names));
}

// A benchmark needs only one of its case's patterns to match.
static bool check_patterns(const WarmUp *warm_up, const Snapshot *snapshot, Error *error) {
    const Program *program = warm_up->launch.program;
    const Strings *patterns = warm_up->roots.count ? &warm_up->roots : &program->workload.methods;
    if (program->workload.jmh && (snapshot->entries.count || snapshot->gaps.count)) return true;
    vec_each (pattern, *patterns) {
        if (!snapshot_knows(snapshot, *pattern))
            return report_unknown_pattern(warm_up->launch.arena, program, *pattern, error);
    }
    return true;
}

Snapshot *capture_run(Arena *arena, const Program *program, const Jdk *jdk, const Snapshot *earlier,
                      Error *error) {
    WarmUp warm_up = {.launch = {.arena = arena, .program = program, .jdk = jdk},
                      .earlier = earlier};
    plan_first_run(&warm_up);
    Snapshot *snapshot = run_once(&warm_up, error);
    for (int runs = 1; snapshot && !program->workload.source && runs < MAX_RUNS &&
                       plan_another_run(&warm_up, snapshot);
         runs++)
        snapshot = run_once(&warm_up, error);
    if (!snapshot || !check_patterns(&warm_up, snapshot, error)) return NULL;
    snapshot->origin =
        arena_format(arena, "this run on JDK %s", version_name(arena, &jdk->version));
    sources_attach(arena, program, snapshot);
    return snapshot;
}

Snapshot *capture_once(Arena *arena, const Workload *workload, const Jdk *jdk,
                       const Snapshot *earlier, Error *error) {
    Program *program = program_prepare(arena, workload, jdk, error);
    Snapshot *snapshot = program ? capture_run(arena, program, jdk, earlier, error) : NULL;
    program_release(program);
    return snapshot;
}
