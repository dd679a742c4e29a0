// Pairs the chosen methods of two snapshots, through renames and changed signatures.
#pragma once

#include "difftool/model/snapshot.h"

// The first entries of one method. One side is NULL if it was added or removed.
typedef struct {
    const Entry *old, *new;
} MethodPair;

typedef VEC(MethodPair) MethodPairs;

// `old` may be NULL.
MethodPairs match_methods(Arena *arena, const Snapshot *old, const Snapshot *new);
