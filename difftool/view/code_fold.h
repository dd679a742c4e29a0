// Chooses the rows of a view that are worth reading, and sums up the others.
#pragma once

#include "difftool/model/code_view.h"

typedef enum {
    FOLD_WHOLE, // hides what is unchanged, cold or repeated
    FOLD_BRIEF, // and keeps at most a screenful of the rest
} Folding;

// One row that is shown, or a run of rows that are not.
typedef struct {
    int row, count;
    const char *summary; // NULL if it is shown
} Segment;

typedef VEC(Segment) Segments;

// A row that starts a loop or a moved block starts a segment, unless samples show that it is idle.
Segments code_fold(Arena *arena, const CodeView *view, Folding folding);
// The share of a sampled run that `count` rows of one side took.
double code_heat(const CodeView *view, SideIndex side, int row, int count);

// Whether a block's label is worth showing even if nothing that is shown jumps to it.
static inline bool code_block_stands_out(const CodeBlock *block) {
    return *block->title || block->moved;
}
