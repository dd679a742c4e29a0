#include "difftool/compare/comparison.h"

static void judge(const Way *way, const LoopView *better, const LoopView *worse) {
    int wide = better->loop->vector_bits, narrow = worse->loop->vector_bits;
    if (!narrow || narrow >= wide) return;
    const char *message = arena_format(
        way->arena, "%s now uses %d-bit vectors instead of %d-bit", loop_title(way, worse, better),
        way->improving ? wide : narrow, way->improving ? narrow : wide);
    way_report(way, (Loss){RULE_NARROWER_VECTORS, loop_subject(way, worse, better), message,
                           .loop = worse, .counterpart = better});
}

void rule_narrower_vectors(const Way *way) { each_loop_pair(way, judge); }
