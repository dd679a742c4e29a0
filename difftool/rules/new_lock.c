// Monitors and atomic operations that nothing on the better side accounts for.
#include "difftool/rules/detector.h"

// By whether it is a monitor, and then by whether it is in a loop.
static const FindingKind kinds[2][2] = {
    {{"an atomic operation is now performed", "an atomic operation is no longer performed"},
     {"an atomic operation is now performed inside a loop",
      "an atomic operation is no longer performed inside a loop"}},
    {{"a lock is now taken", "a lock is no longer taken"},
     {"a lock is now taken inside a loop", "a lock is no longer taken inside a loop"}},
};

static const GainKind locks_more =
    GAIN_KIND("a lock is now taken {how_often}[ instead of {old_rate}]",
              "Gather the work in locals, and take the lock once for all of it.");
static const GainKind more_atomics =
    GAIN_KIND("an atomic operation is now performed {how_often}[ instead of {old_rate}]",
              "Count in a local, and update the shared value once.");

static const CauseKind not_elided = {
    "C2 removed a lock from this method before, and no longer does"};

static int count_elided(const Method *method) {
    int count = 0;
    vec_each (decision, method->body->decisions) count += decision->kind == DECISION_REMOVED_LOCK;
    return count;
}

static void detect(const RuleRun *run) {
    const Side *better = run->better, *worse = run->worse;
    Costs added = costs_added(run->arena, better, &better->locks, worse, &worse->locks);
    vec_each (lock, added) {
        const FindingKind *kind = &kinds[same(lock->subject, LOCK_MONITOR)][lock->loop != NONE];
        Loss loss = loss_at(run, kind, (Terms){0}, lock);
        cause_add_if_in_library(run, &loss);
        if (count_elided(better->method) > count_elided(worse->method))
            loss_add_cause(run, &loss, &not_elided, (Terms){0});
        loss_report(run, &loss);
    }
}

// A lock that was rare and is now common, or one in a callee.
static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_LOCK) return;
    Loss loss = gain_loss(run, gain);
    gain_report(run, same(gain->charge.subject, LOCK_MONITOR) ? &locks_more : &more_atomics, &loss);
}

const Detector new_lock_detector = {
    .detect = detect,
    .fix = "Keep the object local, or lock once outside the loop.",
    .flags = "DoEscapeAnalysis EliminateLocks",
    .explain_gain = explain_gain,
    .cycles_each = 30,
    .needs_slow_paths = true,
    .hinders_loop = true,
};
