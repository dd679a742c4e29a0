#include "difftool/compare/comparison.h"

static int count_removed(const Method *method) {
    int count = 0;
    vec_each (decision, method->body->decisions) count += decision->kind == DECISION_REMOVED_LOCK;
    return count;
}

static const char *message_for(const Way *way, const Cost *lock) {
    bool is_monitor = same(lock->subject, LOCK_MONITOR);
    return arena_format(way->arena, "%s is %s %s%s", is_monitor ? "a lock" : "an atomic operation",
                        way->improving ? "no longer" : "now", is_monitor ? "taken" : "performed",
                        lock->loop == NONE ? "" : " inside a loop");
}

// The outermost method below the programmer's line, such as BufferedOutputStream.write().
static const Site *library_frame(const Site *site) {
    const Site *own = site_in_user_code(site);
    return own == site ? NULL : site_at_depth(site, site_depth(own) + 1);
}

void rule_new_lock(const Way *way) {
    Costs gained = costs_gained(way, &way->better->locks, &way->worse->locks);
    vec_each (lock, gained) {
        Finding *finding =
            way_report(way, (Loss){RULE_NEW_LOCK, lock->subject, message_for(way, lock),
                                   .loop = side_loop(way->worse, lock->loop), .site = lock->site,
                                   .cost = lock});
        const Site *frame = library_frame(lock->site);
        if (frame)
            finding_add_cause(way, finding, "it is inside %s",
                              callee_title(way->arena, frame->method, way->worse->method->body));
        if (count_removed(way->better->method) > count_removed(way->worse->method))
            finding_add_cause(way, finding,
                              "C2 removed a lock from this method before, and no longer does");
    }
}
