// Bodies of which a dump shows only a part.
#pragma once

#include "normalizer/isa/insn.h"

#define EXCERPT_HOT_REGIONS "only its hottest regions are shown"

// Puts an instruction "..." wherever code is not shown, and turns the branches that go there to it.
// Returns why the code is not whole, or NULL if it is. `insns` are resolved, and have their
// padding.
const char *excerpt_mark(Arena *arena, const Body *body, Insns *insns);
