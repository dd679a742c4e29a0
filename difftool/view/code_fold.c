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
    BRIEF_HOT_ROWS = 64,
    SHORT_IDLE_RUN = 8,
};

typedef enum { SHOWN, UNCHANGED, COLD, IDLE, REPEATED, CUT } Visibility;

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

// A comparison of sampled code keeps the instructions that have the time, each with the one before
// it, which is often what it waited for. The copies of an unrolled body stay folded.
static void pin_hot_rows(Fold *fold) {
    static const double outstanding = 0.04;
    double least = outstanding * code_heat(fold->view, NEW, 0, fold->count);
    for (int i = 0; least > 0 && i < fold->count; i++) {
        if (fold->view->rows.items[i].cells[NEW].heat < least) continue;
        for (int row = MAX_OF(i - 1, 0); row <= i; row++) {
            RowState *state = &fold->states[row];
            if (state->visibility == REPEATED) continue;
            state->visibility = SHOWN;
            state->pinned = true;
        }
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

typedef struct {
    int index, rows;
    double heat;
} BlockHeat;

static int hottest_first(const void *left, const void *right) {
    const BlockHeat *a = left, *b = right;
    if (a->heat != b->heat) return a->heat < b->heat ? 1 : -1;
    return a->index - b->index;
}

// Of sampled code on its own, the hottest blocks are shown, until they hold nearly all of its time
// or fill a screen. Unrolled copies are folded only if they are far too long, and then not an
// instruction that stands out.
static void hide_idle(Arena *arena, Fold *fold, Folding folding, double total) {
    static const double enough = 0.95, outstanding = 0.05;
    const CodeView *view = fold->view;
    const CodeSide *code = &view->sides[NEW];
    int count = code->blocks.count;
    BlockHeat *blocks = NEW_ARRAY(arena, BlockHeat, count);
    vec_each (row, view->rows) {
        BlockHeat *block = &blocks[row->cells[NEW].block];
        *block =
            (BlockHeat){row->cells[NEW].block, block->rows + 1, block->heat + row->cells[NEW].heat};
    }
    vec_sort_items(blocks, count, sizeof *blocks, hottest_first);
    bool *is_shown = NEW_ARRAY(arena, bool, count);
    double heat = 0;
    int rows = 0;
    for (int i = 0; i < count && heat < enough * total; i++) {
        if (folding == FOLD_BRIEF && rows >= BRIEF_HOT_ROWS) break;
        is_shown[blocks[i].index] = true;
        heat += blocks[i].heat;
        rows += blocks[i].rows;
        // A loop is not shown without its start.
        vec_each (next, code->blocks.items[blocks[i].index].successors)
            is_shown[*next] |= *code->blocks.items[*next].title != '\0';
    }
    bool keeps_copies = folding == FOLD_WHOLE || rows <= 2 * BRIEF_HOT_ROWS;
    for (int i = 0; i < fold->count; i++) {
        const CodeCell *cell = &view->rows.items[i].cells[NEW];
        RowState *state = &fold->states[i];
        if (is_shown[cell->block]) {
            state->pinned |= keeps_copies || cell->heat >= outstanding * total;
        } else {
            *state = (RowState){IDLE};
        }
    }
    // A short stretch between two hot ones is easier to read than to guess.
    for (int i = 0, last_shown = NONE; i < fold->count; i++) {
        if (fold->states[i].visibility == IDLE) continue;
        bool is_short = last_shown != NONE && i - last_shown <= SHORT_IDLE_RUN;
        while (is_short && ++last_shown < i) fold->states[last_shown].visibility = SHOWN;
        last_shown = i;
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
    if (state->visibility == IDLE) return arena_format(arena, "%d instructions", count);
    if (state->visibility == CUT) return arena_format(arena, "%d more instructions", count);
    int times = count / state->period;
    return arena_format(
        arena, "%d more like the last%s", times,
        state->period == 1 ? "" : arena_format(arena, " %d instructions", state->period));
}

double code_heat(const CodeView *view, SideIndex side, int row, int count) {
    double heat = 0;
    for (int i = row; i < row + count; i++) heat += view->rows.items[i].cells[side].heat;
    return heat;
}

Segments code_fold(Arena *arena, const CodeView *view, Folding folding) {
    Fold fold = {view, NEW_ARRAY(arena, RowState, view->rows.count), view->rows.count};
    pin_rows(&fold);
    double heat = view->sides[OLD].blocks.count ? 0 : code_heat(view, NEW, 0, fold.count);
    if (heat > 0) {
        hide_idle(arena, &fold, folding, heat);
    } else {
        hide_unchanged(&fold);
    }
    hide_repeats(&fold);
    if (heat == 0) pin_hot_rows(&fold);
    if (folding == FOLD_BRIEF && heat == 0) cut_to_a_screenful(&fold);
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
