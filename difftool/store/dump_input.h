// Makes snapshots of a dump: one for each JMH case in it, with the best code of each method.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/read/lines.h"

// With `every_body`, each compilation is a snapshot of its own instead.
bool dump_input_read(Arena *arena, Lines *lines, const Strings *patterns, bool every_body,
                     Snapshots *snapshots, Error *error);
