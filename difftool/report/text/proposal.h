// What `init` says of the cases that it tried.
#pragma once

#include "difftool/init/pick.h"
#include "difftool/report/page.h"

// How many cases there are, and how long a check of all would take.
void text_tryout(Page *page, const Tryout *tryout);
// The cases that failed, each with the gist of its message.
void text_failures(Page *page, const Tryout *tryout);
// What was kept within the budget, and what was left out for which reason.
void text_picks(Page *page, const Tryout *tryout, const HotCoverage *coverage);
// "40 s", "12 minutes", "3.5 hours"
const char *rough_duration(Arena *arena, double seconds);
