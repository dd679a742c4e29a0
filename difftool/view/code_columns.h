// A folded view as lines to print: labels, Java lines, instructions and summaries.
#pragma once

#include "difftool/model/report.h"
#include "difftool/view/code_fold.h"

typedef enum { ITEM_BLANK, ITEM_LABEL, ITEM_JAVA, ITEM_INSTRUCTION, ITEM_SUMMARY } CodeItemKind;

typedef struct {
    CodeItemKind kind;
    const char *text;
    const char *label; // a label's own, or the one that an instruction jumps to; or NULL
    Change change;
    LineKind sign; // whether it is on one side alone
    bool marked;
    double heat; // of an instruction, or of all that a summary stands for
} CodeItem;

typedef VEC(CodeItem) Column;

// Two columns of one length, the old code's and the new's.
void code_side_by_side(Arena *arena, const CodeView *view, Folding folding, Column columns[SIDES]);
Column code_unified(Arena *arena, const CodeView *view, Folding folding);
// Appends the unified column as a plain diff, without the Java lines.
void code_add_diff_lines(Arena *arena, const CodeView *view, Folding folding, DiffLines *lines);
// Fills in the `code` of each changed method from its bodies.
void code_spell_out(Arena *arena, Report *report);
