// Packs the lines of a baseline that nobody reads: a run's flags and source, and each method's
// decisions, code and notes. The lines that say which runs and methods there are stay as they are.
//
//     method K::add ([I)V compiler=c2 ...
//       packed eNqtVsGO2yAQvfsr...
//     end-method 17f84d7846087054
//
// What lies under one heading is cut into pieces, and each is deflated on its own, so a change to
// one method leaves the text of the others alone. A piece's preset dictionary is the same piece of
// the same method in the run before. So the code that a benchmark's parameters share is stored
// once, also where their counts or registers differ, as they nearly always do.
#pragma once

#include "difftool/store/directive.h"
#include "normalizer/base/map.h"

#define KEYWORD_PACKED "packed"

// Where a writer or a reader is in a file. It starts zeroed, but for the arena.
typedef struct {
    Arena *arena;
    Map pieces;          // the last Text at each place
    const char *heading; // what the pieces to come belong to
    int count;           // of the pieces under it so far
    size_t unpacked_bytes;
} Packing;

// Appends the lines of a snapshot file, packed. They have no comments.
void packing_add_lines(Text *out, const char *lines);

// Whether a line with this keyword is never packed.
bool packing_leaves_plain(const char *keyword);
// A reader calls this with each line that was not packed.
void packing_follow(Packing *packing, const Directive *directive);
// Sets `piece`, which may end in the middle of a line. Returns what is wrong with `data`, or NULL.
const char *packing_unpack(Packing *packing, const char *data, const Text **piece);
