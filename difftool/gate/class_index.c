#include "difftool/gate/class_index.h"

#include "difftool/capture/class_path.h"
#include "difftool/os/files.h"
#include "normalizer/names.h"

static void add_class(Arena *arena, ClassIndex *index, const char *place, const Member *file) {
    // A module's descriptor holds its version, and no code.
    if (!ends_with(file->name, ".class") || ends_with(file->name, "-info.class")) return;
    const char *release = after_prefix(file->name, "META-INF/versions/");
    const char *start = release ? after_marker(release, "/") : file->name;
    if (!start) return;
    const char *name = name_of_class(arena, start, start + strlen(start) - strlen(".class"));
    ClassCopy *copy = map_get(&index->classes, name);
    if (!copy) {
        copy = arena_copy(arena, &(ClassCopy){name, place}, sizeof *copy);
        map_put(arena, &index->classes, name, copy);
    }
    if (same(copy->place, place)) copy->checksum += member_hash(file);
}

static bool add_place(Arena *arena, ClassIndex *index, const char *entry, Error *error) {
    const char *place = path_real(arena, entry);
    if (!place)
        return fail(error, "%s: there is no such jar or folder. Correct the class path.", entry);
    if (strings_contain(&index->places, place)) return true;
    Archive archive;
    Members files = {0};
    bool is_read = archive_open(place, &archive) && archive_list(arena, &archive, &files);
    archive_close(&archive);
    if (!is_read)
        return fail(error,
                    "%s: this is neither a jar nor a folder of classes that can be read. Correct "
                    "the class path, or download the jar again.",
                    entry);
    vec_push(arena, index->places, place);
    vec_each (file, files) add_class(arena, index, place, file);
    return true;
}

bool class_index_add(Arena *arena, ClassIndex *index, const char *class_path, bool must_exist,
                     Error *error) {
    Strings entries = strings_split(arena, class_path, ":");
    vec_each (entry, entries) {
        Strings places = {entry, 1};
        if (ends_with(*entry, "/*"))
            places = path_glob(arena, path_folder(arena, *entry), "*.[jJ][aA][rR]");
        if (!places.count && must_exist)
            return fail(error, "%s: there are no jars there. Correct the class path.", *entry);
        vec_each (place, places) {
            if (!must_exist && !file_exists(*place)) continue;
            if (!add_place(arena, index, *place, error)) return false;
        }
    }
    return true;
}

Strings class_index_differences(Arena *arena, const ClassIndex *index, const ClassIndex *other,
                                Map *names) {
    Strings places = {0};
    size_t position = 0;
    for (ClassCopy *copy; (copy = map_next(&index->classes, &position));) {
        const ClassCopy *theirs = map_get(&other->classes, copy->name);
        if (theirs && theirs->checksum == copy->checksum) continue;
        map_put(arena, names, copy->name, copy);
        strings_add_once(arena, &places, copy->place);
    }
    strings_sort(&places);
    return places;
}
