// The sides run one after the other, since two builds in one folder would spoil each other's files.
// That is noisier than sharing a processor, and takes more pairs to show the same difference.
//
// Start-up may be most of such a run, so the figure is that of the samples in the chosen methods.
// It alone would mislead, as time passes in and out of a method with what C2 inlines. So it counts
// only where the time of the whole run bears it out.
#include "difftool/timing/whole.h"

#include "difftool/heat/heat.h"
#include "difftool/timing/estimate.h"
#include "difftool/timing/stacks.h"

static const double budget_seconds = 120; // by the clock
// With less than this in the chosen methods, there are too few samples, and many are of warm-up.
static const double least_seconds = 0.05;

// Processor time, without the JIT compilers'.
typedef struct {
    double all, chosen;
    double working; // the part of `chosen` that is not set-up
} Run;

// The loop that calls a working method is often compiled with it inlined.
static bool does_work(const Snapshot *sampled, const Place *place, const Map *working) {
    if (map_get(working, place->name)) return true;
    const Entry *entry = snapshot_entry(sampled, place->name, place->signature);
    if (!entry) return false;
    vec_each (decision, entry->body->decisions) {
        if (decision->kind == DECISION_INLINED && map_get(working, decision->subject)) return true;
    }
    return false;
}

static bool run_once(const TimedSide *side, Run *run, Error *error) {
    Arena arena = {0};
    const Snapshot *sampled =
        heat_capture_once(&arena, side->program, side->jdk, side->snapshot, error);
    if (sampled) {
        // A method that is no longer compiled has no samples, and a ratio needs some.
        *run = (Run){.all = sampled->heat.seconds, .chosen = least_seconds / 100};
        Map working = working_methods(&arena, sampled);
        vec_each (place, sampled->heat.places) {
            if (!place->is_gated) continue;
            double seconds = place->share / 100 * run->all;
            run->chosen += seconds;
            if (does_work(sampled, place, &working)) run->working += seconds;
        }
    }
    arena_free(&arena);
    return sampled;
}

static Timing judge(Arena *arena, Timing chosen, Timing all, const Run sums[SIDES],
                    int threshold_percent) {
    Run old = sums[OLD], new = sums[NEW];
    bool is_borne_out = new.all - old.all > (new.chosen - old.chosen) / 2;
    if (chosen.result == TIMING_SLOWER && is_borne_out) return chosen;
    if (all.result == TIMING_SLOWER) return all;
    if (chosen.result == TIMING_SLOWER)
        return timing_unclear(all, "time moved into the chosen methods from elsewhere in the run");
    if (chosen.result == TIMING_UNCLEAR) return chosen;
    if (all.result == TIMING_UNCLEAR) return all;
    // What the chosen methods call is not among their samples, so the whole run has to vouch.
    return estimate_for_share(arena, all, new.working / new.all, threshold_percent);
}

Timing timing_of_whole_runs(Arena *arena, const TimedSide sides[SIDES], int threshold_percent) {
    double start = clock_seconds(), chosen[MAX_PAIRS], all[MAX_PAIRS];
    Run sums[SIDES] = {0};
    Timing timing = {0};
    for (int pairs = 1; pairs <= MAX_PAIRS; pairs++) {
        Run runs[SIDES];
        for (int turn = 0; turn < SIDES; turn++) {
            int i = (pairs + turn) % SIDES; // the order alternates, to cancel a drift
            Error error;
            if (!run_once(&sides[i], &runs[i], &error))
                return timing_unclear(timing, error_clause(arena, &error));
            if (pairs == 1 && clock_seconds() - start > budget_seconds * (turn + 1) / 4)
                return timing_unclear(timing, TOO_LONG_TO_REPEAT);
            sums[i].working += runs[i].working;
            sums[i].all += runs[i].all;
            sums[i].chosen += runs[i].chosen;
        }
        chosen[pairs - 1] = runs[NEW].chosen / runs[OLD].chosen;
        all[pairs - 1] = runs[NEW].all / runs[OLD].all;
        double most = MAX_OF(sums[OLD].chosen, sums[NEW].chosen) / pairs;
        if (most < least_seconds)
            return timing_unclear((Timing){0}, "one run has too little time in the chosen methods "
                                               "to sample; call them for half a second or more");

        Timing of_chosen = estimate_timing(chosen, pairs, threshold_percent);
        timing = judge(arena, of_chosen, estimate_timing(all, pairs, threshold_percent), sums,
                       threshold_percent);
        // No more pairs could make it slower, or make such a small share vouch for the code.
        bool is_drowned = estimate_is_harmless(of_chosen) &&
                          sums[NEW].working < LEAST_CHOSEN_SHARE * sums[NEW].all;
        if (estimate_is_due(pairs) && (estimate_is_clear(timing, threshold_percent) || is_drowned))
            break;
        if ((clock_seconds() - start) / pairs * (pairs + 1) > budget_seconds) break;
    }
    return timing;
}
