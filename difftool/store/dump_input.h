// Makes snapshots of a dump: one for each JMH case in it, with the best code of each method.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/read/lines.h"

typedef struct {
    bool every_body; // each compilation is a snapshot of its own instead
    bool outlines;   // bodies may be left in the file, which only each_chosen_method() allows for
} DumpOptions;

bool dump_input_read(Arena *arena, Lines *lines, const Strings *patterns, DumpOptions options,
                     Snapshots *snapshots, Error *error);
