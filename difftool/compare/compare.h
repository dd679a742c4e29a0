// Compares two snapshots of one case, by taking each method through the stages:
//
//     match → rules → view → verdict
//
// compare.c pairs the methods and spreads them over the processors, method.c takes one pair, and
// partial.c decides what may be said when a side is a dump that does not show everything.
#pragma once

#include "difftool/model/case.h"
#include "difftool/model/report.h"
#include "difftool/model/snapshot.h"

// Adds the methods, notes and errors to `report`, with a verdict from the policy alone. `old` may
// be NULL, and then every method is added, and only the policy's expectations are judged. With
// `whole_diffs`, each method that changed, is new or has a finding gets its `bodies` and
// `inlining`.
void compare_snapshots(Arena *arena, const Snapshot *old, const Snapshot *new, const Policy *policy,
                       bool whole_diffs, CaseReport *report);
// Adds the `slower` finding to a report whose timing says so. The snapshots should have samples. It
// has no severity and no words until the verdict is asked again.
void compare_add_slower(Arena *arena, const Snapshot *old, const Snapshot *new, CaseReport *report);
