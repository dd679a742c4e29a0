// Compares two snapshots of one case: methods, then loops, then blocks, then instructions.
#pragma once

#include "difftool/model/case.h"
#include "difftool/model/report.h"
#include "difftool/model/snapshot.h"
#include "normalizer/method.h"

// Adds the methods, notes and errors to `report`. `old` may be NULL, and then every method is
// added, and only the policy's expectations are judged. With `whole_diffs`, each method that
// changed, is new or has a finding gets its `bodies` and `inlining`.
void compare_snapshots(Arena *arena, const Snapshot *old, const Snapshot *new, const Policy *policy,
                       bool whole_diffs, CaseReport *report);
// One body's view and inline tree, with no old side.
MethodReport compare_with_nothing(Arena *arena, const Snapshot *snapshot, const Method *method);
// Accepts the findings that the policy allows.
void compare_apply_allowances(Arena *arena, const Policy *policy, CaseReport *report);
// Turns a finding into an `unstable` one, with a word on why.
void finding_mark_unstable(Arena *arena, const Policy *policy, Finding *finding,
                           const char *evidence);
