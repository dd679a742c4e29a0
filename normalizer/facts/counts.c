// The profile counts a site for one call of the method that it is written in. The counts of the
// inlined calls that lead there turn that into runs for one call of the compiled method.
#include "normalizer/method.h"

// Where two receivers were inlined, their decisions lie side by side.
static double runs_of_inlined(const Method *method, const Site *inside) {
    const Decision *first = method_decision_at(method, inside->caller, DECISION_INLINED);
    if (!first) return 0;
    const Decision *second = first < &vec_last(method->body->decisions) ? first + 1 : first;
    bool is_second = second->site == first->site && same(second->subject, inside->method);
    if (!is_second) return (double)first->runs;
    return (double)(second->runs +
                    (second != first && same(first->subject, inside->method) ? first->runs : 0));
}

double method_frame_runs(const Method *method, const Site *site) {
    double runs = 1;
    for (; site->caller; site = site->caller) runs *= runs_of_inlined(method, site);
    return runs;
}

double method_counted_runs(const Method *method, const Decision *call) {
    return (double)call->runs * method_frame_runs(method, call->site);
}

// Without a count, it is taken to run in every iteration of the innermost loop around it.
double method_runs_of(const Method *method, const Decision *call) {
    double counted = method_counted_runs(method, call);
    if (counted > 0) return counted;
    double runs = 1;
    for (int i = 0; i < MIN_OF(method->loops.count, 4 * NEARBY_LOOPS); i++) {
        const SourceLoop *loop = &method->loops.items[i];
        if (source_loop_covers(loop, call->site)) runs = MAX_OF(runs, loop->iterations);
    }
    return runs;
}
