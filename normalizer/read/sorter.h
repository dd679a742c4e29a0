// Cleans each line, and sorts it to the reader that knows it: tags to the compile log, the rest to
// the assembly.
#pragma once

#include "normalizer/read/assembly.h"
#include "normalizer/read/compile_log.h"

typedef struct {
    Arena *arena;
    Listing *listing;
    AssemblyReader assembly;
    LogReader log;
    Harness harness;

    Lines *lines;
    Text held;
    Passage held_place;
    float held_heat;
    bool held_was_cut;  // someone else's text ended it
    bool follows_blank; // an empty line has come after it
} Sorter;

// What it finds goes into `listing`, and lives in `arena`. The sorter itself lives in `scratch`.
Sorter *sorter_new(Arena *arena, Arena *scratch, Listing *listing, Lines *lines);
// Takes the lines that are left. It may be called again once there are more.
void sorter_read(Sorter *sorter);
void sorter_finish(Sorter *sorter);
