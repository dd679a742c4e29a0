#include "difftool/cache/shelf.h"

#include "difftool/capture/class_path.h"
#include "difftool/os/files.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_SHELF_MIB = 256,
    MAX_VARIANTS = 8, // the main branch, and the pull requests that are under way
};

void parcel_add(Arena *arena, Parcel *parcel, const char *name, Text contents) {
    vec_push(arena, parcel->parts, (Part){name, contents});
}

const Text *parcel_part(const Parcel *parcel, const char *name) {
    vec_each (part, parcel->parts) {
        if (same(part->name, name)) return &part->contents;
    }
    return NULL;
}

void parcel_add_string(Arena *arena, Parcel *parcel, const char *name, const char *string) {
    parcel_add_words(arena, parcel, name, &(Strings){&string, 1});
}

const char *parcel_string(const Parcel *parcel, const char *name) {
    const Text *text = parcel_part(parcel, name);
    return text ? text->data : NULL;
}

void parcel_add_words(Arena *arena, Parcel *parcel, const char *name, const Strings *words) {
    Text text = text_new(arena);
    text_add_words(&text, words);
    parcel_add(arena, parcel, name, text);
}

Strings parcel_words(Arena *arena, const Parcel *parcel, const char *name) {
    const Text *text = parcel_part(parcel, name);
    return text ? text_words(arena, text) : (Strings){0};
}

Shelf shelf_at(Arena *arena, const char *folder) {
    return (Shelf){folder ? path_absolute(arena, path_join(arena, folder, SHELF_FOLDER)) : NULL};
}

typedef struct {
    const char *path;
    double used;
} Kept;

typedef VEC(Kept) KeptFiles;

static int compare_kept(const void *left, const void *right) {
    const Kept *a = left, *b = right;
    return (a->used < b->used) - (a->used > b->used);
}

static Strings latest_first(Arena *arena, Strings paths) {
    KeptFiles files = {0};
    vec_each (path, paths) vec_push(arena, files, (Kept){*path, file_time(*path)});
    vec_sort(files, compare_kept);
    paths.count = 0;
    vec_each (file, files) vec_push(arena, paths, file->path);
    return paths;
}

static const char *key_folder(Arena *arena, const Shelf *shelf, uint64_t key) {
    return arena_format(arena, "%s/%016" PRIx64, shelf->folder, key);
}

Strings shelf_variants(Arena *arena, const Shelf *shelf, uint64_t key) {
    if (!shelf->folder) return (Strings){0};
    return latest_first(arena, path_glob(arena, key_folder(arena, shelf, key), "*.zip"));
}

// A zip file has no checksum for its names, so the last part has them again.
static Text names_of_parts(Arena *arena, const Parcel *parcel) {
    Text names = text_new(arena);
    vec_each (part, parcel->parts) text_format(&names, "%s\n", part->name);
    return names;
}

bool shelf_take(Arena *arena, const char *file, Parcel *parcel) {
    *parcel = (Parcel){strtoull(path_name(path_folder(arena, file)), NULL, 16),
                       strtoull(path_name(file), NULL, 16)};
    Archive archive;
    Members members = {0};
    if (file_is_folder(file) || !archive_open(file, &archive)) return false;
    bool is_whole = archive_list(arena, &archive, &members);
    vec_each (member, members) {
        Text contents;
        is_whole = is_whole && archive_read(arena, &archive, member->name, &contents);
        if (is_whole) parcel_add(arena, parcel, member->name, contents);
    }
    archive_close(&archive);
    if (!is_whole || !parcel->parts.count) return false;
    const Part *last = &parcel->parts.items[--parcel->parts.count];
    return same(last->contents.data, names_of_parts(arena, parcel).data);
}

void shelf_mark_used(const char *file) { utimensat(AT_FDCWD, file, NULL, 0); }

// So that neither git nor a backup takes it along.
static void mark_as_cache(Arena *arena, const Shelf *shelf) {
    static const char *const marks[][2] = {
        {".gitignore", "*\n"}, {"CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n"}};
    for (int i = 0; i < COUNT_OF(marks); i++) {
        const char *path = path_join(arena, shelf->folder, marks[i][0]);
        if (!file_exists(path)) file_swap(path, marks[i][1], strlen(marks[i][1]), &(Error){0});
    }
}

static bool write_zip(const char *file, const Parcel *parcel, Error *error) {
    int code = 0;
    zip_t *zip = zip_open(file, ZIP_CREATE | ZIP_TRUNCATE, &code);
    if (!zip) return fail(error, "%s: it cannot be replaced", file);
    bool is_written = true;
    vec_each (part, parcel->parts) {
        const Text *contents = &part->contents;
        zip_source_t *source = zip_source_buffer(zip, contents->data, (size_t)contents->length, 0);
        if (source && zip_file_add(zip, part->name, source, 0) >= 0) continue;
        zip_source_free(source);
        is_written = false;
    }
    if (is_written && zip_close(zip) == 0) return true;
    error_set(error, "%s", zip_strerror(zip));
    zip_discard(zip);
    return false;
}

bool shelf_put(const Shelf *shelf, const Parcel *parcel, Error *error) {
    if (!shelf->folder) return true;
    Arena scratch = {0};
    const char *folder = key_folder(&scratch, shelf, parcel->key);
    const char *file = arena_format(&scratch, "%s/%016" PRIx64 ".zip", folder, parcel->variant);
    Parcel sealed = *parcel;
    sealed.parts.capacity = 0; // so that the addition goes to a copy
    parcel_add(&scratch, &sealed, "names", names_of_parts(&scratch, parcel));
    bool is_put = folder_make(folder, error) && write_zip(file, &sealed, error);
    mark_as_cache(&scratch, shelf);
    Strings variants = shelf_variants(&scratch, shelf, parcel->key);
    for (int i = MAX_VARIANTS; i < variants.count; i++) unlink(variants.items[i]);
    arena_free(&scratch);
    return is_put;
}

void shelf_trim(const Shelf *shelf) {
    if (!shelf->folder) return;
    Arena scratch = {0};
    // Links are not followed, so nothing outside the folder is removed. What a killed run left
    // half-written ages like the rest.
    Strings paths = {0}, names = folder_files(&scratch, shelf->folder, "");
    vec_each (name, names) {
        if (strchr(*name, '/'))
            vec_push(&scratch, paths, path_join(&scratch, shelf->folder, *name));
    }
    paths = latest_first(&scratch, paths);
    long long kept = 0;
    vec_each (path, paths) {
        long long size = file_size(*path);
        if ((kept + size) >> 20 < MAX_SHELF_MIB) {
            kept += size;
            continue;
        }
        unlink(*path);
        rmdir(path_folder(&scratch, *path));
    }
    arena_free(&scratch);
}
