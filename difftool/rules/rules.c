#include "difftool/rules/detector.h"

static RuleRun run_of(Inspection *inspection, const Policy *policy, Rule rule, SideIndex worse) {
    return (RuleRun){.arena = inspection->arena,
                     .better = &inspection->sides[worse == NEW ? OLD : NEW],
                     .worse = &inspection->sides[worse],
                     .is_improvement = worse == OLD,
                     .rule = rule,
                     .fix = detector_of(rule)->fix,
                     .threshold = policy->thresholds[rule],
                     .is_off = policy->severities[rule] == SEVERITY_OFF,
                     .inspection = inspection,
                     .detector = detector_of(rule)};
}

static bool can_judge(const Detector *detector, const Method *method) {
    if (!body_has_code(method->body)) return detector->needs_only_log;
    if (detector->needs_slow_paths && !method_shows_slow_paths(method)) return false;
    return !detector->needs_whole_body || !method->missing;
}

static void detect(const RuleRun *run, const Detector *detector) {
    if (!can_judge(detector, run->better->method) || !can_judge(detector, run->worse->method))
        return;
    if (detector->detect) detector->detect(run);
    if (!detector->detect_in_loop) return;
    vec_each (loop, run->worse->loops) {
        if (loop->partner) detector->detect_in_loop(run, loop->partner, loop);
        if (loop->piece_of) detector->detect_in_loop(run, loop->piece_of, loop);
        vec_each (piece, loop->pieces) detector->detect_in_loop(run, *piece, loop);
    }
}

typedef enum { MAJOR, MINOR } RuleGroup;

// Returns whether they found that the side `worse` has lost anything.
static bool run_rules(Inspection *inspection, const Policy *policy, SideIndex worse,
                      RuleGroup group) {
    int found_before = inspection->anchors.count;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        RuleRun run = run_of(inspection, policy, rule, worse);
        // A rule that is off still runs, or `costlier` would report what it was meant to leave out.
        if (detector_of(rule)->is_minor == (group == MINOR)) detect(&run, detector_of(rule));
    }
    return inspection->anchors.count > found_before;
}

static bool has_lost_sight_of_a_loop(const Side *old) {
    vec_each (loop, old->loops) {
        if (loop->in_callee) continue;
        if (!loop->partner || loop->partner->in_callee) return true;
    }
    return false;
}

void rules_compare(Inspection *inspection, const Policy *policy) {
    bool has_loss = run_rules(inspection, policy, NEW, MAJOR);
    bool has_gain = run_rules(inspection, policy, OLD, MAJOR);
    // Vectorizing or inlining makes code bigger, and losing either makes it smaller. So a minor
    // change is no news when a major one went the other way, or when a loop has only moved out.
    if (!has_gain) run_rules(inspection, policy, NEW, MINOR);
    if (!has_loss && !has_lost_sight_of_a_loop(&inspection->sides[OLD]))
        run_rules(inspection, policy, OLD, MINOR);
    causes_link(inspection, 0);
    if (!body_has_code(inspection->sides[NEW].method->body)) return;

    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        RuleRun run = run_of(inspection, policy, rule, NEW);
        if (detector_of(rule)->note_unchecked) detector_of(rule)->note_unchecked(&run);
    }
}

void rules_explain_gains(Inspection *inspection, const Policy *policy) {
    if (!inspection->weighing || inspection->muted_ratio > 0) return;
    int first = inspection->anchors.count;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        RuleRun run = run_of(inspection, policy, rule, NEW);
        if (!detector_of(rule)->explain_gain) continue;
        vec_each (method, run.worse->bodies) {
            const Gains *gains = weighing_gains_in(inspection->weighing, (*method)->body);
            for (int i = 0; gains && i < gains->count; i++)
                detector_of(rule)->explain_gain(&run, &gains->items[i]);
        }
    }
    causes_link(inspection, first);
}
