// The ranked list that every format opens with: a row for each folded finding, the worst first.
#pragma once

#include "difftool/report/folding.h"
#include "difftool/report/page.h"

// What a finding is ranked by, as cells of a table. Each is "" if it is not known.
typedef enum {
    COST_TIME,    // "2.4×": its case's measured time, over the old
    COST_SAMPLES, // "31%" of a profiler's
    COST_WORK,    // "+40%": the estimated work that it adds, or that an improvement saves
    COST_COUNT
} CostKind;

const char *summary_cost(Arena *arena, const DistinctFinding *head, CostKind kind);
// "Case time"
const char *summary_cost_heading(CostKind kind);
// Whether any of the findings has such a cost, and so whether it deserves a column.
bool summary_has_cost(Arena *arena, const DistinctFindings *heads, CostKind kind);

// The first of each kind. Warnings of little weight get a few rows only if nothing is worse.
DistinctFindings summary_choose(Arena *arena, const DistinctFindings *heads, int most_losses,
                                int most_improvements);
// The first rows as aligned text. A single finding is its own list, and gets none.
void summary_add(Page *page, const DistinctFindings *heads);
// The same as lines, for a format that quotes them.
Strings summary_lines(Arena *arena, const DistinctFindings *heads);
