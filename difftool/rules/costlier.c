// Growth in the estimated work that no other rule explains. The threshold is a percentage of the
// old work. compare/ drops the finding if another method has one that does explain it.
#include "difftool/rules/detector.h"

#define GREW "the estimated work is {new_rate} times what it was, most of the growth being here"
#define LOOK                                                                                       \
    "Look for work that can move out of the loop, or be done less often. `--measure` tells "       \
    "whether it is slower."
static const GainKind grew = GAIN_KIND(GREW, LOOK);
// With no profile, a new loop is taken to run as long as any other.
static const GainKind may_have_grown = {
    {GREW ", judging by the depth of loops alone", .is_tentative = true, .is_estimated = true},
    .fix = {NULL, "Delete the baseline and record it again, so that it has the profile's counts."}};

static const CauseKind by_hand = {"{name} is no longer called, and a loop may have taken its place",
                                  "If so, call {name} again."};
static const CauseKind slower_iteration = {
    "an iteration of {loop} now takes an estimated {new_rate} cycles instead of {old_rate}, bound "
    "by {detail}"};
static const CauseKind more_iterations = {
    "{loop} now makes {new_rate} iterations in a call, instead of {old_rate}",
    "If it is only the workload that grew, record the baseline again."};
static const CauseKind new_loop = {"{loop} is new, and makes {new_rate} iterations in a call"};

static double growth_of(const RuleRun *run, const MatchedLoop *loop) {
    double before = loop->partner ? loop_estimate(run, loop->partner)->cycles : 0;
    return loop_estimate(run, loop)->cycles - before;
}

// The innermost loop that has most of what any loop gained.
static const MatchedLoop *most_grown_loop(const RuleRun *run) {
    const MatchedLoop *most = NULL;
    double largest = 0;
    vec_each (loop, run->worse->loops) {
        double growth = loop->in_callee ? 0 : growth_of(run, loop);
        bool is_inside_it = most && side_loop(run->worse, loop->parent) == most;
        if (growth <= (is_inside_it ? 0.6 * largest : largest)) continue;
        most = loop;
        largest = growth;
    }
    return most;
}

static void add_causes(const RuleRun *run, const MatchedLoop *loop, Loss *loss) {
    Terms terms = {.loop = loop_name(run->arena, loop), .new_rate = loop->facts->iterations};
    if (terms.new_rate <= 0) return;
    if (!loop->partner) {
        loss_add_cause(run, loss, &new_loop, terms);
        return;
    }
    terms.old_rate = loop->partner->facts->iterations;
    if (terms.old_rate > 0 && terms.new_rate > CLEARLY_COSTLIER * terms.old_rate)
        loss_add_cause(run, loss, &more_iterations, terms);
    const LoopEstimate *after = loop_estimate(run, loop);
    terms.old_rate = loop_estimate(run, loop->partner)->per_iteration;
    terms.new_rate = after->per_iteration;
    terms.detail = charge_bound_name(after->bound);
    if (terms.old_rate > 0 && terms.new_rate > CLEARLY_COSTLIER * terms.old_rate)
        loss_add_cause(run, loss, &slower_iteration, terms);
}

static void explain_gain(const RuleRun *run, const Gain *gain) {
    double ratio = gain->cycles[NEW] / gain->cycles[OLD];
    if (!gain->is_rest || 100 * (ratio - 1) < run->threshold) return;
    Loss loss = gain_loss(run, gain);
    loss.subject = "work";
    loss.terms.new_rate = ratio;
    const MatchedLoop *loop = gain->inside ? NULL : most_grown_loop(run);
    if (loop && loop != loss.loop) loss.site = NULL;
    if (loop) loss.loop = loop;
    if (gain->gone && loop && !loop->partner)
        loss_add_cause(
            run, &loss, &by_hand,
            (Terms){.name = callee_title(run->arena, gain->gone, run->worse->method->body)});
    bool is_counted = run->inspection->weighing->is_counted;
    if (loop && is_counted) add_causes(run, loop, &loss);
    gain_report(run, is_counted ? &grew : &may_have_grown, &loss);
}

const Detector costlier_detector = {.explain_gain = explain_gain};
