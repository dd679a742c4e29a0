// Differences that two runs of one unchanged program can show by chance.
#pragma once

#include "difftool/compare/compare.h"

// C2 does not inline a callee that already has large code, and whether it has depends on the order
// of compilation. Marks such a loss, and what it caused, as unstable, if the snapshots are known to
// be of the same classes, JDK and flags.
void chance_excuse_inlining(Arena *arena, const Snapshot *old, const Snapshot *new,
                            const Policy *policy, MethodReport *report);
