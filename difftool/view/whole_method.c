// The whole of a method's code and its inline tree, for the reports that show them.
#include "difftool/view/view.h"

#include "difftool/explain/remarks.h"
#include "difftool/view/line_diff.h"

Pairings view_main_loops(Arena *arena, const Side *new_side, const Method *old, const Method *new) {
    Pairings loops = {0};
    vec_each (loop, new_side->loops) {
        if (loop->method != new || !loop->partner || loop->partner->method != old) continue;
        vec_push(arena, loops, (Pairing){{loop->partner->facts->main, loop->facts->main}});
    }
    return loops;
}

static KeyedLines inline_tree(Arena *arena, const Side *side) {
    KeyedLines lines = {0};
    if (!side->method) return lines;
    Remarks remarks = remarks_on(arena, side->sources, side->method, NULL, true);
    vec_each (remark, remarks) {
        if (remark->topic != TOPIC_CALLS || !remark->text) continue;
        char *text = arena_format(arena, "%*s%s", 2 * remark->depth, "", remark->text);
        for (char *at = text; (at = strchr(at, '\n'));) *at = ' ';
        int number = remark->site ? remark->site->line : 0;
        vec_push(arena, lines, (KeyedLine){text, {.number = number, .text = text}});
    }
    return lines;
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
    KeyedLines before = inline_tree(arena, &sides[OLD]), after = inline_tree(arena, &sides[NEW]);
    report->inlining = line_diff(arena, &before, &after);
}

MethodReport view_alone(Arena *arena, const Sources *sources, const Method *method) {
    MethodReport report = {body_full_name(arena, method->body), STATUS_ADDED};
    const Side sides[SIDES] = {[NEW] = {method->body->vm, sources, method, {&method, 1}}};
    view_whole_method(arena, sides, &report);
    return report;
}
