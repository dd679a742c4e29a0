// The threshold is a number of spills and reloads in one pass of the main loop.
#include "difftool/rules/detector.h"

#define WORDING "{loop} now spills or reloads registers {after} times a pass instead of {before}"
static const FindingKind spills_more = {WORDING, WORDING};

static void detect(const RuleRun *run, const MatchedLoop *better, const MatchedLoop *worse) {
    const SourceLoop *few = better->facts, *many = worse->facts;
    if (few->vector_bits != many->vector_bits) return;
    if (many->spills - few->spills < run->threshold) return;
    // A pass that does more iterations may spill more and still spill less for each.
    if (many->spills * MAX_OF(few->unrolling, 1) <= few->spills * MAX_OF(many->unrolling, 1))
        return;
    Terms spills = {few->spills, many->spills};
    Loss loss = {&spills_more, spills, .loop = worse, .counterpart = better};
    cause_add_if_table_varies(run, &loss);
    loss_report(run, &loss);
}

const Detector more_spills_detector = {
    .detect_in_loop = detect,
    .fix = "Split the loop, or compute values later.",
    .is_minor = true,
    .suffers_from_hindrance = true,
};
