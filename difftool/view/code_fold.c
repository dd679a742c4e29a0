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

typedef enum { SHOWN, UNCHANGED, COLD, REPEATED, CUT } Fate;

typedef struct {
    Fate fate;
    int period;   // if it is repeated
    bool pinned;  // it is shown whatever else holds
    bool heading; // a label that stands out is here
} RowState;

typedef struct {
    const CodeView *view;
    RowState *states;
    int count;
} Folder;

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

static void pin_rows(Folder *folder) {
    for (int i = 0; i < folder->count; i++) {
        folder->states[i].pinned |= closes_loop(folder->view, i);
        for (int near = MAX_OF(i - MARK_CONTEXT, 0);
             folder->view->rows.items[i].marked && near <= MIN_OF(i + 1, folder->count - 1); near++)
            folder->states[near].pinned = true;
    }
    for (SideIndex side = OLD; side < SIDES; side++) {
        vec_each (block, folder->view->sides[side].blocks)
            folder->states[block->row].heading |= code_block_stands_out(block);
    }
}

static void hide(Folder *folder, int row, Fate fate) {
    if (!folder->states[row].pinned) folder->states[row].fate = fate;
}

// Only the gravest kind of change in a view is shown: cold code only if the code that runs is the
// same, and changed registers only if nothing else changed there.
static int gravity(const CodeView *view, const CodeRow *row) {
    if (row->change == CHANGE_NONE) return 0;
    return (block_of(view, row)->cold ? 1 : 3) + (row->change != CHANGE_REGISTER);
}

static void hide_unchanged(Folder *folder) {
    const CodeView *view = folder->view;
    int gravest = 1;
    vec_each (row, view->rows) gravest = MAX_OF(gravest, gravity(view, row));
    for (int i = 0; i < folder->count; i++) {
        bool is_near = false, is_cold = block_of(view, &view->rows.items[i])->cold;
        for (int j = MAX_OF(i - CONTEXT, 0); j <= MIN_OF(i + CONTEXT, folder->count - 1); j++)
            is_near |= gravity(view, &view->rows.items[j]) == gravest &&
                       block_of(view, &view->rows.items[j])->cold == is_cold;
        if (!is_near) hide(folder, i, is_cold ? COLD : UNCHANGED);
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
static int repeated_rows(const Folder *folder, int first, int period) {
    const CodeRow *rows = folder->view->rows.items;
    int end = first + period;
    while (end < folder->count && folder->states[end - period].fate == SHOWN &&
           folder->states[end].fate == SHOWN && !folder->states[end].pinned &&
           !folder->states[end].heading && are_alike(&rows[end - period], &rows[end]))
        end++;
    return (end - first) / period * period - period;
}

static void hide_repeats(Folder *folder) {
    for (int first = 0; first < folder->count; first++) {
        int most = LEAST_REPEATED - 1, best = 0;
        for (int period = 1; period <= MAX_PERIOD; period++) {
            int repeated = repeated_rows(folder, first, period);
            if (repeated <= most) continue;
            most = repeated;
            best = period;
        }
        if (!best) continue;
        for (int i = first + best; i < first + best + most; i++)
            folder->states[i] = (RowState){REPEATED, best};
        first += best + most - 1;
    }
}

static void cut_to_a_screenful(Folder *folder) {
    const CodeRow *rows = folder->view->rows.items;
    for (int i = 0, shown = 0, run = 0; i < folder->count; i++) {
        Fate fate = folder->states[i].fate;
        if (i && (rows[i].change != rows[i - 1].change || fate == REPEATED)) run = 0;
        bool follows_cut = i && folder->states[i - 1].fate == CUT;
        if (fate == SHOWN ? run++ >= BRIEF_RUN || shown++ >= BRIEF_ROWS
                          : follows_cut && (fate == REPEATED || shown >= BRIEF_ROWS))
            hide(folder, i, CUT);
    }
}

static const char *summary_of(Arena *arena, const Folder *folder, int first, int count) {
    const RowState *state = &folder->states[first];
    int changed = 0;
    for (int i = first; i < first + count; i++)
        changed += folder->view->rows.items[i].change != CHANGE_NONE;
    if (state->fate == UNCHANGED)
        return arena_format(arena, "%d instructions, unchanged%s", count,
                            changed ? " but for registers" : "");
    if (state->fate == COLD && !folder->view->sides[OLD].blocks.count)
        return arena_format(arena, "%d cold instructions", count);
    if (state->fate == COLD)
        return arena_format(arena, "%d cold instructions, %s", count,
                            changed ? arena_format(arena, "%d changed", changed) : "unchanged");
    if (state->fate == CUT) return arena_format(arena, "%d more instructions", count);
    int times = count / state->period;
    return arena_format(
        arena, "%d more like the last%s", times,
        state->period == 1 ? "" : arena_format(arena, " %d instructions", state->period));
}

Passages code_fold(Arena *arena, const CodeView *view, Folding folding) {
    Folder folder = {view, NEW_ARRAY(arena, RowState, view->rows.count), view->rows.count};
    pin_rows(&folder);
    hide_unchanged(&folder);
    hide_repeats(&folder);
    if (folding == FOLD_BRIEF) cut_to_a_screenful(&folder);
    Passages passages = {0};
    for (int first = 0, end = 1; first < folder.count; first = end++) {
        Fate fate = folder.states[first].fate;
        while (fate != SHOWN && end < folder.count && folder.states[end].fate == fate &&
               !folder.states[end].heading)
            end++;
        int count = end - first;
        vec_push(arena, passages,
                 (Passage){first, count,
                           count < LEAST_HIDDEN ? NULL : summary_of(arena, &folder, first, count)});
    }
    return passages;
}
