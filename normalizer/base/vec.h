// Growable typed arrays in an arena. A zeroed VEC is empty. Pushing may move the items.
#pragma once

#include "normalizer/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count, capacity;                                                                       \
    }

typedef VEC(int) Ints;
typedef VEC(uint8_t) Bytes;
typedef VEC(const char *) Strings;

// Returns storage with room for `extra` more items, holding the `count` present ones.
__attribute__((returns_nonnull)) void *vec_reserve(Arena *arena, void *items, int count,
                                                   int *capacity, int extra, size_t item_size);
void vec_sort_items(void *items, int count, size_t item_size,
                    int (*compare)(const void *, const void *));

#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec).items) pushed_item = (__VA_ARGS__);                                      \
        if ((vec).count >= (vec).capacity || !(vec).items)                                         \
            (vec).items = vec_reserve(arena, (vec).items, (vec).count, &(vec).capacity, 1,         \
                                      sizeof(__typeof__(pushed_item)));                            \
        (vec).items[(vec).count++] = pushed_item;                                                  \
    } while (0)

#define vec_last(vec) ((vec).items[(vec).count - 1])
#define vec_sort(vec, compare)                                                                     \
    vec_sort_items((vec).items, (vec).count, sizeof(__typeof__(*(vec).items)), compare)

// Visits a pointer to each item. The VEC must not grow meanwhile.
#define vec_each(item, vec)                                                                        \
    for (__typeof__(*(vec).items) *item = (vec).items; item && item < (vec).items + (vec).count;   \
         item++)

void bytes_append(Arena *arena, Bytes *bytes, const uint8_t *data, int size);
bool ints_contain(const Ints *ints, int value);
bool strings_contain(const Strings *strings, const char *string);
void strings_add_once(Arena *arena, Strings *strings, const char *string);
void strings_append(Arena *arena, Strings *strings, const Strings *more);
bool strings_equal(const Strings *a, const Strings *b);
void strings_sort(Strings *strings);
// The non-empty parts of `string` between any of the `separators`.
Strings strings_split(Arena *arena, const char *string, const char *separators);
