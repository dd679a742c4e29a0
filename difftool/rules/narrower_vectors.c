// A loop that has no vectors left is lost-vectorization's.
#include "difftool/rules/detector.h"

#define WORDING "{loop} now uses {after}-bit vectors instead of {before}-bit"
static const FindingKind narrower = {WORDING, WORDING};

static void detect(const RuleRun *run, const MatchedLoop *better, const MatchedLoop *worse) {
    Terms bits = {better->facts->vector_bits, worse->facts->vector_bits};
    if (!bits.after || bits.after >= bits.before) return;
    loss_report(run, &(Loss){&narrower, bits, .loop = worse, .counterpart = better});
}

const Detector narrower_vectors_detector = {
    .detect_in_loop = detect,
    .fix = "Keep dependent elements further apart, and warm up with long arrays.",
    .flags = "MaxVectorSize",
};
