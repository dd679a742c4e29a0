#include "difftool/compare/comparison.h"

// A pass that does more iterations may spill more and still spill less for each.
static void judge(const Way *way, const LoopView *better, const LoopView *worse) {
    const SourceLoop *few = better->loop, *many = worse->loop;
    if (few->vector_bits != many->vector_bits ||
        many->spills - few->spills < way->comparison->policy->spills)
        return;
    if (many->spills * MAX_OF(few->unrolling, 1) <= few->spills * MAX_OF(many->unrolling, 1))
        return;
    const char *message =
        arena_format(way->arena, "%s now spills or reloads registers %d times a pass instead of %d",
                     loop_title(way, worse, better), (way->improving ? few : many)->spills,
                     (way->improving ? many : few)->spills);
    way_report(way, (Loss){RULE_MORE_SPILLS, loop_subject(way, worse, better), message,
                           .loop = worse, .counterpart = better});
}

void rule_more_spills(const Way *way) { each_loop_pair(way, judge); }
