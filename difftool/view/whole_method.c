// The whole of a method's code and its inline tree, for the reports that show them.
#include "difftool/view/view.h"

#include "difftool/view/call_diff.h"

Pairings view_main_loops(Arena *arena, const Side *new_side, const Method *old, const Method *new) {
    Pairings loops = {0};
    vec_each (loop, new_side->loops) {
        if (loop->method != new || !loop->partner || loop->partner->method != old) continue;
        vec_push(arena, loops, (Pairing){{loop->partner->facts->main, loop->facts->main}});
    }
    return loops;
}

void view_whole_method(Arena *arena, const Side sides[SIDES], MethodReport *report) {
    for (int i = 0; i < sides[NEW].bodies.count; i++) {
        const Method *new = sides[NEW].bodies.items[i];
        CodeRequest request = {"the method", .sources = {sides[OLD].sources, sides[NEW].sources}};
        if (new->body->osr)
            request.title = arena_format(arena, "the OSR body that is entered at bytecode %d",
                                         new->body->osr_bci);
        request.regions[NEW] = region_of_whole(arena, new);
        if (sides[OLD].method) {
            const Method *old = side_body_like(&sides[OLD], i);
            request.regions[OLD] = region_of_whole(arena, old);
            request.loops = view_main_loops(arena, &sides[NEW], old, new);
        }
        vec_push(arena, report->bodies, code_diff(arena, &request));
    }
    report->inlining = call_diff(arena, sides[OLD].method, sides[NEW].method);
}

MethodReport view_alone(Arena *arena, const Sources *sources, const Method *method) {
    MethodReport report = {body_full_name(arena, method->body), STATUS_ADDED};
    const Side sides[SIDES] = {[NEW] = {method->body->vm, sources, method, {&method, 1}}};
    view_whole_method(arena, sides, &report);
    return report;
}
