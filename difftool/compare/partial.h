// What a dump lacks need not be what the JVM lacked. These say what may still be concluded. A
// doubt is a message for the user, and keeps the case from passing.
#pragma once

#include "difftool/rules/rules.h"

// Whether `dump` may simply not show the counterpart of `old`. If so, this is noted, and `doubt` is
// set where the method's fate matters.
bool partial_may_lack(Arena *arena, const Snapshot *dump, const Entry *old, MethodReport *report,
                      const char **doubt);
// Adds an error if the dump ends where a body was about to be shown.
void partial_require_last_body(Arena *arena, const Snapshot *dump, Strings *errors);
// Adds an error if a side is a compile log alone, which can show a loss but not that there is none.
void partial_require_code(Arena *arena, const Snapshot *old, const Snapshot *new, Strings *errors);
// Before the rules run: why they cannot, with what is known instead; or NULL.
const char *partial_damage(Arena *arena, const Side sides[SIDES],
                           const Snapshot *const snapshots[SIDES], bool are_identical);
// After the rules have run: why finding nothing proves nothing; or NULL.
const char *partial_blind_spot(const Inspection *inspection, const Policy *policy,
                               const char *origin);
// Notes what was not compared, and gives the findings their share of a profiler's samples.
void partial_annotate(const Inspection *inspection);
