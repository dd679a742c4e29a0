// Numbers distinct keys from 0, in the order in which they are added. A zeroed Numbering is empty.
#pragma once

#include "normalizer/base/map.h"

// Most hold only a few keys, which are found faster without hashing.
enum { NUMBERING_FEW = 12 };

typedef struct {
    int count;
    uint64_t few[NUMBERING_FEW];
    Map rest;
} Numbering;

// Returns -1 for a key that was not added.
int numbering_find(const Numbering *numbering, uint64_t key);
// Returns the key's number, which for a new key is the count before it.
int numbering_add(Arena *arena, Numbering *numbering, uint64_t key);
