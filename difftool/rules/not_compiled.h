// A chosen method that has no C2 code was not checked, and so never passes.
#pragma once

#include "difftool/compare/compare.h"

// Judges a method of `old` that has no partner in `new`.
void judge_missing_method(Arena *arena, const Entry *old, const Snapshot *new, const Policy *policy,
                          MethodReport *report);
// Judges a method that has a standard body in `old` and only OSR bodies in `new`.
void judge_only_osr(Arena *arena, const Entry *first, const Snapshot *new, const Policy *policy,
                    MethodReport *report);
// Reports a method that has a body in `new` and had none in `old`, if that was a fault.
void judge_newly_compiled(Arena *arena, const Snapshot *old, const Entry *first,
                          const Snapshot *new, MethodReport *report);
// Adds the methods that were asked for by name and have no code on either side.
void judge_gaps(Arena *arena, const Snapshot *old, const Snapshot *new, const Policy *policy,
                CaseReport *report);
// For a method that one side has from C1 and the other from an optimizing compiler.
void judge_tier(Arena *arena, const Entry *first, const Snapshot *new, const Policy *policy,
                MethodReport *report);
