// A value that passes between the integer and the floating-point units takes several cycles.
#include "difftool/rules/detector.h"

static const GainKind converts =
    GAIN_KIND("a conversion to or from floating point now runs {how_often}[ instead of {old_rate}]",
              "Keep the loop's arithmetic in one type, and convert outside it.");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_CONVERSION || gain->is_in_new_call) return;
    Loss loss = gain_loss(run, gain);
    gain_report(run, &converts, &loss);
}

const Detector new_conversion_detector = {.explain_gain = explain_gain};
