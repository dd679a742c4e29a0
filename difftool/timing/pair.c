// The forks start and warm up wherever the system puts them, as a capture does. Then both move to
// one processor and are let go together, so the scheduler hands it from one to the other every few
// milliseconds. Each runs until it has had its share of steady time.
//
// A side whose one call is longer than that finishes alone. Only its excess over the other side is
// then unpaired, so noise there changes by how much it is slower, and not whether.
#include "difftool/timing/pair.h"

#include "difftool/capture/capture.h"
#include "difftool/os/files.h"
#include "difftool/os/platform.h"
#include "difftool/os/scheduling.h"
#include "difftool/timing/estimate.h"
#include "difftool/timing/fork.h"
#include "difftool/workload/launch.h"

#include <math.h>

// Time for each side. More would not help: forks differ by more than this leaves unknown.
static const double timed_seconds = 0.12;
// A pair that has not settled after this much time on its processor never will.
static const double settling_seconds = 3;

typedef struct {
    Launch launches[SIDES];
    Fork forks[SIDES];
    double seconds_left;
    bool takes_turns;
} Pair;

static double pair_seconds(const Pair *pair) {
    return fork_seconds(&pair->forks[OLD]) + fork_seconds(&pair->forks[NEW]);
}

// These come first, so that the user's own override them. None changes the code.
static void add_timing_flags(Launch *launch) {
    enum { LAST_KNOWN_WITH_G1_EXPANSION = 25 };
    static const Version first_with_processor_count = {{8, 0, 191}, 3};
    Arena *arena = launch->arena;
    // On one processor, a collector's threads would only spin for each other.
    vec_push(arena, launch->flags, "-XX:ParallelGCThreads=1");
    // The first write to a page can cost a hundred times what filling it does, so a fork has to
    // reuse its memory as a long run would. Left to itself the young generation grows for seconds,
    // and G1 moves it to new pages whenever a pause seems long. Steps.java uses it all once.
    add_words(arena, &launch->flags, "-XX:NewSize=32m -XX:MaxNewSize=32m");
    if (jdk_release(launch->jdk) <= LAST_KNOWN_WITH_G1_EXPANSION)
        add_words(arena, &launch->flags,
                  "-XX:+UnlockExperimentalVMOptions -XX:G1ExpandByPercentOfAvailable=0");
    // A program that splits its work by availableProcessors() must not see the move.
    if (version_compare(&launch->jdk->version, &first_with_processor_count) >= 0)
        vec_push(arena, launch->flags,
                 arena_format(arena, "-XX:ActiveProcessorCount=%d", platform_processors()));
}

static bool start(Arena *arena, const TimedSide sides[SIDES], Pair *pair, Error *error) {
    const TimedSide *old = &sides[OLD], *new = &sides[NEW];
    const Jdk *older = jdk_release(old->jdk) <= jdk_release(new->jdk) ? old->jdk : new->jdk;
    bool compiles_main = capture_compiled_main(arena, old->program, old->snapshot) ||
                         capture_compiled_main(arena, new->program, new->snapshot);
    for (int i = 0; i < SIDES; i++) {
        Launch *launch = &pair->launches[i];
        *launch = (Launch){.arena = arena, .program = sides[i].program, .jdk = sides[i].jdk};
        launch->scratch = scratch_make(arena, error);
        if (!launch->scratch ||
            !fork_prepare(launch, sides[i].snapshot, compiles_main, older, error))
            return false;
        add_timing_flags(launch);
        launch_add_compiling_flags(launch);
        Command command;
        if (!file_create(path_join(arena, launch->scratch, "stacks"), "", 0, false, error) ||
            !launch_command(launch, &command, error) ||
            !fork_start(&pair->forks[i], launch, &command, error))
            return false;
    }
    return true;
}

static bool poll_within_budget(Pair *pair, Error *error) {
    if (!forks_poll(pair->forks, SIDES, error)) return false;
    return pair_seconds(pair) <= pair->seconds_left || fail(error, TOO_LONG_TO_REPEAT);
}

static bool warm_up(Pair *pair, Error *error) {
    for (int warm = 0; warm < SIDES;) {
        if (!poll_within_budget(pair, error)) return false;
        warm = 0;
        for (Fork *fork = pair->forks; fork < pair->forks + SIDES; fork++) {
            if (fork->state != FORK_READY) continue;
            if (fork_is_warm(fork)) {
                warm++;
            } else {
                fork_step(fork);
            }
        }
    }
    return true;
}

// Where most of a step is a benchmark's fixtures, only JMH's clock can tell the operations' time.
// The clock must not run on while the other side has the processor, so the two take turns.
static bool is_mostly_fixtures(const Fork *fork) {
    return 2 * fork->fixture_steps > fork->total.steps;
}

static bool may_step(const Pair *pair, const Fork *fork) {
    const Fork *other = &pair->forks[fork == &pair->forks[OLD] ? NEW : OLD];
    if (!pair->takes_turns) return true;
    if (other->state != FORK_READY) return false;
    return fork->steady.steps <= other->steady.steps || cost_reaches(other->steady, timed_seconds);
}

