#include "normalizer/base/vec.h"

#include "normalizer/base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

void *vec_reserve(Arena *arena, void *items, int count, int *capacity, int extra,
                  size_t item_size) {
    size_t needed = (size_t)count + (size_t)extra;
    if (items && needed <= (size_t)*capacity) return items;
    size_t room = MAX_OF(MAX_OF(needed, 2 * (size_t)*capacity), 4);
    // More items than an int can count is exhaustion too, which asking for everything reports.
    void *grown = arena_alloc(arena, room > INT_MAX ? SIZE_MAX : room, item_size);
    *capacity = (int)room;
    return items ? memcpy(grown, items, (size_t)count * item_size) : grown;
}

void vec_sort_items(void *items, int count, size_t item_size,
                    int (*compare)(const void *, const void *)) {
    if (count > 1) qsort(items, (size_t)count, item_size, compare);
}

void bytes_append(Arena *arena, Bytes *bytes, const uint8_t *data, int size) {
    bytes->items = vec_reserve(arena, bytes->items, bytes->count, &bytes->capacity, size, 1);
    if (size) memcpy(bytes->items + bytes->count, data, (size_t)size);
    bytes->count += size;
}

bool ints_contain(const Ints *ints, int value) {
    vec_each (item, *ints) {
        if (*item == value) return true;
    }
    return false;
}

bool strings_contain(const Strings *strings, const char *string) {
    vec_each (item, *strings) {
        if (same(*item, string)) return true;
    }
    return false;
}

void strings_add_once(Arena *arena, Strings *strings, const char *string) {
    if (!strings_contain(strings, string)) vec_push(arena, *strings, string);
}

void strings_append(Arena *arena, Strings *strings, const Strings *more) {
    vec_each (item, *more) vec_push(arena, *strings, *item);
}

bool strings_equal(const Strings *a, const Strings *b) {
    if (a->count != b->count) return false;
    for (int i = 0; i < a->count; i++) {
        if (!same(a->items[i], b->items[i])) return false;
    }
    return true;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings) { vec_sort(*strings, compare_strings); }

Strings strings_split(Arena *arena, const char *string, const char *separators) {
    Strings parts = {0};
    for (const char *at = string; *(at += strspn(at, separators));) {
        const char *end = at + strcspn(at, separators);
        vec_push(arena, parts, arena_slice(arena, at, end));
        at = end;
    }
    return parts;
}
