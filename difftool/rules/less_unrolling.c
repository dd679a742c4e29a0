// The threshold is a percentage of the iterations in one pass of the main loop.
#include "difftool/rules/detector.h"

#define WORDING "{loop} now does {after} iteration{after:s} a pass instead of {before}"
static const FindingKind unrolled_less = {WORDING, WORDING};

static void detect(const RuleRun *run, const MatchedLoop *better, const MatchedLoop *worse) {
    // A change of vector width changes the unrolling with it, and has a rule of its own.
    if (better->facts->vector_bits != worse->facts->vector_bits) return;
    long long more = better->facts->unrolling, fewer = worse->facts->unrolling;
    if (!fewer || fewer >= more || (more - fewer) * 100 / more < run->threshold) return;
    loss_report(run, &(Loss){&unrolled_less, {more, fewer}, .loop = worse, .counterpart = better});
}

const Detector less_unrolling_detector = {
    .detect_in_loop = detect,
    .fix = "Move rare work out of the loop.",
    .flags = "LoopUnrollLimit",
    .is_minor = true,
    .suffers_from_hindrance = true,
};
