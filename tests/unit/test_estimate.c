#include "tests/unit/test.h"

#include "difftool/timing/estimate.h"

#include <math.h>

enum { THRESHOLD = 15, TRIALS = 2000 };

static double random_normal(Random *random) {
    double u = (random_below(random, 1 << 30) + 0.5) / (1 << 30);
    double v = (random_below(random, 1 << 30) + 0.5) / (1 << 30);
    return sqrt(-2 * log(u)) * cos(2 * M_PI * v);
}

// Stops as timing_compare() does. One pair in ten has a fork that is `outlier` times slower.
static Timing simulate(Random *random, double truth, double deviation, double outlier) {
    double ratios[MAX_PAIRS];
    Timing timing = {0};
    for (int pairs = 1; pairs <= MAX_PAIRS; pairs++) {
        ratios[pairs - 1] = truth * exp(deviation * random_normal(random));
        if (random_below(random, 10) == 0)
            ratios[pairs - 1] *= random_below(random, 2) ? outlier : 1 / outlier;
        timing = estimate_timing(ratios, pairs, THRESHOLD);
        if (estimate_is_due(pairs) && estimate_is_clear(timing, THRESHOLD)) break;
    }
    return timing;
}

static const struct {
    double truth, deviation, outlier;
    TimingResult result; // of at least 97 trials in 100, or TIMING_NONE
} populations[] = {
    {1.0, 0.01, 1, TIMING_SAME},  {1.0, 0.05, 1, TIMING_SAME},   {1.0, 0.02, 1.3, TIMING_SAME},
    {1.05, 0.03, 1, TIMING_SAME}, {1.3, 0.05, 1, TIMING_SLOWER}, {1.3, 0.02, 1.3, TIMING_SLOWER},
    {3.0, 0.3, 1, TIMING_SLOWER}, {0.5, 0.05, 1, TIMING_FASTER}, {1.15, 0.05, 1, TIMING_NONE},
    {1.1, 0.15, 1, TIMING_NONE},
};

TEST_EACH(stopping_early_keeps_the_coverage, COUNT_OF(populations)) {
    Random random = {(uint64_t)row};
    double truth = populations[row].truth;
    int held = 0, results[TIMING_UNCLEAR + 1] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        Timing timing =
            simulate(&random, truth, populations[row].deviation, populations[row].outlier);
        held += timing.low <= truth && truth <= timing.high;
        results[timing.result]++;
    }
    ck_assert_int_ge(held, TRIALS * 90 / 100);
    if (populations[row].result != TIMING_NONE)
        ck_assert_int_ge(results[populations[row].result], TRIALS * 97 / 100);
    if (truth <= 1) ck_assert_int_le(results[TIMING_SLOWER], 1);
    if (truth >= 1.3) ck_assert_int_le(results[TIMING_SAME] + results[TIMING_FASTER], TRIALS / 200);
}

TEST(the_interval_is_students_on_logarithms) {
    // The logarithms have a mean of 0.3 and a deviation of 0.1, and t is 9.925.
    Timing timing = estimate_timing((double[]){exp(0.2), exp(0.3), exp(0.4)}, 3, THRESHOLD);
    ck_assert_double_eq_tol(timing.ratio, 1.3499, 0.0001);
    ck_assert_double_eq_tol(timing.low, 0.7611, 0.0001);
    ck_assert_double_eq_tol(timing.high, 2.3942, 0.0001);
    ck_assert_int_eq(timing.result, TIMING_UNCLEAR);
    ck_assert_ptr_nonnull(timing.obstacle);
}

TEST(one_pair_is_no_figure_and_two_settle_only_a_large_change) {
    Timing timing = estimate_timing((double[]){9}, 1, THRESHOLD);
    ck_assert(timing.result == TIMING_UNCLEAR && timing.ratio <= 0 && timing.obstacle);
    ck_assert_int_eq(estimate_timing((double[]){1, 1}, 2, THRESHOLD).result, TIMING_UNCLEAR);
    ck_assert_int_eq(estimate_timing((double[]){3, 3.01}, 2, THRESHOLD).result, TIMING_SLOWER);
}

TEST(the_threshold_decides) {
    const double ratios[] = {1.24, 1.25, 1.26, 1.25};
    ck_assert_int_eq(estimate_timing(ratios, 4, 15).result, TIMING_SLOWER);
    ck_assert_int_eq(estimate_timing(ratios, 4, 26).result, TIMING_UNCLEAR);
    ck_assert_int_eq(estimate_timing(ratios, 4, 40).result, TIMING_SAME);
}

TEST(a_program_vouches_only_for_methods_that_have_enough_of_its_time) {
    Timing program = {.result = TIMING_SAME, .ratio = 1.02, .low = 1, .high = 1.04};
    ck_assert_int_eq(estimate_for_share(test_arena, program, 1.0 / 3, 15).result, TIMING_SAME);
    Timing drowned = estimate_for_share(test_arena, program, 0.25, 15);
    ck_assert_int_eq(drowned.result, TIMING_UNCLEAR);
    assert_contains(drowned.obstacle, "only 25% of the time");
    // A faster set-up says nothing of them either.
    program = (Timing){.result = TIMING_FASTER, .ratio = 0.5, .low = 0.45, .high = 0.55};
    ck_assert_int_eq(estimate_for_share(test_arena, program, 0.05, 15).result, TIMING_UNCLEAR);
}
