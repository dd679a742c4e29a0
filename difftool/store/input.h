// Opens whatever a command takes as an INPUT: a snapshot, a baseline, a dump, REV:PATH or "-".
#pragma once

#include "difftool/model/snapshot.h"

// With `patterns`, those methods become the chosen ones. Fails if the input has no method at all.
bool input_load(Arena *arena, const char *input, const Strings *patterns, Snapshots *snapshots,
                Error *error);
// The same, for each_chosen_method() alone: the code of a log is left in its file until then. With
// `every_body`, each compilation in a dump becomes a snapshot, and not only each method's best.
bool input_outline(Arena *arena, const char *input, const Strings *patterns, bool every_body,
                   Snapshots *snapshots, Error *error);
// Loads two inputs side by side.
bool input_load_both(Arena *arena, const char *const inputs[2], const Strings *patterns,
                     Snapshots *old, Snapshots *new, Error *error);
