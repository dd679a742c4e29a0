#include "difftool/view/line_diff.h"

#include <git2.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
    Arena *arena;
    const KeyedLines *old, *new;
    int old_at, new_at;
    DiffLines lines;
} Walk;

static void take(Walk *walk, LineKind kind, int count) {
    for (; count > 0; count--) {
        DiffLine line = kind == LINE_REMOVED ? walk->old->items[walk->old_at].line
                                             : walk->new->items[walk->new_at].line;
        line.kind = kind;
        if (kind == LINE_SAME) line.marked |= walk->old->items[walk->old_at].line.marked;
        walk->old_at += kind != LINE_ADDED;
        walk->new_at += kind != LINE_REMOVED;
        vec_push(walk->arena, walk->lines, line);
    }
}

// A hunk's start counts from 1, but for an empty side it is the line before.
static int on_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context) {
    Walk *walk = context;
    (void)delta;
    take(walk, LINE_SAME, hunk->old_start - (hunk->old_lines > 0) - walk->old_at);
    take(walk, LINE_REMOVED, hunk->old_lines);
    take(walk, LINE_ADDED, hunk->new_lines);
    return 0;
}

static Text keys_of(Arena *arena, const KeyedLines *lines) {
    Text text = text_new(arena);
    vec_each (line, *lines) text_format(&text, "%s\n", line->key);
    return text;
}

static void stop_libgit2(void) { git_libgit2_shutdown(); }

static void start_libgit2(void) {
    git_libgit2_init();
    atexit(stop_libgit2);
}

DiffLines line_diff(Arena *arena, const KeyedLines *old, const KeyedLines *new) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_libgit2);
    Walk walk = {.arena = arena, .old = old, .new = new};
    Text before = keys_of(arena, old), after = keys_of(arena, new);
    git_diff_options options = GIT_DIFF_OPTIONS_INIT;
    options.flags = GIT_DIFF_PATIENCE | GIT_DIFF_FORCE_TEXT;
    options.context_lines = 0;
    if (git_diff_buffers(before.data, (size_t)before.length, NULL, after.data, (size_t)after.length,
                         NULL, &options, NULL, NULL, on_hunk, NULL, &walk) == 0)
        take(&walk, LINE_SAME, new->count - walk.new_at);
    // If libgit2 failed, showing the rest as replaced is still true.
    take(&walk, LINE_REMOVED, old->count - walk.old_at);
    take(&walk, LINE_ADDED, new->count - walk.new_at);
    return walk.lines;
}

static void keep_range(const DiffLines *lines, bool *kept, int first, int last) {
    for (int i = MAX_OF(first, 0); i <= MIN_OF(last, lines->count - 1); i++) kept[i] = true;
}

static void keep_changes(const DiffLines *lines, bool *kept, int context, int longest) {
    for (int start = 0, end = 0; start < lines->count; start = end) {
        while (end < lines->count && lines->items[end].kind == lines->items[start].kind) end++;
        if (lines->items[start].kind != LINE_SAME) {
            keep_range(lines, kept, start,
                       end - start <= longest + 1 ? end - 1 : start + longest - 1);
            continue;
        }
        if (start > 0) keep_range(lines, kept, start, MIN_OF(start + context, end) - 1);
        if (end < lines->count) keep_range(lines, kept, MAX_OF(end - context, start), end - 1);
    }
}

static void keep_near_mark(const DiffLines *lines, bool *kept, int mark, int longest) {
    keep_range(lines, kept, mark - longest / 2, mark + longest / 4);
    int start = mark;
    while (start > 0 && lines->items[start - 1].kind != LINE_SAME) start--;
    for (int i = start;
         i < MIN_OF(start + longest / 2, mark) && lines->items[i].kind == LINE_REMOVED; i++)
        kept[i] = true;
}

DiffLines line_diff_fold(Arena *arena, const DiffLines *lines, int context, int longest) {
    bool *kept = NEW_ARRAY(arena, bool, lines->count);
    int mark = 0;
    while (mark < lines->count && !lines->items[mark].marked) mark++;
    if (mark < lines->count) {
        keep_near_mark(lines, kept, mark, longest);
    } else {
        keep_changes(lines, kept, context, longest);
    }
    DiffLines folded = {0};
    for (int i = 0, hidden = 0; i < lines->count; i++) {
        hidden = kept[i] ? 0 : hidden + 1;
        bool ends_gap = hidden && (i + 1 == lines->count || kept[i + 1]);
        if (kept[i] || (ends_gap && hidden == 1)) {
            vec_push(arena, folded, lines->items[i]);
        } else if (ends_gap) {
            vec_push(arena, folded,
                     (DiffLine){.kind = LINE_TITLE,
                                .text = arena_format(arena, "... %d more lines", hidden)});
        }
    }
    return folded;
}
