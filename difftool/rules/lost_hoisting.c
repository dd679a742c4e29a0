// C2 loads a field once before a loop, unless something in the loop may change it or orders memory.
// The loads cost little by themselves, but what they give can no longer be checked ahead.
#include "difftool/rules/detector.h"

static const GainKind reloads = GAIN_KIND("the field[ {detail}] is now loaded in each iteration, "
                                          "where it could be hoisted out of the loop",
                                          "Read the fields into locals before the loop.");

static const CauseKind after_call = {
    "the loop calls {name}[ at line {line}], which might change it however seldom it runs",
    "Read the fields into locals before the loop, or move the rare call out of it."};
static const CauseKind after_ordering = {"C2 moves no load past a volatile or atomic access, nor "
                                         "past a store that may be to that field"};

static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_RELOAD || gain->is_in_new_call) return;
    Loss loss = gain_loss(run, gain);
    if (!loss.loop) return;
    const Method *method = loss.loop->method;
    const Cost *call = NULL;
    vec_each (other, method->calls) {
        if (!call && other->loop == loss.loop->facts - method->loops.items) call = other;
    }
    Terms terms = {0};
    if (call) {
        terms.name = callee_title(run->arena, call->subject, method->body);
        terms.line = site_user_line(call->site);
    }
    loss.terms.detail = gain->charge.subject;
    loss_add_cause(run, &loss, call ? &after_call : &after_ordering, terms);
    gain_report(run, &reloads, &loss);
}

const Detector lost_hoisting_detector = {.explain_gain = explain_gain};
