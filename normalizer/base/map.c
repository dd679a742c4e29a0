#include "normalizer/base/map.h"

#include <string.h>
#include <xxhash.h>

typedef struct MapEntry {
    uint64_t hash;
    const char *key;
    size_t size;
    void *value;
} MapEntry;

// The key's entry, or the empty one where it belongs. The table is never full, so this ends.
static MapEntry *probe(const Map *map, uint64_t hash, const void *key, size_t size) {
    for (size_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(Arena *arena, Map *map) {
    Map grown = {.count = map->count, .capacity = MAX_OF(2 * map->capacity, 16)};
    grown.entries = NEW_ARRAY(arena, MapEntry, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        const MapEntry *entry = &map->entries[i];
        if (entry->key) *probe(&grown, entry->hash, entry->key, entry->size) = *entry;
    }
    *map = grown;
}

static MapEntry *entry_for(Arena *arena, Map *map, const char *key, size_t size) {
    if (2 * map->count >= map->capacity) grow(arena, map);
    uint64_t hash = XXH3_64bits(key, size);
    MapEntry *entry = probe(map, hash, key, size);
    if (!entry->key) {
        *entry = (MapEntry){.hash = hash, .key = arena_slice(arena, key, key + size), .size = size};
        map->count++;
    }
    return entry;
}

void *map_find(const Map *map, const void *key, size_t size) {
    return map->count ? probe(map, XXH3_64bits(key, size), key, size)->value : NULL;
}

void **map_place(Arena *arena, Map *map, const void *key, size_t size) {
    return &entry_for(arena, map, key, size)->value;
}

void *map_get(const Map *map, const char *key) { return map_find(map, key, strlen(key)); }

void map_put(Arena *arena, Map *map, const char *key, void *value) {
    *map_place(arena, map, key, strlen(key)) = value;
}

int map_tally(Arena *arena, Map *map, const char *key) {
    void **count = map_place(arena, map, key, strlen(key));
    if (!*count) *count = NEW(arena, int);
    return ++*(int *)*count;
}

void *map_next(const Map *map, size_t *position) {
    while (*position < map->capacity) {
        void *value = map->entries[(*position)++].value;
        if (value) return value;
    }
    return NULL;
}

const char *map_intern(Arena *arena, Map *pool, const char *start, const char *end) {
    return entry_for(arena, pool, start, (size_t)(end - start))->key;
}
