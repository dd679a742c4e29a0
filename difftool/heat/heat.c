#include "difftool/heat/heat.h"

#include "difftool/heat/attribution.h"
#include "difftool/os/files.h"
#include "difftool/os/platform.h"
#include "difftool/workload/launch.h"
#include "normalizer/names.h"

// Of processor time: some 2,500 samples, which put a share within two points.
static const double steady_seconds = 0.5;
// In one call of main that takes this long, the warm-up hardly counts.
static const double long_run_seconds = 3;

static bool add_agent(const Launch *launch, Strings *flags, Error *error) {
    if (!PLATFORM_CAN_SAMPLE)
        return fail(error, "sampling is not available on macOS, which has no timers for single "
                           "threads. Leave out --measure, or run on Linux.");
    const char *name = launch->jdk->is_arm ? "sampler-aarch64.so" : "sampler-amd64.so";
    const char *agent = shipped_library(launch->arena, name);
    if (!agent)
        return fail(error,
                    "sampling needs jitgate's agent, and ../lib/jitgate/%s is not beside the "
                    "program. Install jitgate with `cmake --install`.",
                    name);
    if (strchr(agent, '='))
        return fail(error, "%s: the JVM loads no agent from a path with '='. Move jitgate.", agent);
    vec_push(launch->arena, *flags,
             arena_format(launch->arena, "-agentpath:%s=%s", agent, launch->scratch));
    return true;
}

// There the harness is kept from the compilers, as capture/jvm_flags.c explains.
static bool interprets_harness(const Program *program, const Jdk *jdk) {
    return program->workload.kind->harness_stubs && jdk_release(jdk) == OLDEST_RELEASE;
}

// A command may run a harness too, but then its methods have the benchmarks inlined.
static bool is_harness(const Launch *launch, const CodeRange *range) {
    if (!launch->program->workload.kind->is_benchmark) return false;
    if (range->signature) return method_is_harness(range->name);
    bool is_interpreter = range->kind == PLACE_INTERPRETER || same(range->name, "I2C/C2I adapters");
    return is_interpreter && interprets_harness(launch->program, launch->jdk);
}

// A run that never became steady, as a command's does not, counts from start to end.
static bool read_hits(Arena *arena, const Launch *launch, Hits *hits, const char **coarse_because,
                      Error *error) {
    Strings logs = launch_logs(launch);
    vec_each (log, logs) {
        const char *samples =
            arena_format(arena, "%s/pid%d" SAMPLES_SUFFIX, launch->scratch, log_process_id(*log));
        Recording recording;
        if (!file_exists(samples)) continue;
        if (!recording_read(arena, samples, *log, &recording, error)) return false;
        vec_each (range, recording.ranges) {
            if (is_harness(launch, range))
                *range = (CodeRange){range->start, range->size, range->since, PLACE_HARNESS};
        }
        hits_add(arena, hits, &recording, (Period){launch->steady_from, launch->steady_until});
        if (recording.coarse_because) *coarse_because = recording.coarse_because;
    }
    return true;
}

// How to run, and what the last run found.
typedef struct {
    Arena arena;
    Hits hits;
    Heat heat;
    const Snapshot *repeats; // if set, the run repeats the work that this capture saw once
} Sampling;

static bool read_sampling(Arena *arena, const Launch *launch, Sampling *sampling, Error *error) {
    const char *coarse_because = NULL;
    sampling->hits = (Hits){0};
    if (!read_hits(&sampling->arena, launch, &sampling->hits, &coarse_because, error)) return false;
    sampling->heat = heat_of_hits(arena, &sampling->hits);
    if (coarse_because) sampling->heat.coarse_because = arena_string(arena, coarse_because);
    return true;
}

static bool is_hot(const Place *place) {
    return place && place->kind == PLACE_C2 && place->share >= HOT_PERCENT;
}

