// Where a sampled run's time went, as a table that every format shows.
#pragma once

#include "difftool/model/snapshot.h"

typedef struct {
    double share;
    const char *title;  // "com.acme.Codec::decode", "the interpreter", "12 other places"
    const char *remark; // or ""
    const Place *place; // NULL in the row for the rest
} PlaceRow;

typedef VEC(PlaceRow) PlaceRows;

// "Where the time goes in case add: 2480 samples in 0.50 s of processor time"
const char *places_heading(Arena *arena, const Snapshot *snapshot);
// Hottest first. The last may sum up the places that are too cool or too many to list.
PlaceRows places_rows(Arena *arena, const Snapshot *snapshot);
