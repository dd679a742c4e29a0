// What a dump lacks need not be what the JVM lacked.
#pragma once

#include "difftool/model/report.h"
#include "difftool/model/snapshot.h"

// Whether `dump` may simply not show the code that `old` has a counterpart of. If so, this is
// noted, and `doubt` is set where the method's fate matters.
bool absence_is_excused(Arena *arena, const Snapshot *dump, const Entry *old, MethodReport *report,
                        const char **doubt);
// Adds an error if the dump ends where a body was about to be shown. `dump` may be NULL.
void absence_require_last_body(Arena *arena, const Snapshot *dump, CaseReport *report);
