// A test against a class is one load and a comparison. One against an interface may be a search.
#include "difftool/rules/detector.h"

static const GainKind searches = GAIN_KIND(
    "type checks against interfaces now add an estimated {added}, as each may "
    "search the class's supertypes",
    "Test for a class and not an interface, or give the types a common method. JDK 23 makes these "
    "tests cheap.");
static const GainKind tests = GAIN_KIND(
    "type checks and casts now add an estimated {added}",
    "Test the likeliest type first, or keep the values in a collection of their exact type.");
static const GainKind switches =
    GAIN_KIND("a switch on patterns now adds an estimated {added}, since the JDK tests its type "
              "checks one by one",
              "In hot code, use a chain of `instanceof` tests or a method of the sealed type.");

static void explain_gain(const RuleRun *run, const Gain *gain) {
    bool is_switch = gain->is_rest && gain->has_new_switch;
    if (!is_switch && (gain->kind != CHARGE_TYPE_CHECK || gain->is_in_new_call)) return;
    Loss loss = gain_loss(run, gain);
    const GainKind *kind = same(gain->charge.subject, SUBJECT_INTERFACE) ? &searches : &tests;
    gain_report(run, is_switch ? &switches : kind, &loss);
}

const Detector new_type_check_detector = {.explain_gain = explain_gain};
