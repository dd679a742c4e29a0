// Numbers distinct keys from 0, in the order in which they are added. A zeroed Numbering is empty.
#pragma once

#include "normalizer/base/arena.h"

#include <stdint.h>

typedef struct {
    uint64_t *keys; // by number
    int *slots;     // a hash table of numbers plus one, twice as large as `keys`; NULL for a few
    int count, capacity;
} Numbering;

// Returns -1 for a key that was not added.
int numbering_find(const Numbering *numbering, uint64_t key);
// Returns the key's number, which for a new key is the count before it.
int numbering_add(Arena *arena, Numbering *numbering, uint64_t key);
