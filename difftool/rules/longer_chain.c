// A core overlaps a loop's iterations only as far as they do not need each other's results.
#include "difftool/rules/detector.h"

static const GainKind waits = GAIN_KIND(
    "each iteration now waits longer for the one before: its dependency chain adds an estimated "
    "{added}",
    "Keep several independent accumulators and combine them after the loop, or take work out of "
    "what each iteration hands to the next.");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_CHAIN || gain->is_in_new_call) return;
    // Guessed trips would take a loop over the last few elements for a second one over them all.
    if (!run->inspection->weighing->is_counted) return;
    Loss loss = gain_loss(run, gain);
    gain_report(run, &waits, &loss);
}

const Detector longer_chain_detector = {.explain_gain = explain_gain};
