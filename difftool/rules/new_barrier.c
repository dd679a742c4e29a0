// Each store of a reference tells the collector, and one into an array also checks the type.
#include "difftool/rules/detector.h"

static const GainKind stores = GAIN_KIND(
    "stores of references now add an estimated {added}, for the collector's barriers "
    "and array store checks",
    "Store indexes or other primitives, or copy references in bulk with System.arraycopy().");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_BARRIER || gain->is_in_new_call) return;
    Loss loss = gain_loss(run, gain);
    gain_report(run, &stores, &loss);
}

const Detector new_barrier_detector = {.explain_gain = explain_gain};
