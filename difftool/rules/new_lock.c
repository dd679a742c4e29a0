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

static const CauseKind in_library = {"it is inside {name}"};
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
        const Site *own = site_in_user_code(lock->site);
        if (own != lock->site) {
            // Name what the programmer called, such as BufferedOutputStream.write().
            const Site *called = site_at_depth(lock->site, site_depth(own) + 1);
            const char *title = callee_title(run->arena, called->method, worse->method->body);
            loss_add_cause(run, &loss, &in_library, (Terms){.name = title});
        }
        if (count_elided(better->method) > count_elided(worse->method))
            loss_add_cause(run, &loss, &not_elided, (Terms){0});
        loss_report(run, &loss);
    }
}

const Detector new_lock_detector = {
    .detect = detect,
    .fix = "Keep the object local, or lock once outside the loop.",
    .flags = "DoEscapeAnalysis EliminateLocks",
    .needs_slow_paths = true,
    .hinders_loop = true,
};
