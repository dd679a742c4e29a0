// base/ has what every other file builds on: arenas, and the vectors (vec.h), strings (text.h) and
// hash tables (map.h, numbering.h) that live in them. A zeroed one of any but Text is empty and
// ready for use, and none is freed by itself. Failures travel in an Error (error.h).
//
// An arena is region allocation. Whatever is allocated from it lives until the arena is freed, so a
// function that takes an Arena returns memory that the caller owns through it.
#pragma once

#include <assert.h>
#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))

// A zeroed Arena is empty and ready for use. One thread uses it at a time.
typedef struct {
    struct Chunk *newest;
} Arena;

// Allocation never returns NULL: when memory runs out it calls this handler, which must not return.
void arena_on_exhaustion(void (*handler)(void));

// Returns zeroed memory.
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *data, size_t size);
__attribute__((returns_nonnull)) char *arena_slice(Arena *arena, const char *start,
                                                   const char *end);
__attribute__((returns_nonnull)) char *arena_string(Arena *arena, const char *string);
PRINTF_LIKE(2)
__attribute__((returns_nonnull)) char *arena_format(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0), returns_nonnull)) char *
arena_vformat(Arena *arena, const char *format, va_list arguments);

// An arena that is freed with `arena`, and stays where it is even if that one is adopted.
__attribute__((returns_nonnull)) Arena *arena_nested(Arena *arena);
// Moves everything that `donor` owns into `arena`, and leaves `donor` empty.
void arena_adopt(Arena *arena, Arena *donor);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, (size_t)(count), sizeof(Type)))
