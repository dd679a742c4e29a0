// Draws the jumps of a column of code in its margin.
#pragma once

#include "difftool/view/code_columns.h"

typedef struct {
    int width;      // in columns; 0 if there is no jump
    uint8_t *cells; // for each item, the directions in which lines leave each cell
} Margin;

Margin margin_draw(Arena *arena, const Column *column);
// The margin beside an item, or beside the further lines that it wraps onto.
const char *margin_text(Arena *arena, const Margin *margin, int item, bool is_continuation);
