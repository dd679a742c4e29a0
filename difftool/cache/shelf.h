// The folder of a cache. A result is a parcel of named parts, kept as one zip file in
// KEY/VARIANT.zip. It is renamed into place, so readers and other writers need no lock, and libzip
// checks each part's CRC. For cache/ alone.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

// Only what is below this, in the folder that the user named, is ever written or removed.
#define SHELF_FOLDER "jitgate-cache"

typedef struct {
    const char *name;
    Text contents;
} Part;

typedef struct Parcel {
    uint64_t key, variant;
    VEC(Part) parts;
} Parcel;

void parcel_add(Arena *arena, Parcel *parcel, const char *name, Text contents);
// NULL if there is no such part.
const Text *parcel_part(const Parcel *parcel, const char *name);
// A part that is one string. NULL if it is missing.
void parcel_add_string(Arena *arena, Parcel *parcel, const char *name, const char *string);
const char *parcel_string(const Parcel *parcel, const char *name);
// A part that is a list of strings. A missing one is an empty list.
void parcel_add_words(Arena *arena, Parcel *parcel, const char *name, const Strings *words);
Strings parcel_words(Arena *arena, const Parcel *parcel, const char *name);

typedef struct {
    const char *folder; // NULL if nothing is kept
} Shelf;

// `folder` may be NULL. Nothing is made until a parcel is put there.
Shelf shelf_at(Arena *arena, const char *folder);
// The files of the parcels with that key, those that were used last first.
Strings shelf_variants(Arena *arena, const Shelf *shelf, uint64_t key);
// Returns false if the file is no whole parcel.
bool shelf_take(Arena *arena, const char *file, Parcel *parcel);
void shelf_mark_used(const char *file);
bool shelf_put(const Shelf *shelf, const Parcel *parcel, Error *error);
// Removes what was used longest ago, until the rest is within the bound.
void shelf_trim(const Shelf *shelf);
