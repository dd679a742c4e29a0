#include "normalizer/base/numbering.h"

int numbering_find(const Numbering *numbering, uint64_t key) {
    for (int i = 0; i < MIN_OF(numbering->count, NUMBERING_FEW); i++) {
        if (numbering->few[i] == key) return i;
    }
    const int *number = map_find(&numbering->rest, &key, sizeof key);
    return number ? *number : -1;
}

int numbering_add(Arena *arena, Numbering *numbering, uint64_t key) {
    int known = numbering_find(numbering, key);
    if (known >= 0) return known;
    if (numbering->count < NUMBERING_FEW) {
        numbering->few[numbering->count] = key;
    } else {
        *map_place(arena, &numbering->rest, &key, sizeof key) =
            arena_copy(arena, &numbering->count, sizeof(int));
    }
    return numbering->count++;
}
