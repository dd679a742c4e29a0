// Differences that two runs of one unchanged program can show by chance.
#pragma once

#include "difftool/compare/compare.h"

// Whether nothing in the snapshots shows a change of JDK, flags, source or bytecode.
bool chance_is_only_difference(const Snapshot *old, const Snapshot *new);
// C2 does not inline a callee that already has large code, and whether it has depends on the order
// of compilation. Marks such a loss, and what it caused, as unstable.
void chance_excuse_inlining(Arena *arena, const Policy *policy, MethodReport *report);
