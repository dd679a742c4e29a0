#include "difftool/capture/class_path.h"

#include "difftool/os/files.h"
#include "normalizer/names.h"

#include <xxhash.h>
#include <zlib.h>

// `cat launcher.sh app.jar` makes a program that the JVM also takes as a jar. Its offsets count
// from the first entry, and libzip must be told where that is.
static zip_t *open_after_launcher(const char *path) {
    Arena scratch = {0};
    Text bytes;
    Error ignored;
    const char *entry = NULL;
    if (file_read(&scratch, path, &bytes, &ignored))
        entry = memmem(bytes.data, (size_t)bytes.length, "PK\3\4", 4);
    zip_source_t *source =
        entry ? zip_source_file_create(path, (zip_uint64_t)(entry - bytes.data), -1, NULL) : NULL;
    arena_free(&scratch);
    zip_t *jar = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!jar) zip_source_free(source);
    return jar;
}

bool archive_open(const char *path, Archive *archive) {
    *archive = (Archive){path};
    if (file_is_special(path)) return file_is_folder(path);
    archive->jar = zip_open(path, ZIP_RDONLY, NULL);
    if (!archive->jar) archive->jar = open_after_launcher(path);
    return archive->jar;
}

void archive_close(Archive *archive) {
    if (archive->jar) zip_discard(archive->jar);
    archive->jar = NULL;
}

static bool list_folder(Arena *arena, const Archive *archive, Members *members) {
    Strings names = folder_files(arena, archive->path, ".* node_modules");
    vec_each (name, names) {
        Arena scratch = {0};
        Text bytes = text_new(&scratch);
        bool is_read =
            !ends_with(*name, ".class") || archive_read(&scratch, archive, *name, &bytes);
        uLong crc = crc32(0, (const Bytef *)bytes.data, is_read ? (uInt)bytes.length : 0);
        arena_free(&scratch);
        if (!is_read) return false;
        vec_push(arena, *members, (Member){*name, (uint64_t)bytes.length, (uint32_t)crc});
    }
    return true;
}

bool archive_list(Arena *arena, const Archive *archive, Members *members) {
    if (!archive->jar) return list_folder(arena, archive, members);
    zip_stat_t file;
    // zip_stat_index() fails past the last entry.
    for (zip_uint64_t i = 0; zip_stat_index(archive->jar, i, ZIP_FL_ENC_RAW, &file) == 0; i++) {
        if (ends_with(file.name, "/")) continue;
        vec_push(arena, *members, (Member){arena_string(arena, file.name), file.size, file.crc});
    }
    return true;
}

bool archive_read(Arena *arena, const Archive *archive, const char *name, Text *contents) {
    if (!archive->jar)
        return file_read(arena, path_join(arena, archive->path, name), contents, &(Error){0});
    zip_file_t *file = zip_fopen(archive->jar, name, 0);
    if (!file) return false;
    *contents = text_new(arena);
    char piece[1 << 14];
    zip_int64_t size = 0;
    // libzip checks the CRC when a read meets the end.
    while ((size = zip_fread(file, piece, sizeof piece)) > 0 &&
           contents->length >> 20 < MAX_FILE_MIB)
        text_add_bytes(contents, piece, (size_t)size);
    zip_fclose(file);
    return size == 0;
}

uint64_t member_hash(const Member *member) {
    if (!ends_with(member->name, ".class")) return 0;
    return XXH3_64bits_withSeed(member->name, strlen(member->name) - strlen(".class"), member->crc);
}

const char *class_file_name(Arena *arena, const char *class_name) {
    const char *folders = name_with_slashes(arena, class_name);
    return arena_format(arena, "%s.class", folders);
}
