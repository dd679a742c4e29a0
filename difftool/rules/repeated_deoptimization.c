// A trap usually leads to new code without it. Some never do, and are hit for as long as the
// program runs. The compile log has an entry for each time.
#include "difftool/rules/detector.h"

static const GainKind traps = GAIN_KIND("the code was deoptimized {after} times at one place "
                                        "({detail}), and goes on in the interpreter "
                                        "each time",
                                        "Test for that case before it can happen. If it throws an "
                                        "exception, do not rely on catching it.");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_DEOPTIMIZATION) return;
    Loss loss = gain_loss(run, gain);
    loss.terms.after = (long long)gain->charge.amount;
    loss.terms.detail = gain->charge.subject;
    gain_report(run, &traps, &loss);
}

const Detector repeated_deoptimization_detector = {.explain_gain = explain_gain};
