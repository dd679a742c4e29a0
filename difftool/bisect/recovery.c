// How much of a measured loss each flag wins back. A flag is timed against the bad JDK without it,
// and not against the good JDK, so that a small gain is not lost in the error of a large loss.
//
// With the good JDK's time as 1, the bad one's is `loss`, and with the flag `loss * ratio`. So the
// flag wins back `loss * (1 - ratio)` of `loss - 1`.
#include "difftool/bisect/search.h"

#include "difftool/os/interrupt.h"

#include <assert.h>

enum {
    MAX_TIMED = 24,
    LEAST_SHARE = 5,  // percent
    WHOLE_SHARE = 90, // then combining flags has nothing to add
    LEAST_THRESHOLD = 3,
};

static void measure(Arena *arena, const Search *search, const TimedSide *bad, double loss,
                    const Strings *flags, Bisection *result) {
    if (interrupt_pending()) return;
    const char *title = strings_join(arena, flags, " ");
    search_progress(search, result, 0, arena_format(arena, "timing %s", title));
    Program program = program_with_flags(arena, bad->program, flags);
    // Timing stops once it can tell a change of the threshold from none.
    int quarter_of_loss = (int)(100 * (1 - 1 / loss) / 4);
    int threshold = MAX_OF(MIN_OF(quarter_of_loss, search->one.policy.thresholds[RULE_SLOWER]),
                           LEAST_THRESHOLD);
    Timing timing =
        timing_compare(arena, bad, &(TimedSide){&program, bad->jdk, bad->snapshot}, threshold);
    if (!timing_has_figure(&timing)) {
        vec_push(arena, result->notes,
                 arena_format(arena, "%s could not be timed: %s", title, timing.obstacle));
        return;
    }
    double scale = 100 * loss / (loss - 1);
    Recovery recovery = {*flags, scale * (1 - timing.ratio), scale * (1 - timing.high),
                         scale * (1 - timing.low)};
    // If the good code is back and the time is not, the user must hear of it.
    bool helps = recovery.low > 0 && recovery.share >= LEAST_SHARE;
    if (helps || strings_equal(flags, &result->workaround))
        vec_push(arena, result->recoveries, recovery);
}

static int best_first(const void *left, const void *right) {
    const Recovery *a = left, *b = right;
    return (a->share < b->share) - (a->share > b->share);
}

void measure_recoveries(Arena *arena, const Search *search, const TimedSide *bad, double loss,
                        const FlagSets *sets, Bisection *result) {
    assert(loss > 1);
    for (int i = 0; i < MIN_OF(sets->count, MAX_TIMED); i++)
        measure(arena, search, bad, loss, &sets->items[i], result);
    if (sets->count > MAX_TIMED)
        vec_push(arena, result->notes,
                 arena_format(arena, "%d more flags changed the code, and were not timed",
                              sets->count - MAX_TIMED));
    vec_sort(result->recoveries, best_first);
    if (result->recoveries.count < 2 || result->recoveries.items[0].share >= WHOLE_SHARE) return;

    Strings together = {0};
    vec_each (recovery, result->recoveries) {
        vec_each (flag, recovery->flags) strings_add_once(arena, &together, *flag);
    }
    measure(arena, search, bad, loss, &together, result);
    vec_sort(result->recoveries, best_first);
}
