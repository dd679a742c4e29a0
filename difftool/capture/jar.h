// The table of contents of a jar. It has a checksum for each file, which a rebuild does not change.
#pragma once

#include "normalizer/base/text.h"

#include <stdint.h>

typedef struct {
    const char *path;
    uint32_t crc; // CRC-32 of the contents
} JarEntry;

typedef VEC(JarEntry) JarEntries;

// Appends the entries. False if the bytes are not a whole zip file, or need its 64-bit extension.
bool jar_list(Arena *arena, const uint8_t *bytes, size_t size, JarEntries *entries);