static bool run_sampled(Launch *launch, void *context, Error *error) {
    Sampling *sampling = context;
    launch->is_sampled = true;
    launch->steady_seconds = steady_seconds;
    launch->hot = (Strings){0};
    if (!add_agent(launch, &launch->flags, error)) return false;
    if (sampling->repeats) {
        Period steady = {0};
        if (!timing_repeat(launch, sampling->repeats, steady_seconds, &steady, error)) return false;
        launch->steady_from = steady.from;
        launch->steady_until = steady.until;
    } else if (!launch_run(launch, error)) {
        return false;
    }
    if (!read_sampling(launch->arena, launch, sampling, error)) return false;
    vec_each (place, sampling->heat.places) {
        if (is_hot(place)) vec_push(launch->arena, launch->hot, place->name);
    }
    return true;
}

static const Place *place_of(const Snapshot *snapshot, const Entry *entry) {
    return heat_place_of(&snapshot->heat, entry->body->name, entry->body->signature);
}

static Snapshot *capture_sampled(Arena *arena, const Program *program, const Jdk *jdk,
                                 const Snapshot *earlier, const Snapshot *repeats, Error *error) {
    Sampling sampling = {.repeats = repeats};
    Snapshot *snapshot =
        capture_through(arena, program, jdk, earlier, run_sampled, &sampling, error);
    if (snapshot) {
        snapshot->heat = sampling.heat;
        snapshot_add_hits(arena, snapshot, &sampling.hits);
    }
    arena_free(&sampling.arena);
    if (!snapshot) return NULL;
    if (!snapshot->heat.samples) {
        error_set(error,
                  "%s left no samples. Make it run for a tenth of a second or more, and check "
                  "that the disk has room.",
                  snapshot->origin);
        return NULL;
    }
    if (interprets_harness(program, jdk))
        vec_push(arena, snapshot->remarks,
                 "on JDK 8 the harness is interpreted while it is sampled, so any other "
                 "interpreted code counts as the harness too");
    if (snapshot->heat.coarse_because)
        vec_push(
            arena, snapshot->remarks,
            arena_format(
                arena,
                "there are fewer samples than usual, so as not to interrupt the system calls of %s",
                snapshot->heat.coarse_because));
    if (program->workload.methods.count) return snapshot;
    vec_each (entry, snapshot->entries) {
        const char *name = entry->body->name;
        if (is_hot(place_of(snapshot, entry)) && !name_is_jdk(name) && !name_is_hidden(name))
            entry->chosen = true;
    }
    return snapshot;
}

Snapshot *heat_capture_once(Arena *arena, const Program *program, const Jdk *jdk,
                            const Snapshot *earlier, Error *error) {
    return capture_sampled(arena, program, jdk, earlier, NULL, error);
}

// A program that warms itself up has little time left at full speed when it ends, so its work is
// repeated. That needs a capture of one call, which serves instead if a second call fails.
Snapshot *heat_capture(Arena *arena, const Program *program, const Jdk *jdk,
                       const Snapshot *earlier, Error *error) {
    if (!program->workload.kind->warms_up_itself || !timing_can_repeat(program))
        return capture_sampled(arena, program, jdk, earlier, NULL, error);
    Snapshot *once = NULL;
    if (!earlier) {
        once = capture_sampled(arena, program, jdk, NULL, NULL, error);
        if (!once || once->heat.seconds >= long_run_seconds) return once;
    }
    Error obstacle;
    Snapshot *steady =
        capture_sampled(arena, program, jdk, earlier, once ? once : earlier, &obstacle);
    if (steady) return steady;
    if (!once) once = capture_sampled(arena, program, jdk, earlier, NULL, error);
    if (!once) return NULL;
    vec_push(arena, once->remarks,
             arena_format(arena, "the samples are of one run, warm-up included, since %.*s",
                          (int)strcspn(obstacle.message, "\n"), obstacle.message));
    return once;
}

void heat_choose_hottest(Snapshot *snapshot, bool has_patterns) {
    double most = 0;
    vec_each (entry, snapshot->entries) {
        const Place *place = place_of(snapshot, entry);
        if (place) most = MAX_OF(most, place->share);
    }
    if (most == 0) return;
    // In a flat profile, such as javac's, no method reaches a percent.
    double least = MIN_OF(HOT_PERCENT, most / 2);
    vec_each (entry, snapshot->entries) {
        const Place *place = place_of(snapshot, entry);
        bool stands_out = place && place->share >= least;
        if (!has_patterns) entry->chosen = stands_out;
        if (stands_out && place->hosts) entry->chosen = true;
    }
}
