// Judges one task of a check against its former self, which is a baseline or a run of the base.
//
//     capture   both sides, where there are two programs, which must not be the same classes
//     compare   by the work tree's settings; then time, and confirm what fails
//     account   for the old side's methods that nothing was compared with, and for stale classes
//     once more by the base's settings, if the change has loosened them, to list what it excuses
#pragma once

#include "difftool/gate/accounting.h"

// `program` is the task's. Returns the caveats.
Caveats judge_against_base(Arena *arena, const Accounting *accounting, const Task *task,
                           const Program *program, CaseReport *report);
