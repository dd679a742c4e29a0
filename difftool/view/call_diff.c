// Calls are paired by their callees' names, and only among those of one caller. A diff of the whole
// trees as text would pair calls of different callers, and take a callee that grew for a new one.
#include "difftool/view/call_diff.h"

#include "difftool/view/line_diff.h"

#include <assert.h>

typedef struct {
    Arena *arena;
    CallLines lines;
} TreeDiff;

static char *on_one_line(char *text) {
    for (char *at = text; (at = strchr(at, '\n'));) *at = ' ';
    return text;
}

static KeyedLines titles_of(Arena *arena, const CallNodes *nodes) {
    KeyedLines lines = {0};
    vec_each (node, *nodes)
        vec_push(arena, lines, (KeyedLine){on_one_line(arena_string(arena, node->title))});
    return lines;
}

static void add_call(TreeDiff *diff, const CallNode *node, int depth, LineKind kind) {
    char *text = arena_format(diff->arena, "%*s%s %s", 2 * depth, "", node->title, node->outcome);
    vec_push(diff->arena, diff->lines,
             (CallLine){{kind, node->line, .text = on_one_line(text)}, node->title, node->fate});
}

static void add_whole(TreeDiff *diff, const CallNode *node, int depth, LineKind kind) {
    add_call(diff, node, depth, kind);
    vec_each (callee, node->callees) add_whole(diff, callee, depth + 1, kind);
}

static void add_level(TreeDiff *diff, const CallNodes *old, const CallNodes *new, int depth) {
    if (!old->count || !new->count) {
        vec_each (node, *old) add_whole(diff, node, depth, LINE_REMOVED);
        vec_each (node, *new) add_whole(diff, node, depth, LINE_ADDED);
        return;
    }
    KeyedLines old_titles = titles_of(diff->arena, old), new_titles = titles_of(diff->arena, new);
    DiffLines steps = line_diff(diff->arena, &old_titles, &new_titles);
    const CallNode *before = old->items, *after = new->items;
    assert(before && after);
    vec_each (step, steps) {
        if (step->kind != LINE_SAME) {
            add_whole(diff, step->kind == LINE_REMOVED ? before++ : after++, depth, step->kind);
            continue;
        }
        bool has_changed = before->fate != after->fate;
        if (has_changed) add_call(diff, before, depth, LINE_REMOVED);
        add_call(diff, after, depth, has_changed ? LINE_ADDED : LINE_SAME);
        vec_last(diff->lines).replaces = has_changed;
        add_level(diff, &before++->callees, &after++->callees, depth + 1);
    }
}

CallLines call_diff(Arena *arena, const Method *old, const Method *new) {
    TreeDiff diff = {arena};
    CallNodes before = old ? call_tree_of(arena, old) : (CallNodes){0};
    CallNodes after = call_tree_of(arena, new);
    add_level(&diff, &before, &after, 0);
    return diff.lines;
}
