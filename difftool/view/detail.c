#include "difftool/view/detail.h"

#include "difftool/explain/remarks.h"
#include "difftool/view/line_diff.h"

Pairings detail_main_loops(const Comparison *comparison, const Method *old, const Method *new) {
    Pairings loops = {0};
    vec_each (view, comparison->sides[NEW].loops) {
        if (view->method == new && view->partner && view->partner->method == old)
            vec_push(comparison->arena, loops,
                     (Pairing){{view->partner->loop->main, view->loop->main}});
    }
    return loops;
}

static KeyedLines inline_tree(Arena *arena, const Side *side) {
    KeyedLines lines = {0};
    Remarks remarks = side->method ? remarks_on(arena, &side->snapshot->sources, side->method, true)
                                   : (Remarks){0};
    vec_each (remark, remarks) {
        if (remark->topic != TOPIC_CALLS || !remark->text) continue;
        char *text = arena_format(arena, "%*s%s", 2 * remark->depth, "", remark->text);
        for (char *at = text; (at = strchr(at, '\n'));) *at = ' ';
        vec_push(
            arena, lines,
            (KeyedLine){text, {.number = remark->site ? remark->site->line : 0, .text = text}});
    }
    return lines;
}

void detail_add(const Comparison *comparison) {
    Arena *arena = comparison->arena;
    const Side *old = &comparison->sides[OLD], *new = &comparison->sides[NEW];
    for (int i = 0; i < new->bodies.count; i++) {
        const Method *before =
                         old->method ? old->bodies.items[MIN_OF(i, old->bodies.count - 1)] : NULL,
                     *after = new->bodies.items[i];
        CodeRequest request = {
            after->body->osr ? arena_format(arena, "the OSR body that is entered at bytecode %d",
                                            after->body->osr_bci)
                             : "the method",
            {before ? region_of_whole(arena, before) : (Region){0}, region_of_whole(arena, after)},
            {old->snapshot, new->snapshot},
            detail_main_loops(comparison, before, after)};
        vec_push(arena, comparison->report->bodies, code_diff(arena, &request));
    }
    KeyedLines before = inline_tree(arena, old), after = inline_tree(arena, new);
    comparison->report->inlining = line_diff(arena, &before, &after);
}

MethodReport compare_with_nothing(Arena *arena, const Snapshot *snapshot, const Method *method) {
    MethodReport report = {body_full_name(arena, method->body), STATUS_ADDED};
    detail_add(
        &(Comparison){arena, .sides[NEW] = {snapshot, method, {&method, 1}}, .report = &report});
    return report;
}
