// Pairs the blocks of two pieces of code: by fingerprint, then by similarity and place in the
// graph.
#pragma once

#include "difftool/match/similarity.h"

typedef struct {
    const Method *method;
    Ints blocks; // in the order of the code
} Region;

// Every block that is not cold.
Region region_of_method(Arena *arena, const Method *method);
Region region_of_whole(Arena *arena, const Method *method);
Region region_of_loop(const Method *method, int machine_loop);

// Returns, for each position in `old`, the matching position in `new` or NONE.
int *match_blocks(Arena *arena, const Region *old, const Region *new);
// How many of the new method's blocks have no identical one in the old, cold ones included.
int count_changed_blocks(Arena *arena, const Method *old, const Method *new);
