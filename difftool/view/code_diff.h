// The instructions that differ between two pieces of code.
#pragma once

#include "difftool/model/sources.h"
#include "difftool/view/code_align.h"

typedef struct {
    const char *title;
    Region regions[SIDES]; // the old one may be empty
    const Sources *sources[SIDES];
    Pairings loops;    // machine loops that are known to correspond
    const Insn *focus; // an instruction of either side to mark, or NULL
    bool only_near_focus;
} CodeRequest;

CodeView code_diff(Arena *arena, const CodeRequest *request);
// "main loop, 8 × unrolled, 256-bit"
const char *code_loop_title(Arena *arena, const Method *method, int machine_loop);
