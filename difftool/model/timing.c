#include "difftool/model/timing.h"

const char *timing_result_name(TimingResult result) {
    static const char *const names[] = {NULL, "slower", "faster", "same", "unclear"};
    return names[result];
}

const char *timing_figure(Arena *arena, const Timing *timing) {
    if (!timing_has_figure(timing)) return NULL;
    double ratio = timing->ratio, low = timing->low, high = timing->high;
    const char *words = timing->result == TIMING_SLOWER ? "slower" : "as long";
    if (timing->result == TIMING_FASTER) {
        ratio = 1 / timing->ratio;
        low = 1 / timing->high;
        high = 1 / timing->low;
        words = "faster";
    }
    // No more digits than the method can tell apart.
    int digits = (ratio < 2) + (ratio < 20);
    return arena_format(arena, "%.*f times %s (%.*f to %.*f)", digits, ratio, words, digits, low,
                        digits, high);
}
