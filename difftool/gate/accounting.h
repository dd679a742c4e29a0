// A check accounts for everything that the base gated: each of the base's cases is the old side of
// one of the plan's, or is named in a caveat.
//
// Cases are paired by name. What is left on both sides is then paired by what it runs, so that
// neither a rename nor another parameter carries a regression past the gate. This looks at the
// whole plan and at no code, so every shard comes to the same pairs.
#pragma once

#include "difftool/gate/base.h"

// What a task was in the base.
typedef struct {
    const char *name;          // the task's own, unless it has been renamed
    const Case *whole;         // the base's settings for it, or NULL if there are none
    bool has_other_parameters; // it is the same benchmark, with other values
} Former;

typedef struct {
    const Base *base;
    Map renamed; // Formers, by the names of tasks
    Caveats caveats;
} Accounting;

Accounting accounting_of(Arena *arena, const Plan *plan, const Base *base);
Former accounting_former(const Accounting *accounting, const Task *task);
// The caveat for a case of the base that nothing was compared with.
Caveat accounting_case_is_gone(Arena *arena, const Base *base, const char *name);
