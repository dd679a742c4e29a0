// One pair of forks is one draw of what C2 and the memory layout did, however long it runs. So the
// interval is Student's, on the logarithms of the pairs' ratios.
//
// Looking after every pair and stopping at the first clear interval would favour those that are
// narrow by chance. There are nine looks, and at most one more where the budget ends. Each interval
// is a 99% one, so whichever is reported holds the true ratio at least 90% of the time. A large
// change is clear long before its interval is narrow, so stopping there favours little, and its
// interval is given at 95%.
#include "difftool/timing/estimate.h"

#include "normalizer/base/text.h"

#include <math.h>

// The two-sided points of Student's t, with one degree of freedom fewer than there are pairs.
static const struct {
    int pairs;
    double t99, t95;
} looks[] = {{MIN_PAIRS, 63.657, 12.706}, {3, 9.925, 4.303},  {4, 5.841, 3.182},
             {5, 4.604, 2.776},           {6, 4.032, 2.571},  {8, 3.499, 2.365},
             {11, 3.169, 2.228},          {15, 2.977, 2.145}, {MAX_PAIRS, 2.861, 2.093}};

// Two or three pairs can agree to a thousandth by luck, and share an error that is larger.
static const double least_deviation = 0.01;

bool estimate_is_due(int pairs) {
    for (int i = 0; i < COUNT_OF(looks); i++) {
        if (looks[i].pairs == pairs) return true;
    }
    return false;
}

// Half the time, with an interval that is still wide, is SAME only until the next pair.
bool estimate_is_clear(Timing timing, int threshold_percent) {
    if (timing.result == TIMING_SAME) return 1 / timing.ratio <= 1 + threshold_percent / 100.0;
    return timing.result != TIMING_UNCLEAR;
}

static TimingResult result_of(const Timing *timing, double threshold) {
    if (timing->ratio > 1 + threshold && timing->low > 1 + threshold / 2) return TIMING_SLOWER;
    if (1 / timing->ratio > 1 + threshold && 1 / timing->high > 1 + threshold / 2)
        return TIMING_FASTER;
    return timing->high < 1 + threshold ? TIMING_SAME : TIMING_UNCLEAR;
}

Timing estimate_timing(const double *ratios, int pairs, int threshold_percent) {
    if (pairs < MIN_PAIRS) return timing_unclear((Timing){.pairs = pairs}, TOO_LONG_TO_REPEAT);
    double mean = 0, squares = 0;
    for (int i = 0; i < pairs; i++) mean += log(ratios[i]) / pairs;
    for (int i = 0; i < pairs; i++) squares += pow(log(ratios[i]) - mean, 2);
    double deviation = fmax(sqrt(squares / (pairs - 1)), least_deviation);

    // Between two looks, the earlier one's t errs on the wide side.
    int look = COUNT_OF(looks) - 1;
    while (looks[look].pairs > pairs) look--;
    double error = deviation / sqrt(pairs), margin = looks[look].t99 * error;

    Timing timing = {
        .ratio = exp(mean), .low = exp(mean - margin), .high = exp(mean + margin), .pairs = pairs};
    timing.result = result_of(&timing, threshold_percent / 100.0);
    if (timing.result == TIMING_SLOWER || timing.result == TIMING_FASTER) {
        timing.low = exp(mean - looks[look].t95 * error);
        timing.high = exp(mean + looks[look].t95 * error);
    }
    if (timing.result != TIMING_UNCLEAR) return timing;
    return timing_unclear(timing, "the forks did not agree on which side of the threshold it is");
}

// At worst, all that the program lost was lost in the chosen methods. If they have a third of the
// time, 4% more for the program is 13% more for them.
Timing estimate_for_share(Arena *arena, Timing timing, double share, int threshold_percent) {
    double new_time = share * timing.high, old_time = new_time - (timing.high - 1);
    if (share >= LEAST_CHOSEN_SHARE && new_time < old_time * (1 + threshold_percent / 100.0))
        return timing;
    if (share > 0.5) return timing_unclear(timing, "it is too near the threshold to tell");
    return timing_unclear(
        timing, arena_format(arena,
                             "the chosen methods were seen for only %.0f%% of the time; call "
                             "them more often, or shorten the set-up and the waits",
                             100 * share));
}

Timing timing_unclear(Timing timing, const char *obstacle) {
    timing.result = TIMING_UNCLEAR;
    timing.obstacle = obstacle;
    return timing;
}

const char *error_clause(Arena *arena, const Error *error) {
    const char *start = error->message, *end = strstr(start, ". ");
    return end ? arena_slice(arena, start, end) : arena_string(arena, start);
}
