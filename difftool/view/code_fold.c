// Every row starts as shown. Passes then hide what is far from a change, the further copies of an
// unrolled body, and what is over the budget. Neighbours that are hidden alike become one summary.
#include "difftool/view/code_fold.h"

enum {
    CONTEXT = 2,      // rows kept around a change
    MARK_CONTEXT = 4, // rows kept before the marked one, which are its compare and its loads
    LEAST_HIDDEN = 2, // a summary takes a line itself
    LEAST_REPEATED = 4,
    MAX_PERIOD = 64, // rows in one copy of an unrolled body
    BRIEF_RUN = 10,  // removed or added rows in a row
    BRIEF_ROWS = 24,
};

typedef enum { SHOWN, UNCHANGED, COLD, REPEATED, CUT } Visibility;

typedef struct {
    Visibility visibility;
    int period;   // if it is repeated
    bool pinned;  // it is shown whatever else holds
    bool heading; // a label that stands out is here
} RowState;

typedef struct {
    const CodeView *view;
    RowState *states;
    int count;
} Fold;

static SideIndex side_of(const CodeRow *row) { return row->cells[NEW].text ? NEW : OLD; }

static const CodeBlock *block_of(const CodeView *view, const CodeRow *row) {
    return &view->sides[side_of(row)].blocks.items[row->cells[side_of(row)].block];
}

static bool closes_loop(const CodeView *view, int index) {
    const CodeRow *row = &view->rows.items[index];
    int target = row->cells[side_of(row)].target;
    const CodeBlock *block =
        target == NONE ? NULL : &view->sides[side_of(row)].blocks.items[target];
    return block && *block->title && block->row <= index && !block_of(view, row)->cold;
}

static void pin_rows(Fold *fold) {
    for (int i = 0; i < fold->count; i++) {
        fold->states[i].pinned |= closes_loop(fold->view, i);
        if (!fold->view->rows.items[i].marked) continue;
        for (int near = MAX_OF(i - MARK_CONTEXT, 0); near <= MIN_OF(i + 1, fold->count - 1); near++)
            fold->states[near].pinned = true;
    }
    for (SideIndex side = OLD; side < SIDES; side++) {
        vec_each (block, fold->view->sides[side].blocks)
            fold->states[block->row].heading |= code_block_stands_out(block);
    }
}

static void hide(Fold *fold, int row, Visibility visibility) {
    if (!fold->states[row].pinned) fold->states[row].visibility = visibility;
}

// Only the most important kind of change in a view is shown: cold code only if the code that runs
// is the same, and changed registers only if nothing else changed there.
static int importance(const CodeView *view, const CodeRow *row) {
    if (row->change == CHANGE_NONE) return 0;
    return (block_of(view, row)->cold ? 1 : 3) + (row->change != CHANGE_REGISTER);
}

static void hide_unchanged(Fold *fold) {
    const CodeView *view = fold->view;
    int highest = 1;
    vec_each (row, view->rows) highest = MAX_OF(highest, importance(view, row));
    for (int i = 0; i < fold->count; i++) {
        bool is_near = false, is_cold = block_of(view, &view->rows.items[i])->cold;
        for (int j = MAX_OF(i - CONTEXT, 0); j <= MIN_OF(i + CONTEXT, fold->count - 1); j++)
            is_near |= importance(view, &view->rows.items[j]) == highest &&
                       block_of(view, &view->rows.items[j])->cold == is_cold;
        if (!is_near) hide(fold, i, is_cold ? COLD : UNCHANGED);
    }
}

// Copies of an unrolled body differ in their offsets, registers and labels, which are all numbers.
static bool differ_in_numbers_alone(const char *a, const char *b) {
    static const char numerals[] = "0123456789+-";
    for (;; a++, b++) {
        a += strspn(a, numerals);
        b += strspn(b, numerals);
        if (*a != *b || !*a) return *a == *b;
    }
}

