#include "normalizer/base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under AddressSanitizer each allocation gets its own chunk, so that overruns are seen.
#ifdef JITGATE_SANITIZE
enum { FIRST_CHUNK_BYTES = 0, CHUNK_BYTES = 0 };
#else
// Many arenas hold only a name or two, and clearing a large chunk for each would be slow.
enum { FIRST_CHUNK_BYTES = 512, CHUNK_BYTES = 32 * 1024 };
#endif

typedef struct Chunk {
    struct Chunk *older;
    size_t used, size;
    Arena nested;
    alignas(max_align_t) unsigned char bytes[];
} Chunk;

static void (*exhaustion_handler)(void);

void arena_on_exhaustion(void (*handler)(void)) { exhaustion_handler = handler; }

_Noreturn static void exhausted(void) {
    if (exhaustion_handler) exhaustion_handler();
    abort();
}

// A chunk made for one large allocation goes behind the newest, whose spare room stays in use.
static Chunk *add_chunk(Arena *arena, size_t needed) {
    size_t usual = arena->newest ? MIN_OF((size_t)CHUNK_BYTES, 4 * arena->newest->size) : 0;
    size_t size = MAX_OF(needed, MAX_OF(usual, (size_t)FIRST_CHUNK_BYTES));
    Chunk *chunk = calloc(1, sizeof(Chunk) + size);
    if (!chunk) exhausted();
    chunk->size = size;
    Chunk **link = arena->newest && needed > CHUNK_BYTES ? &arena->newest->older : &arena->newest;
    chunk->older = *link;
    *link = chunk;
    return chunk;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) exhausted();
    size_t needed = (count * size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    Chunk *chunk = arena->newest;
    if (!chunk || chunk->size - chunk->used < needed) chunk = add_chunk(arena, needed);
    void *memory = chunk->bytes + chunk->used;
    chunk->used += needed;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, 1, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_slice(Arena *arena, const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    return memcpy(arena_alloc(arena, 1, length + 1), start, length);
}

char *arena_string(Arena *arena, const char *string) {
    return arena_copy(arena, string, strlen(string) + 1);
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char usual[256]; // spares nearly every string a second formatting
    int length = vsnprintf(usual, sizeof usual, format, again);
    va_end(again);
    if (length >= 0 && (size_t)length < sizeof usual)
        return arena_slice(arena, usual, usual + length);
    size_t size = (size_t)MAX_OF(length, 0) + 1;
    char *string = arena_alloc(arena, 1, size);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

Arena *arena_nested(Arena *arena) {
    Chunk *chunk = calloc(1, sizeof(Chunk));
    if (!chunk) exhausted();
    Chunk **link = arena->newest ? &arena->newest->older : &arena->newest;
    chunk->older = *link;
    *link = chunk;
    return &chunk->nested;
}

void arena_adopt(Arena *arena, Arena *donor) {
    assert(arena != donor);
    Chunk **end = &donor->newest;
    while (*end) end = &(*end)->older;
    *end = arena->newest;
    arena->newest = donor->newest;
    donor->newest = NULL;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        Chunk *older = arena->newest->older;
        arena_free(&arena->newest->nested);
        free(arena->newest);
        arena->newest = older;
    }
}
