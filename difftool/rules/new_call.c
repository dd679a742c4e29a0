// Work in a library's method that the old side did not call, whether or not it is inlined; and the
// price of the calls themselves, where lost inlining does not account for it.
#include "difftool/rules/detector.h"

static const GainKind calls_library =
    GAIN_KIND("{name} is now called in hot code, where it adds an estimated {added}",
              "Call {name} less often, or do by hand the little that is needed of it.");
static const GainKind calls_more = GAIN_KIND(
    "{detail} is now called {how_often}[ instead of {old_rate}], and is not inlined",
    "Move the call out of the loop, or let it be inlined: a small callee, and two receiver types "
    "at most.");
static const GainKind calls_stub =
    GAIN_KIND("{name}, a routine of the JVM's, is now called {how_often}[ instead of {old_rate}]",
              "Call {name} less often, or do by hand the little that is needed of it.");

static const CauseKind replaces = {"{name} is no longer called"};

static void explain_gain(const RuleRun *run, const Gain *gain) {
    const Body *home = run->worse->method->body;
    Loss loss = gain_loss(run, gain);
    if (gain->is_new_call && !gain->has_new_switch) {
        cause_add_if_not_constant(run, &loss, gain->site, gain->charge.subject);
        if (gain->gone)
            loss_add_cause(run, &loss, &replaces,
                           (Terms){.name = callee_title(run->arena, gain->gone, home)});
        gain_report(run, &calls_library, &loss);
    } else if (gain->kind == CHARGE_CALL && !gain->is_in_new_call) {
        loss.terms.detail = callee_title(run->arena, gain->charge.subject, home);
        if (!cause_add_if_not_constant(run, &loss, gain->site, gain->charge.subject))
            cause_add_refusal(run, &loss, gain->charge.call);
        gain_report(run, &calls_more, &loss);
    } else if (gain->kind == CHARGE_STUB && gain->inside && !gain->is_in_new_call) {
        gain_report(run, &calls_stub, &loss);
    }
}

const Detector new_call_detector = {.explain_gain = explain_gain};
