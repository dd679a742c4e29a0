// C2 divides by a constant with a multiplication, and by a power of two with a shift or a mask.
#include "difftool/rules/detector.h"

static const GainKind divides = GAIN_KIND(
    "a division or remainder now runs {how_often}[ instead of {old_rate}], by a divisor "
    "that "
    "is not a constant",
    "Make the divisor a literal or `static final`; or use a power of two and a mask; or wrap an "
    "index with a comparison.");
static const GainKind divides_floats =
    GAIN_KIND("a floating-point division or square root now runs {how_often}[ instead of "
              "{old_rate}]",
              "Divide once outside the loop, and multiply by the result.");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_DIVISION || gain->is_in_new_call) return;
    Loss loss = gain_loss(run, gain);
    bool is_floating = same(gain->charge.subject, SUBJECT_FLOATING_POINT);
    gain_report(run, is_floating ? &divides_floats : &divides, &loss);
}

const Detector new_division_detector = {.explain_gain = explain_gain};
