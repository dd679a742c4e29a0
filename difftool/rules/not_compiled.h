// The part of not-compiled that is about whole methods. It has no two bodies to compare, so it is
// told what became of a method.
#pragma once

#include "difftool/model/snapshot.h"
#include "difftool/rules/rules.h"

typedef struct {
    Arena *arena;
    const Snapshot *old, *new; // `old` may be NULL
    const Policy *policy;
    const Weighing *weighing;
} CaseSides;

// A chosen method of the old side has no partner.
void not_compiled_removed(const CaseSides *sides, const Entry *old, MethodReport *report);
// A chosen method of the new side has no partner. That is news if it was missed before.
void not_compiled_added(const CaseSides *sides, const Entry *new, MethodReport *report);
// A method had a standard body, and now has only OSR bodies.
void not_compiled_only_osr(const CaseSides *sides, const Entry *new, MethodReport *report);
// One side has a method from C1, and the other from an optimizing compiler.
void not_compiled_other_tier(const CaseSides *sides, const Entry *new, MethodReport *report);
// Adds the methods that were asked for by name and have no code on either side.
void not_compiled_on_either_side(const CaseSides *sides, CaseReport *report);