static bool are_alike(const CodeRow *a, const CodeRow *b) {
    if (a->change != b->change && !(change_is_renaming(a->change) && change_is_renaming(b->change)))
        return false;
    for (SideIndex side = OLD; side < SIDES; side++) {
        const char *first = a->cells[side].text, *second = b->cells[side].text;
        if (first && second && !differ_in_numbers_alone(first, second)) return false;
    }
    return true;
}

// How many rows after the `period` ones at `first` are whole copies of those.
static int repeated_rows(const Fold *fold, int first, int period) {
    const CodeRow *rows = fold->view->rows.items;
    int end = first + period;
    for (; end < fold->count; end++) {
        const RowState *original = &fold->states[end - period], *copy = &fold->states[end];
        if (original->visibility != SHOWN || copy->visibility != SHOWN) break;
        if (copy->pinned || copy->heading || !are_alike(&rows[end - period], &rows[end])) break;
    }
    return (end - first) / period * period - period;
}

static void hide_repeats(Fold *fold) {
    for (int first = 0; first < fold->count; first++) {
        int most = LEAST_REPEATED - 1, best = 0;
        for (int period = 1; period <= MAX_PERIOD; period++) {
            int repeated = repeated_rows(fold, first, period);
            if (repeated <= most) continue;
            most = repeated;
            best = period;
        }
        if (!best) continue;
        for (int i = first + best; i < first + best + most; i++)
            fold->states[i] = (RowState){REPEATED, best};
        first += best + most - 1;
    }
}

static void cut_to_a_screenful(Fold *fold) {
    const CodeRow *rows = fold->view->rows.items;
    for (int i = 0, shown = 0, run = 0; i < fold->count; i++) {
        Visibility visibility = fold->states[i].visibility;
        if (i && (rows[i].change != rows[i - 1].change || visibility == REPEATED)) run = 0;
        if (visibility == SHOWN) {
            if (run++ >= BRIEF_RUN || shown++ >= BRIEF_ROWS) hide(fold, i, CUT);
        } else if (i && fold->states[i - 1].visibility == CUT) {
            // A summary of rows that were themselves cut would make no sense.
            if (visibility == REPEATED || shown >= BRIEF_ROWS) hide(fold, i, CUT);
        }
    }
}

static const char *summary_of(Arena *arena, const Fold *fold, int first, int count) {
    const RowState *state = &fold->states[first];
    int changed = 0;
    for (int i = first; i < first + count; i++)
        changed += fold->view->rows.items[i].change != CHANGE_NONE;
    if (state->visibility == UNCHANGED)
        return arena_format(arena, "%d instructions, unchanged%s", count,
                            changed ? " but for registers" : "");
    if (state->visibility == COLD && !fold->view->sides[OLD].blocks.count)
        return arena_format(arena, "%d cold instructions", count);
    if (state->visibility == COLD)
        return arena_format(arena, "%d cold instructions, %s", count,
                            changed ? arena_format(arena, "%d changed", changed) : "unchanged");
    if (state->visibility == CUT) return arena_format(arena, "%d more instructions", count);
    int times = count / state->period;
    return arena_format(
        arena, "%d more like the last%s", times,
        state->period == 1 ? "" : arena_format(arena, " %d instructions", state->period));
}

Segments code_fold(Arena *arena, const CodeView *view, Folding folding) {
    Fold fold = {view, NEW_ARRAY(arena, RowState, view->rows.count), view->rows.count};
    pin_rows(&fold);
    hide_unchanged(&fold);
    hide_repeats(&fold);
    if (folding == FOLD_BRIEF) cut_to_a_screenful(&fold);
    Segments segments = {0};
    for (int first = 0, end = 1; first < fold.count; first = end++) {
        Visibility visibility = fold.states[first].visibility;
        while (visibility != SHOWN && end < fold.count &&
               fold.states[end].visibility == visibility && !fold.states[end].heading)
            end++;
        int count = end - first;
        vec_push(arena, segments,
                 (Segment){first, count,
                           count < LEAST_HIDDEN ? NULL : summary_of(arena, &fold, first, count)});
    }
    return segments;
}
