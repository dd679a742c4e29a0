// A loop that has no vectors left is lost-vectorization's.
#include "difftool/rules/detector.h"

#define WORDING "{loop} now uses {after}-bit vectors instead of {before}-bit"
static const FindingKind narrower = {WORDING, WORDING};

static void detect(const RuleRun *run, const MatchedLoop *better, const MatchedLoop *worse) {
    Terms bits = {better->facts->vector_bits, worse->facts->vector_bits};
    if (!bits.after || bits.after >= bits.before) return;
    loss_report(run, &(Loss){&narrower, bits, .loop = worse, .counterpart = better});
}

#define LOOSE "its vector code outside loops now uses {after}-bit vectors instead of {before}-bit"
static const FindingKind loose_narrower = {LOOSE, LOOSE};

static void detect_outside_loops(const RuleRun *run) {
    const Insn *before = run->better->method->loose_vector;
    const Insn *after = run->worse->method->loose_vector;
    if (!before || !after || after->vector_bits >= before->vector_bits) return;
    Terms bits = {before->vector_bits, after->vector_bits};
    loss_report(run, &(Loss){&loose_narrower, bits, "vector code",
                             .site = method_site_of(run->worse->method, after)});
}

const Detector narrower_vectors_detector = {
    .detect = detect_outside_loops,
    .detect_in_loop = detect,
    .fix = "Keep dependent elements further apart, and warm up with long arrays.",
    .holds_in_hot_loop = true,
    .flags = "MaxVectorSize",
};
