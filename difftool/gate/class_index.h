// The classes on a class path, so that two class paths can be told apart by what would run.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/map.h"
#include "normalizer/base/text.h"

typedef struct {
    const char *name, *place;
    uint64_t checksum; // of its bytes, and of its versions for other releases in that place
} ClassCopy;

typedef struct {
    Strings places; // the jars and folders, with links resolved
    Map classes;    // "com.acme.Codec" to the first ClassCopy, which is the one that the JVM loads
} ClassIndex;

// Fails on an entry that is no jar. With `must_exist`, also on one that is missing: the JVM would
// pass over that in silence, and take the classes from a later one.
bool class_index_add(Arena *arena, ClassIndex *index, const char *class_path, bool must_exist,
                     Error *error);
// Adds to `names`, as keys, the classes of `index` that `other` lacks or has in another form.
// Returns the places that hold them.
Strings class_index_differences(Arena *arena, const ClassIndex *index, const ClassIndex *other,
                                Map *names);
