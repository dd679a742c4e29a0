// Shows a reader what a finding is about: its Java lines, and the machine code of both sides.
//
// evidence.c chooses the lines and the region of code, and whole_method.c takes all of it.
// code_diff.c makes two regions one list of rows (model/code_view.h), which code_align.c pairs.
// A format then has the rows folded (code_fold.h) and set in columns (code_columns.h).
#pragma once

#include "difftool/rules/rules.h"
#include "difftool/view/code_diff.h"

// Gives each of the inspection's findings its source and its code.
void view_findings(const Inspection *inspection);
// Gives the report each new body beside the old one, if there is one, and the inline tree.
void view_whole_method(Arena *arena, const Side sides[SIDES], MethodReport *report);
// The same for one body, with no old side.
MethodReport view_alone(Arena *arena, const Sources *sources, const Method *method);
// The main loops that correspond between two bodies.
Pairings view_main_loops(Arena *arena, const Side *new_side, const Method *old, const Method *new);