static bool race(Pair *pair, Processor processor, Error *error) {
    Fork *forks = pair->forks;
    for (int i = 0; i < SIDES; i++) {
        if (!process_pin(forks[i].pid, processor))
            return fail(error, "this system does not let jitgate choose a JVM's processor");
        fork_restart_count(&forks[i]);
    }
    pair->takes_turns = is_mostly_fixtures(&forks[OLD]) || is_mostly_fixtures(&forks[NEW]);
    double settling_end = pair_seconds(pair) + settling_seconds;
    for (int finished = 0; finished < SIDES;) {
        int first_steps[SIDES] = {forks[0].first_steady_step, forks[1].first_steady_step};
        if (!poll_within_budget(pair, error)) return false;
        // When one side starts its count again, so does the other: both must cover the same time.
        bool has_restarted = forks[0].first_steady_step != first_steps[0] ||
                             forks[1].first_steady_step != first_steps[1];
        finished = 0;
        for (Fork *fork = forks; fork < forks + SIDES; fork++) {
            if (has_restarted) fork_restart_count(fork);
            fork->is_forgiving = pair_seconds(pair) > settling_end;
            if (fork->state != FORK_READY) continue;
            if (cost_reaches(fork->steady, timed_seconds)) {
                finished++;
            } else if (may_step(pair, fork)) {
                fork_step(fork);
            }
        }
    }
    return true;
}

static double ratio_of(const Pair *pair) {
    const Fork *forks = pair->forks;
    // A neighbour can only add to the clock, so the quickest step is the truest.
    if (pair->takes_turns) return forks[NEW].steady.quickest / forks[OLD].steady.quickest;
    // A thread that wakes late looks like a small fixture, so those are left in.
    bool has_fixtures = false;
    for (int i = 0; i < SIDES; i++) has_fixtures |= 3 * forks[i].plain_steps < forks[i].total.steps;
    double each[SIDES];
    for (int i = 0; i < SIDES; i++) {
        Cost cost = forks[i].steady;
        // A JVM dozes a little on its way to each safepoint, and more on a busy machine.
        double seconds = cost.busy + MAX_OF(cost.asleep - 0.05 * cost.busy, 0);
        if (has_fixtures) seconds *= 1 - cost.fixtures / cost_seconds(cost);
        each[i] = seconds / cost.operations;
    }
    return each[NEW] / each[OLD];
}

static bool conclude(Arena *arena, const TimedSide sides[SIDES], const Pair *pair, Tally *tally,
                     double *ratio, Error *error) {
    // A brief single shot is mostly cold caches and JMH's stub, whatever the benchmark does.
    static const double briefest_seconds = 1e-4;
    const Fork *fork = &pair->forks[NEW];
    double scored_seconds = fork->steady.quickest * fork->steady.operations / fork->steady.steps;
    if (pair->takes_turns && scored_seconds < briefest_seconds)
        return fail(error, "an iteration spends under 0.1 ms in the benchmark; use "
                           "Mode.AverageTime, a larger batchSize or less set-up");
    bool did_work[SIDES];
    for (SideIndex side = OLD; side < SIDES; side++) {
        const Fork *own = &pair->forks[side];
        if (sides[side].program->main_class) tally->first_calls[side] += cost_seconds(own->first);
        Text stacks;
        if (!file_read(arena, path_join(arena, own->launch->scratch, "stacks"), &stacks, error))
            return false;
        did_work[side] = stacks_add(arena, stacks.data, own->first_steady_step, sides[side].program,
                                    sides[side].snapshot, &tally->stacks[side]);
    }
    tally->pairs++;
    tally->busy += fork->steady.busy;
    tally->asleep += fork->steady.asleep;
    tally->has_threads |= fork->threads > 1;
    *ratio = ratio_of(pair);
    // A main that finds its port taken may just return, and is then quick and never seen at work.
    SideIndex quicker = *ratio > 1 ? OLD : NEW;
    bool had_shorter_start = pair->forks[quicker].first.busy < pair->forks[!quicker].first.busy / 2;
    if (did_work[!quicker] && !did_work[quicker] && had_shorter_start)
        return fail(error, "main skips its work beside a second copy");
    return (isfinite(*ratio) && *ratio > 0) || fail(error, "the work took no measurable time");
}

bool pair_run(const TimedSide sides[SIDES], double budget_seconds, Tally *tally, double *ratio,
              Error *error) {
    Processor processor = processor_claim();
    if (processor.number < 0) return fail(error, "paired timing needs Linux");
    Arena arena = {0};
    Pair *pair = NEW(&arena, Pair);
    pair->seconds_left = budget_seconds - tally->seconds;
    bool succeeded = start(&arena, sides, pair, error) && warm_up(pair, error) &&
                     race(pair, processor, error) &&
                     conclude(&arena, sides, pair, tally, ratio, error);
    tally->seconds += pair_seconds(pair);
    forks_stop(pair->forks, SIDES);
    for (int i = 0; i < SIDES; i++) scratch_remove(pair->launches[i].scratch);
    arena_free(&arena);
    processor_release(processor);
    return succeeded;
}
