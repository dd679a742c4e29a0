// Adds to a comparison what the clock and the samples showed.
#include "difftool/compare/compare.h"

#include "difftool/rules/slower.h"
#include "difftool/view/view.h"

// The report of a method, which is named without its signature. Of several overloads, one that
// changed is the likelier. A method that is not chosen is added, as one that was not checked.
static MethodReport *report_for(Arena *arena, const Side sides[SIDES], const char *name,
                                CaseReport *report) {
    const Method *body = sides[NEW].method;
    const char *exact =
        body && same(body->body->name, name) ? body_full_name(arena, body->body) : name;
    MethodReport *found = NULL;
    vec_each (method, report->methods) {
        if (same(method->name, exact)) return method;
        const char *signature = after_prefix(method->name, name);
        if (signature && *signature == '(' && (!found || method->status != STATUS_IDENTICAL))
            found = method;
    }
    if (found) return found;
    MethodReport added = {exact, STATUS_ADDED};
    if (sides[OLD].method && body)
        added.status =
            method_is_same_code(sides[OLD].method, body, 1) ? STATUS_IDENTICAL : STATUS_CHANGED;
    vec_push(arena, added.notes, "it is not chosen, so the other rules did not look at it");
    vec_push(arena, report->methods, added);
    return &vec_last(report->methods);
}

void compare_add_slower(Arena *arena, const Snapshot *old, const Snapshot *new,
                        CaseReport *report) {
    Side sides[SIDES];
    MethodReport found = {0};
    Inspection inspection = {arena, sides, &found};
    slower_inspect(&inspection, sides, (const Snapshot *[]){old, new}, report);
    view_findings(&inspection);

    // It goes first, since it has the figure.
    MethodReport *method = report_for(arena, sides, found.name, report);
    vec_each (finding, method->findings) {
        if (finding->caused_by != NO_CAUSE) finding->caused_by++;
        vec_push(arena, found.findings, *finding);
    }
    method->findings = found.findings;

    // The sampled code takes the place of the captured, so that all of it is shown with its heat.
    const Body *sampled = sides[NEW].method ? sides[NEW].method->body : NULL;
    if (!sampled || !sampled->is_sampled || !same(body_full_name(arena, sampled), method->name))
        return;
    if (!method->bodies.count || !sides[OLD].method) return;
    if (!same(sides[OLD].method->body->name, sampled->name)) return;
    method->bodies.count = 0;
    view_whole_method(arena, sides, method);
}
