// The instructions that differ between two pieces of code.
#pragma once

#include "difftool/compare/findings.h"
#include "difftool/compare/match_blocks.h"

// `focus`, an instruction of either side or NULL, is marked. `old` may be empty.
DiffLines code_diff(Arena *arena, const Region *old, const Region *new, const Insn *focus);
