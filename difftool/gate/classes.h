// Whether the classes that ran are the program that was meant. jitgate builds no work tree and
// cannot see into a command, so it goes by where each JVM says that it found a class, and by the
// project's source for that class. A library, which has no source here, may be anywhere.
#pragma once

#include "difftool/gate/base.h"

// Fails if the commit's workload is compiled from a file of the work tree.
bool classes_have_own_source(Arena *arena, const Base *base, const Workload *old, Error *error);
// Fails if the commit's run, `old`, took the project's classes from where the work tree's run did.
bool classes_are_apart(Arena *arena, const Base *base, const Snapshot *old, const Snapshot *new,
                       Error *error);
// A caveat for each source that has changed since the base, where its classes may not have. `old`
// may be NULL. Where a change cannot be known, the report gets a note.
Caveats classes_find_stale(Arena *arena, const Base *base, const Snapshot *old, const Snapshot *new,
                           CaseReport *report);
