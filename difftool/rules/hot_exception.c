// An exception is known by the native call that records its stack trace, which is most of its cost.
#include "difftool/rules/detector.h"

static const GainKind throws = GAIN_KIND("an exception is now made {how_often}[ instead "
                                         "of {old_rate}], each with its stack trace",
                                         "Test for the case, and do not catch it.");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_EXCEPTION) return;
    Loss loss = gain_loss(run, gain);
    loss.subject = gain->charge.subject;
    gain_report(run, &throws, &loss);
}

const Detector hot_exception_detector = {.explain_gain = explain_gain};
