#include "difftool/compare/comparison.h"

// A change of vector width changes the unrolling with it, and has a rule of its own.
static void judge(const Way *way, const LoopView *better, const LoopView *worse) {
    long long more = better->loop->unrolling, fewer = worse->loop->unrolling;
    if (!fewer || fewer >= more || better->loop->vector_bits != worse->loop->vector_bits) return;
    if ((more - fewer) * 100 / more < way->comparison->policy->unrolling_percent) return;
    long long now = way->improving ? more : fewer;
    const char *message = arena_format(
        way->arena, "%s now does %lld iteration%s a pass instead of %lld",
        loop_title(way, worse, better), now, plural(now), way->improving ? fewer : more);
    way_report(way, (Loss){RULE_LESS_UNROLLING, loop_subject(way, worse, better), message,
                           .loop = worse, .counterpart = better});
}

void rule_less_unrolling(const Way *way) { each_loop_pair(way, judge); }
