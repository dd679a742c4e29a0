// Turns a gain in the estimated work into a finding, or into a cause of the finding that it shares
// a place with. So one change is reported once, and an allowance for it covers its consequences.
#include "difftool/rules/detector.h"

#include "normalizer/names.h"

static const CauseKind grew = {
    "the estimated work of {name} grew from {old_rate} to {new_rate} cycles {detail}",
    .states_cost = true};
static const CauseKind in_library = {"it is inside {name}"};

void cause_add_if_in_library(const RuleRun *run, Loss *loss) {
    const Site *own = site_in_user_code(loss->site);
    if (own == loss->site) return;
    const Site *called = site_at_depth(loss->site, site_depth(own) + 1);
    const char *title = callee_title(run->arena, called->method, run->worse->method->body);
    loss_add_cause(run, loss, &in_library, (Terms){.name = title});
}

static const MatchedLoop *loop_around(const Side *side, const Site *site) {
    const MatchedLoop *innermost = NULL;
    vec_each (loop, side->loops) {
        if (!loop->in_callee && source_loop_covers(loop->facts, site)) innermost = loop;
    }
    return innermost;
}

Loss gain_loss(const RuleRun *run, const Gain *gain) {
    const Side *side = run->worse;
    Loss loss = {.site = gain->site, .gain = gain};
    loss.subject = gain->inside ? gain->inside : gain->charge.subject;
    if (!loss.subject) loss.subject = gain->site ? site_in_user_code(gain->site)->method : "method";
    bool is_own_charge = gain->charge.site == gain->site && side->bodies.count == 1;
    loss.loop = is_own_charge ? side_loop(side, gain->charge.loop) : loop_around(side, gain->site);
    loss.terms = (Terms){.to = gain->is_per_iteration ? "an iteration" : "a call",
                         .added = gain->weight.added,
                         .new_rate = gain->runs[NEW]};
    // Slow paths are given a tiny rate, which is no count.
    if (gain->runs[OLD] > gain->runs[NEW] / 1000) loss.terms.old_rate = gain->runs[OLD];
    if (gain->inside) loss.terms.name = callee_title(run->arena, gain->inside, side->method->body);
    return loss;
}

// Whether the finding has the gain's place. Any in the method does for a gain outside loops.
static bool shares_place(const Anchor *anchor, const Loss *loss) {
    const MatchedLoop *loop = anchor->loops[NEW];
    if (!loop || !loss->loop || loop == loss->loop) return true;
    if (anchor->site && site_in_user_code(anchor->site) == site_in_user_code(loss->site))
        return true;
    return loop->in_callee || source_loop_covers(loop->facts, loss->site);
}

static Finding *finding_beside(const Inspection *inspection, const Loss *loss) {
    for (int i = 0; i < inspection->anchors.count; i++) {
        Finding *finding = &inspection->report->findings.items[i];
        const Observation *observed = &finding->observed;
        if (observed->is_improvement || observed->kind->is_tentative) continue;
        if (rule_default_severity(observed->rule) != SEVERITY_REGRESSION) continue;
        const Anchor *anchor = &inspection->anchors.items[i];
        // A call that is seldom made still keeps C2 from hoisting anything out of its loop.
        bool hinders = anchor->hinders_loop && loss->loop && anchor->loops[NEW] == loss->loop &&
                       loss->gain->kind == CHARGE_RELOAD;
        if (!hinders && weight_class(&observed->weight) != WEIGHT_HEAVY) continue;
        if (!shares_place(anchor, loss)) continue;
        while (finding->caused_by != NO_CAUSE)
            finding = &inspection->report->findings.items[finding->caused_by];
        return finding;
    }
    return NULL;
}

static bool has_cause(const Finding *finding, const CauseKind *kind) {
    vec_each (cause, finding->observed.causes) {
        if (cause->kind == kind) return true;
    }
    return false;
}

// Whatever else the rules found inside a library's method comes from calling it.
static void link_losses_inside(const Inspection *inspection, const Finding *root,
                               const Site *call) {
    int cause = (int)(root - inspection->report->findings.items);
    for (int i = cause + 1; call && i < inspection->anchors.count; i++) {
        Finding *finding = &inspection->report->findings.items[i];
        const Site *site = inspection->anchors.items[i].site;
        if (finding->observed.is_improvement) continue;
        if (finding->caused_by == NO_CAUSE && site &&
            site_in_user_code(site) == site_in_user_code(call))
            finding->caused_by = cause;
    }
}

// Whether a gain tells more than the finding beside it does. Any allocation or scalar loop brings
// some barriers, tests and waiting with it.
static bool is_news(const RuleRun *run, const Loss *loss, const Finding *beside) {
    const Gain *gain = loss->gain;
    if (run->rule == RULE_COSTLIER || run->rule == beside->observed.rule) return false;
    if (same(beside->subject, loss->subject)) return false;
    if (gain->kind == CHARGE_CHAIN) return beside->observed.rule != RULE_LOST_VECTORIZATION;
    if (gain->kind != CHARGE_BARRIER && gain->kind != CHARGE_TYPE_CHECK) return true;
    return 2 * gain->weight.added > gain->cycles[NEW] / gain->cycles[OLD] - 1;
}

void gain_report(const RuleRun *run, const GainKind *kind, Loss *loss) {
    Arena *arena = run->arena;
    const Gain *gain = loss->gain;
    if (gain->inside && !gain->is_new_call)
        loss_add_cause(run, loss, &in_library, (Terms){.name = loss->terms.name});
    Terms totals = {.name = callee_title(arena, gain->entry_point->name, run->worse->method->body),
                    .detail = loss->terms.to,
                    .old_rate = gain->cycles[OLD],
                    .new_rate = gain->cycles[NEW]};
    cause_add_if_species_varies(run, loss);
    loss_add_cause(run, loss, &grew, totals);
    loss->kind = &kind->alone;

    Finding *beside = finding_beside(run->inspection, loss);
    if (!beside) {
        loss_add_cause(run, loss, &kind->fix, loss->terms);
        loss_report(run, loss);
        return;
    }
    if (run->is_off) return;
    Causes *causes = &beside->observed.causes;
    if (loss->loop) loss->terms.loop = loop_name(arena, loss->loop);
    if (is_news(run, loss, beside) && !has_cause(beside, &kind->beside))
        vec_push(arena, *causes, (Cause){&kind->beside, loss->terms});
    vec_each (cause, loss->causes) {
        bool is_about_site = cause->kind == &in_library && run->rule != beside->observed.rule;
        if (!is_about_site && !has_cause(beside, cause->kind)) vec_push(arena, *causes, *cause);
    }
    if (gain->is_new_call) link_losses_inside(run->inspection, beside, loss->site);
    // The totals sum up the rest, so they come last.
    for (int i = 0; i + 1 < causes->count; i++) {
        if (causes->items[i].kind != &grew) continue;
        Cause totals_first = causes->items[i];
        causes->items[i] = causes->items[i + 1];
        causes->items[i + 1] = totals_first;
    }
    beside->observed.weight.added = MAX_OF(beside->observed.weight.added, gain->weight.added);
}
