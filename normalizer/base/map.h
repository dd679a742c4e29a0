// A hash table in an arena, from keys of any bytes to pointers. A zeroed Map is empty.
#pragma once

#include "normalizer/base/arena.h"

#include <stdint.h>

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

// Returns the value for a key, or NULL.
void *map_find(const Map *map, const void *key, size_t size);
// Returns where the key's value is kept, adding the key (as a copy) with NULL if it is new.
// The place is valid until the next key is added.
void **map_place(Arena *arena, Map *map, const void *key, size_t size);

void *map_get(const Map *map, const char *key);
void map_put(Arena *arena, Map *map, const char *key, void *value);
// For a map of counts, whose values point to ints: adds one to the key's, and returns it.
int map_tally(Arena *arena, Map *map, const char *key);
// Returns the values in no order, and then NULL. `position` starts at 0.
void *map_next(const Map *map, size_t *position);
// Returns the one copy of the characters from `start` to `end` that `pool` keeps.
const char *map_intern(Arena *arena, Map *pool, const char *start, const char *end);
