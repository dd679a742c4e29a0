// A zip file ends with a record that locates its central directory, and then perhaps a comment.
#include "difftool/capture/jar.h"

enum {
    END_SIGNATURE = 0x06054b50,
    END_BYTES = 22,
    END_ENTRY_COUNT = 10,
    END_DIRECTORY_BYTES = 12,
    END_COMMENT_BYTES = 20,
    MAX_COMMENT_BYTES = 0xffff,
};

enum {
    ENTRY_SIGNATURE = 0x02014b50,
    ENTRY_BYTES = 46,
    ENTRY_CRC = 16,
    ENTRY_NAME_BYTES = 28,
    ENTRY_EXTRA_BYTES = 30,
    ENTRY_COMMENT_BYTES = 32,
};

static size_t read16(const uint8_t *at) { return (size_t)(at[0] | at[1] << 8); }

static uint32_t read32(const uint8_t *at) { return (uint32_t)(read16(at) | read16(at + 2) << 16); }

static const uint8_t *find_end(const uint8_t *bytes, size_t size) {
    for (size_t comment = 0; comment <= MAX_COMMENT_BYTES && comment + END_BYTES <= size;
         comment++) {
        const uint8_t *end = bytes + size - comment - END_BYTES;
        if (read32(end) == END_SIGNATURE && read16(end + END_COMMENT_BYTES) == comment) return end;
    }
    return NULL;
}

bool jar_list(Arena *arena, const uint8_t *bytes, size_t size, JarEntries *entries) {
    const uint8_t *end = find_end(bytes, size);
    if (!end || read32(end + END_DIRECTORY_BYTES) > (size_t)(end - bytes)) return false;
    // Counting back from the end also suits a jar that has a launcher script in front.
    const uint8_t *at = end - read32(end + END_DIRECTORY_BYTES);
    for (size_t left = read16(end + END_ENTRY_COUNT); left > 0; left--) {
        if (end - at < ENTRY_BYTES || read32(at) != ENTRY_SIGNATURE) return false;
        size_t name_bytes = read16(at + ENTRY_NAME_BYTES);
        size_t length = ENTRY_BYTES + name_bytes + read16(at + ENTRY_EXTRA_BYTES) +
                        read16(at + ENTRY_COMMENT_BYTES);
        if (length > (size_t)(end - at)) return false;
        const char *name = (const char *)at + ENTRY_BYTES;
        vec_push(arena, *entries,
                 (JarEntry){arena_slice(arena, name, name + name_bytes), read32(at + ENTRY_CRC)});
        at += length;
    }
    return at == end;
}
