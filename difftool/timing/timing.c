#include "difftool/timing/timing.h"

#include "difftool/timing/estimate.h"
#include "difftool/timing/pair.h"

// For the forks of one comparison, on a processor or asleep. By the clock, a busy machine would get
// fewer pairs just where it needs more.
static const double budget_seconds = 60;

static Timing unclear(Timing timing, const char *obstacle) {
    timing.result = TIMING_UNCLEAR;
    timing.obstacle = obstacle;
    return timing;
}

// The share of the new side's time that its chosen methods spend running.
static double chosen_share(const Tally *tally) {
    double awake = tally->busy / (tally->busy + tally->asleep);
    if (tally->stacks.all <= 0) return awake;
    return MIN_OF(tally->stacks.chosen / tally->stacks.all, awake);
}

// An interval under the threshold excuses whatever the code shows, so it has to be about that code.
// If the chosen methods have a third of the time, 4% more for the whole may be 13% more for them.
static Timing check_excuse(Arena *arena, Timing timing, const Tally *tally, int threshold_percent) {
    static const double least_share = 0.2, most_contended = 0.1;
    if (timing.result != TIMING_SAME && timing.result != TIMING_FASTER) return timing;
    if (tally->has_threads || tally->stacks.contended > most_contended * tally->stacks.all)
        return unclear(timing, "several threads run the chosen methods at once, and on one "
                               "processor their contention does not show");
    double share = chosen_share(tally);
    double new_time = share * timing.high, old_time = new_time - (timing.high - 1);
    if (share >= least_share && new_time < old_time * (1 + threshold_percent / 100.0))
        return timing;
    return unclear(timing, arena_format(arena,
                                        "the chosen methods run for only %.0f%% of the time; call "
                                        "them more often, or shorten the set-up and the waits",
                                        100 * share));
}

Timing timing_compare(Arena *arena, const TimedSide *old, const TimedSide *new,
                      int threshold_percent) {
    Timing timing = {0};
    if (!timing_can_repeat(old->program) || !timing_can_repeat(new->program))
        return unclear(timing, "a command cannot be repeated");
    const TimedSide sides[SIDES] = {*old, *new};
    double ratios[MAX_PAIRS];
    Tally tally = {0};
    for (int pairs = 1; pairs <= MAX_PAIRS; pairs++) {
        Error error;
        if (!pair_run(sides, budget_seconds, &tally, &ratios[pairs - 1], &error))
            return unclear(timing, arena_string(arena, error.message));
        timing = estimate_timing(ratios, pairs, threshold_percent);
        timing = check_excuse(arena, timing, &tally, threshold_percent);
        bool is_last = tally.seconds / pairs * (pairs + 1) > budget_seconds;
        if (is_last || (estimate_is_due(pairs) && timing.result != TIMING_UNCLEAR)) break;
    }
    return timing;
}
