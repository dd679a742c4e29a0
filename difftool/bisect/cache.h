// Captures that a search has made, kept in the user's cache so that an interrupted search resumes.
#pragma once

#include "difftool/capture/capture.h"

typedef struct {
    const char *folder; // NULL if there is nowhere to keep them
    const char *key;    // of the workload and all of its inputs that can be known
    bool fresh;
    // A command's inputs cannot be known, so its captures are kept only until the search ends.
    bool is_provisional;
    Strings used;
} Cache;

// With `hash_inputs`, the key covers the contents of the program's files.
Cache cache_open(Arena *arena, const Program *program, bool hash_inputs, bool fresh);
// `variant` is whatever else the capture depends on, such as a commit. NULL if it is not there.
Snapshot *cache_load(Arena *arena, Cache *cache, const Jdk *jdk, const char *variant);
// A cache that cannot be written only makes a later search slower.
void cache_save(Arena *arena, Cache *cache, const Jdk *jdk, const char *variant,
                Snapshot *snapshot);
// For a search that ran to its end.
void cache_finish(Cache *cache);
