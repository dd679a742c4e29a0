// Two pieces of machine code, aligned instruction by instruction. Like the findings, it is plain
// text and numbers. Indexes are within one side, and NONE where there is nothing.
#pragma once

#include "normalizer/flow/graph.h"

typedef enum { OLD, NEW, SIDES } SideIndex;

// The values are the marks in a report's gutter.
typedef enum {
    CHANGE_NONE = ' ',
    CHANGE_REGISTER = '~', // or stack slot, or place in the block; it may be on one side alone
    CHANGE_CONSTANT = '#',
    CHANGE_OPERANDS =
        '!', // one opcode, with other kinds of operand other inputs or another destination
    CHANGE_REMOVED = '-',
    CHANGE_ADDED = '+',
} Change;

static inline bool change_is_renaming(Change change) {
    return change == CHANGE_NONE || change == CHANGE_REGISTER;
}

typedef struct {
    const char *file;
    int number;
    const char *text; // NULL if the source is not at hand
} JavaLine;

typedef struct {
    const char *label; // blocks that match share theirs
    const char *title; // of the loop that it starts, or ""
    int row;           // where its label stands
    bool cold, moved;
    Ints successors;
} CodeBlock;

typedef struct {
    const char *text; // NULL if this side has no instruction in the row
    int block, target, line;
    float heat; // its share of a sampled run, in percent
} CodeCell;

typedef struct {
    Change change;
    bool marked; // the instruction that a finding is about
    CodeCell cells[SIDES];
} CodeRow;

typedef struct {
    VEC(CodeBlock) blocks;
    VEC(JavaLine) lines; // those of its instructions, and their neighbours, in no order
} CodeSide;

typedef struct {
    const char *title;
    bool is_one_loop; // so the label of its first block repeats the title
    Arch arch;
    CodeSide sides[SIDES];
    VEC(CodeRow) rows; // in the new side's order, cold code last; empty if there is no view
} CodeView;

typedef VEC(CodeView) CodeViews;
