#include "normalizer/base/numbering.h"

#include <string.h>

// Most hold only a few keys, which are found faster without hashing.
enum { FEW = 8 };

static int *slot_for(const Numbering *numbering, uint64_t key) {
    size_t mask = 2 * (size_t)numbering->capacity - 1;
    // Keys are addresses and offsets. Multiplying by 2^64 over the golden ratio spreads them.
    for (size_t i = key * UINT64_C(0x9e3779b97f4a7c15) >> 32;; i++) {
        int *slot = &numbering->slots[i & mask];
        if (!*slot || numbering->keys[*slot - 1] == key) return slot;
    }
}

static void grow(Arena *arena, Numbering *numbering) {
    numbering->capacity = MAX_OF(2 * numbering->capacity, FEW);
    uint64_t *keys = NEW_ARRAY(arena, uint64_t, numbering->capacity);
    if (numbering->count) memcpy(keys, numbering->keys, (size_t)numbering->count * sizeof *keys);
    numbering->keys = keys;
    if (numbering->capacity == FEW) return;
    numbering->slots = NEW_ARRAY(arena, int, 2 * numbering->capacity);
    for (int i = 0; i < numbering->count; i++) *slot_for(numbering, keys[i]) = i + 1;
}

int numbering_find(const Numbering *numbering, uint64_t key) {
    if (numbering->slots) return *slot_for(numbering, key) - 1;
    for (int i = 0; i < numbering->count; i++) {
        if (numbering->keys[i] == key) return i;
    }
    return -1;
}

int numbering_add(Arena *arena, Numbering *numbering, uint64_t key) {
    int known = numbering_find(numbering, key);
    if (known >= 0) return known;
    if (numbering->count == numbering->capacity) grow(arena, numbering);
    numbering->keys[numbering->count] = key;
    if (numbering->slots) *slot_for(numbering, key) = numbering->count + 1;
    return numbering->count++;
}
