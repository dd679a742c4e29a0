// Bodies of which a dump shows only a part.
#pragma once

#include "normalizer/isa/insn.h"

#define EXCERPT_HOT_REGIONS "only its hottest regions are shown"

#define EXCERPT_NO_CODE "the compile log has no machine code in it"

typedef struct {
    const char *missing; // why the code is not whole, or NULL if it is
    uint64_t cut_loop;   // the address of a branch that closes a loop whose head is not shown, or 0
} Excerpt;

// Puts an instruction "..." wherever code is not shown, and turns the branches that go there to it.
// `insns` are resolved, and have their padding.
Excerpt excerpt_mark(Arena *arena, const Body *body, Insns *insns);
