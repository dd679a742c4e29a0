// The files in one entry of a class path, be it a jar or a folder.
#pragma once

#include "normalizer/base/text.h"

#include <zip.h>

typedef struct {
    const char *path;
    zip_t *jar; // NULL for a folder
} Archive;

typedef struct {
    const char *name; // "com/acme/Codec.class"
    // A jar lists these. In a folder they are worked out for class files only.
    uint64_t size;
    uint32_t crc;
} Member;

typedef VEC(Member) Members;

// Close what was opened with archive_close().
bool archive_open(const char *path, Archive *archive);
void archive_close(Archive *archive);
bool archive_list(Arena *arena, const Archive *archive, Members *members);
// Fails if the file is not there, is damaged, or is larger than MAX_FILE_MIB.
bool archive_read(Arena *arena, const Archive *archive, const char *name, Text *contents);

// Stands for a class by its name and CRC-32, which a rebuild does not change. 0 for any other file.
uint64_t member_hash(const Member *member);
// "com/acme/Codec.class" for com.acme.Codec.
const char *class_file_name(Arena *arena, const char *class_name);
