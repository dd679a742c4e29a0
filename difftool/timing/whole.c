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
    double working; // the same, without set-up that was chosen along with the rest
    double elapsed; // by the clock
} Run;

static bool is_within(const Site *site, const Map *methods) {
    while (site && !map_get(methods, site->method)) site = site->caller;
    return site;
}

// The percentage of a run that went to the working methods, with their inlined copies: the loop
// that calls one is often compiled with it, in the same method as the set-up.
static double working_share(Arena *arena, const Snapshot *sampled) {
    Map working = working_methods(arena, sampled);
    double share = 0;
    vec_each (place, sampled->heat.places) {
        if (place->kind == PLACE_C2 && map_get(&working, place->name)) share += place->share;
    }
    vec_each (entry, sampled->entries) {
        if (map_get(&working, entry->body->name)) continue;
        double stretch = 0; // a note's site is that of the instructions up to it
        vec_each (note, entry->body->notes) {
            stretch += note->heat;
            if (is_within(note->site, &working)) share += stretch;
            if (note->site) stretch = 0;
        }
    }
    return share;
}

static bool run_once(const TimedSide *side, Run *run, Error *error) {
    Arena arena = {0};
    double start = clock_seconds();
    const Snapshot *sampled =
        heat_capture_once(&arena, side->program, side->jdk, side->snapshot, error);
    if (sampled) {
        // A method that is no longer compiled has no samples, and a ratio needs some.
        *run = (Run){.all = sampled->heat.seconds, .chosen = least_seconds / 100};
        run->elapsed = clock_seconds() - start;
        run->working = working_share(&arena, sampled) / 100 * run->all;
        vec_each (place, sampled->heat.places) {
            if (place->is_gated) run->chosen += place->share / 100 * run->all;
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
    if (new.elapsed > old.elapsed *(1 + threshold_percent / 100.0))
        return timing_unclear(
            all,
            "the new side took longer by the clock and not on a processor, so it may wait more");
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
            sums[i].elapsed += runs[i].elapsed;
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
        // Nor could they explain away that it takes half as long again by the clock.
        bool waits_more = pairs > MIN_PAIRS && sums[NEW].elapsed > 1.5 * sums[OLD].elapsed &&
                          sums[NEW].all < sums[OLD].all * (1 + threshold_percent / 100.0);
        if (estimate_is_due(pairs) &&
            (estimate_is_clear(timing, threshold_percent) || is_drowned || waits_more))
            break;
        if ((clock_seconds() - start) / pairs * (pairs + 1) > budget_seconds) break;
    }
    return timing;
}
