#include "difftool/timing/timing.h"

#include "difftool/os/interrupt.h"
#include "difftool/timing/estimate.h"
#include "difftool/timing/pair.h"
#include "difftool/timing/whole.h"

#include <math.h>

// For the forks of one comparison, on a processor or asleep. By the clock, a busy machine would get
// fewer pairs just where it needs more.
static const double budget_seconds = 60, cheap_seconds = 2;

// The share of the new side's time that its chosen methods spend running.
static double chosen_share(const Tally *tally) {
    double awake = tally->busy / (tally->busy + tally->asleep);
    if (tally->stacks[NEW].all <= 0) return awake;
    return MIN_OF(tally->stacks[NEW].chosen / tally->stacks[NEW].all, awake);
}

// The chosen methods' share of the looks, moved by `sigmas` of its sampling error.
static double share_of(const StackTimes *times, double sigmas) {
    double share = times->chosen / times->all;
    return share + sigmas * sqrt((share * (1 - share) + 1.0 / times->looks) / times->looks);
}

// Why the chosen methods may have got slower although the repeated work has not, or NULL.
static const char *hidden_loss(const Tally *tally, double ratio, int threshold_percent) {
    const StackTimes *old = &tally->stacks[OLD], *new = &tally->stacks[NEW];
    if (tally->has_threads || new->contended > 0.1 * new->all)
        return "several threads run the chosen methods at once, and one processor hides their "
               "contention";

    // Loading the classes of a first lambda or stream takes less than this.
    static const double least_added_seconds = 0.15;
    double added = tally->first_calls[NEW] - tally->first_calls[OLD];
    if (added > least_added_seconds * tally->pairs && added > 0.75 * tally->first_calls[OLD])
        return "the first call of main got slower and later ones did not, as when results are kept "
               "between calls";

    if (old->all <= 0 || new->all <= 0) return NULL;
    if (ratio * share_of(new, -2) > share_of(old, 2) * (1 + threshold_percent / 100.0))
        return "the chosen methods take longer, and a gain in other code makes up for it";
    // A small share rests on so few looks that several times the work need not stand out.
    if (share_of(old, 0) < LEAST_CHOSEN_SHARE && share_of(new, 0) >= LEAST_CHOSEN_SHARE)
        return "the chosen methods had little of the old side's time, so a gain in other code "
               "could hide their loss";
    return NULL;
}

// A result that is not slower excuses whatever the code shows, so it has to be about that code.
static Timing timing_of_pairs(Arena *arena, const TimedSide sides[SIDES], int threshold_percent,
                              Tally *tally) {
    double ratios[MAX_PAIRS];
    Timing timing = {0};
    for (int pairs = 1; pairs <= MAX_PAIRS; pairs++) {
        Error error;
        if (!pair_run(sides, budget_seconds, tally, &ratios[pairs - 1], &error))
            return timing_unclear(timing, error_clause(arena, &error));
        timing = estimate_timing(ratios, pairs, threshold_percent);
        bool is_last = tally->seconds / pairs * (pairs + 1) > budget_seconds;
        // Two pairs give a very wide interval, so a third is run if it is cheap.
        bool is_cheap = pairs == MIN_PAIRS && tally->seconds < cheap_seconds;
        if (!is_last && (is_cheap || !estimate_is_due(pairs))) continue;

        if (estimate_is_harmless(timing)) {
            const char *obstacle = hidden_loss(tally, timing.ratio, threshold_percent);
            tally->may_hide_loss = obstacle;
            if (obstacle) return timing_unclear(timing, obstacle);
            timing = estimate_for_share(arena, timing, chosen_share(tally), threshold_percent);
            is_last |= chosen_share(tally) < LEAST_CHOSEN_SHARE;
        }
        if (is_last || estimate_is_clear(timing, threshold_percent)) break;
    }
    return timing;
}

Timing timing_compare(Arena *arena, const TimedSide *old, const TimedSide *new,
                      int threshold_percent) {
    const TimedSide sides[SIDES] = {*old, *new};
    const WorkloadKind *kind = new->program->workload.kind;
    if (old->program->workload.kind != kind)
        return timing_unclear((Timing){0}, "the two sides are different kinds of workload");
    if (!timing_can_repeat(new->program))
        return timing_of_whole_runs(arena, sides, threshold_percent);

    Tally tally = {0};
    Timing paired = timing_of_pairs(arena, sides, threshold_percent, &tally);
    if (paired.result != TIMING_UNCLEAR || interrupt_pending()) return paired;
    // Whole runs are noisier, so they help only where something other than noise was in the way.
    // A benchmark has no whole run: it goes on until it is stopped.
    bool is_spent = paired.pairs == MAX_PAIRS || tally.seconds > budget_seconds / 2;
    if (is_spent || kind->is_benchmark) return paired;
    Timing whole = timing_of_whole_runs(arena, sides, threshold_percent);
    if (tally.may_hide_loss && whole.result != TIMING_SLOWER) return paired;
    if (whole.result != TIMING_UNCLEAR) return whole;
    if (paired.pairs) return paired;
    return timing_unclear(whole,
                          arena_format(arena, "%s, and %s", paired.obstacle, whole.obstacle));
}
