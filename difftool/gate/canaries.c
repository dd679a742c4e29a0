#include "difftool/gate/canaries.h"

#include "difftool/capture/capture.h"
#include "difftool/compare/compare.h"
#include "difftool/os/files.h"

#include <pthread.h>

extern const char canary_source[]; // corpus/canaries/Canary.java

#define CANARY_FILE "Canary.java"
#define CANARY_METHODS "Canary::add Canary::hash Canary::bits Canary::pair"

// One for each rule that depends on how HotSpot spells a stub, a trap or a tag.
static const struct {
    Rule rule;
    const char *jvm_args;
} canaries[] = {
    {RULE_LOST_VECTORIZATION, "-XX:-UseSuperWord"},
    {RULE_NEW_BOUNDS_CHECK, "-XX:-UseLoopPredicate -XX:-RangeCheckElimination"},
    {RULE_LOST_INLINING, "-XX:FreqInlineSize=10 -XX:MaxInlineSize=10"},
    {RULE_LOST_INTRINSIC, "-XX:DisableIntrinsic=_bitCount_i"},
    {RULE_NEW_ALLOCATION, "-XX:-EliminateAllocations"},
    {RULE_NEW_LOCK, "-XX:-DoEscapeAnalysis"},
};

// Whatever its severity: the question is whether the rule can see.
static bool has_loss(const CaseReport *report, Rule rule) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (finding->rule == rule && !finding->observed.is_improvement) return true;
        }
    }
    return false;
}

static bool find_silent_rules(Arena *arena, const Program *program, const Jdk *jdk, Strings *silent,
                              Error *error) {
    const Snapshot *healthy = capture_run(arena, program, jdk, NULL, error);
    if (!healthy) return false;
    Policy policy = policy_default();
    for (int i = 0; i < COUNT_OF(canaries); i++) {
        Program degraded = *program;
        degraded.workload.jvm_args = strings_split(arena, canaries[i].jvm_args, " ");
        const Snapshot *worse = capture_run(arena, &degraded, jdk, healthy, error);
        if (!worse) return false;
        CaseReport report = {0};
        compare_snapshots(arena, healthy, worse, &policy, false, &report);
        if (!has_loss(&report, canaries[i].rule))
            vec_push(arena, *silent, rule_name(canaries[i].rule));
    }
    return true;
}

static bool run_canaries(Arena *arena, const Jdk *jdk, Strings *silent, Error *error) {
    const char *folder = scratch_make(arena, error);
    if (!folder) return false;
    Workload workload = {.kind = workload_kind_of_key("source"),
                         .root = folder,
                         .path = CANARY_FILE,
                         .methods = strings_split(arena, CANARY_METHODS, " ")};
    const char *path = path_join(arena, folder, CANARY_FILE);
    bool is_written = file_create(path, canary_source, strlen(canary_source), false, error);
    Program *program = is_written ? program_prepare(arena, &workload, jdk, error) : NULL;
    bool has_run = program && find_silent_rules(arena, program, jdk, silent, error);
    program_release(program);
    scratch_remove(folder);
    return has_run;
}

// Why a pass cannot be trusted, or "" if it can.
static const char *doubt_about(Arena *arena, const Jdk *jdk) {
    Strings silent = {0};
    Error error;
    if (!run_canaries(arena, jdk, &silent, &error))
        return arena_format(arena, "its canaries could not be run there (%s)", error.message);
    if (!silent.count) return "";
    return arena_format(arena, "its canaries did not trigger %s there",
                        strings_join(arena, &silent, ", "));
}

// These last as long as the process.
static pthread_mutex_t running = PTHREAD_MUTEX_INITIALIZER;
static Arena kept;
static Map doubts; // by the JDK's folder

static void add_doubt(Arena *arena, int release, const char *doubt, CaseReport *report) {
    strings_add_once(
        arena, &report->errors,
        arena_format(arena,
                     "JDK %d is newer than any that this jitgate knows, and %s, so a "
                     "pass cannot be trusted. Upgrade jitgate, or use JDK %d or older.",
                     release, doubt, NEWEST_KNOWN_RELEASE));
}

void canaries_vouch(Arena *arena, const Jdk *jdk, CaseReport *report) {
    if (jdk_release(jdk) <= NEWEST_KNOWN_RELEASE) return;
    pthread_mutex_lock(&running);
    const char *doubt = map_get(&doubts, jdk->home);
    if (!doubt) {
        Arena scratch = {0};
        char *found = arena_string(&kept, doubt_about(&scratch, jdk));
        map_put(&kept, &doubts, jdk->home, found);
        arena_free(&scratch);
        doubt = found;
    }
    pthread_mutex_unlock(&running);

    if (*doubt) {
        add_doubt(arena, jdk_release(jdk), doubt, report);
        return;
    }
    strings_add_once(arena, &report->notes,
                     arena_format(arena,
                                  "JDK %d is newer than any that this jitgate knows, so its %d "
                                  "canaries were run there, and all triggered",
                                  jdk_release(jdk), COUNT_OF(canaries)));
}

void canaries_vouch_for_input(Arena *arena, const Snapshot *input, CaseReport *report) {
    int release = input->vm->release;
    bool has_changed = false;
    vec_each (method, report->methods) has_changed |= method->status == STATUS_CHANGED;
    if (release <= NEWEST_KNOWN_RELEASE || !has_changed) return;
    Jdk jdk;
    Error absent;
    if (jdk_resolve(arena, arena_format(arena, "%d", release), &jdk, &absent)) {
        canaries_vouch(arena, &jdk, report);
    } else {
        add_doubt(arena, release, "it is not installed here to run the canaries on", report);
    }
}
