// A volatile store is followed by a fence, at which the core waits for all earlier stores.
#include "difftool/rules/detector.h"

static const GainKind fences = GAIN_KIND(
    "a volatile store[ to {detail}], or another memory fence, now runs {how_often}[ "
    "instead "
    "of {old_rate}]",
    "Work in a local and store once after the loop, or publish with setRelease() or lazySet().");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_FENCE) return;
    Loss loss = gain_loss(run, gain);
    loss.terms.detail = gain->charge.subject;
    gain_report(run, &fences, &loss);
}

const Detector new_fence_detector = {.explain_gain = explain_gain};
