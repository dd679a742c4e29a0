// The profile shows how often a branch goes each way, and not whether it follows a pattern.
#include "difftool/rules/detector.h"

static const GainKind branches = GAIN_KIND(
    "a branch that goes its less likely way {after}% of the time now runs {how_often}, "
    "and "
    "may be hard to predict",
    "Compute the result with arithmetic, or choose between two values with `?:` and no side "
    "effects, so that C2 can use a conditional move.");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_MISPREDICTION || gain->is_in_new_call) return;
    if (same(gain->charge.subject, SUBJECT_SWITCH)) return; // its odds are only a guess
    Loss loss = gain_loss(run, gain);
    loss.terms.after = (long long)(100 * gain->charge.amount + 0.5);
    loss.terms.new_rate = gain->charge.runs;
    gain_report(run, &branches, &loss);
}

const Detector unpredictable_branch_detector = {.explain_gain = explain_gain};
