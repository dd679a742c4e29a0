#include "difftool/workload/build_paths.h"

#include "difftool/os/files.h"

#define CLASSES_SUFFIX ".classpath"
#define SOURCES_SUFFIX ".sourcepath"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// Ten thousand jars take about one.
enum { MAX_LIST_MIB = 4 };

// One entry on each line, or between colons, as `mvn dependency:build-classpath` writes them.
static bool read_list(Arena *arena, const char *path, Strings *entries, Error *error) {
    Text text;
    if (!file_read_within(arena, path, MAX_LIST_MIB, &text, error)) return false;
    const char *start = after_prefix(text.data, BYTE_ORDER_MARK);
    Strings listed = strings_split(arena, start ? start : text.data, ":\r\n");
    strings_append(arena, entries, &listed);
    return true;
}

static Strings lists_of(Arena *arena, const Workload *workload) {
    const char *both = arena_format(arena, "%s:%s", workload->classpath ? workload->classpath : "",
                                    workload->path ? workload->path : "");
    Strings entries = strings_split(arena, both, ":"), lists = {0};
    vec_each (entry, entries) {
        if (ends_with(*entry, CLASSES_SUFFIX)) vec_push(arena, lists, *entry);
    }
    return lists;
}

bool build_paths_require(Arena *arena, const Workload *workload, Error *error) {
    Strings lists = lists_of(arena, workload);
    vec_each (list, lists) {
        const char *path = path_join(arena, workload->root, *list);
        if (!file_exists(path))
            return fail(error,
                        "%s: no build has written this list of the class path. Run `mvn "
                        "package jitgate:classpath` or `gradle jitgateClasspath`; for another "
                        "commit, `build` in jitgate.yml has to.",
                        *list);
        Strings entries = {0};
        if (!read_list(arena, path, &entries, error)) return false;
        if (!entries.count)
            return fail(error, "%s: this list of the class path is empty. Build again.", *list);
    }
    return true;
}

Strings build_paths_entries(Arena *arena, const Workload *workload, const char *classpath) {
    Strings given = strings_split(arena, classpath, ":"), entries = {0};
    vec_each (entry, given) {
        if (ends_with(*entry, CLASSES_SUFFIX)) {
            read_list(arena, path_join(arena, workload->root, *entry), &entries, &(Error){0});
        } else {
            vec_push(arena, entries, *entry);
        }
    }
    return entries;
}

// Baselines keep the paths of sources, which must be the same in every clone. NULL if either of
// the two does not exist.
static const char *relative_to(Arena *arena, const char *folder, const char *path) {
    const char *outer = path_real(arena, folder), *way_up = ".";
    if (!outer || !file_exists(path)) return NULL;
    while (!path_within(arena, outer, path)) {
        if (same(outer, "/")) return NULL;
        outer = path_folder(arena, outer);
        way_up = path_join(arena, way_up, "..");
    }
    const char *way_down = path_within(arena, outer, path);
    return same(way_down, ".") ? way_up : path_join(arena, way_up, way_down);
}

Strings build_paths_source_roots(Arena *arena, const Workload *workload) {
    Strings lists = lists_of(arena, workload), listed = {0}, roots = {0};
    vec_each (list, lists) {
        const char *stem = arena_slice(arena, *list, strrchr(*list, '.'));
        const char *beside = arena_format(arena, "%s" SOURCES_SUFFIX, stem);
        // Without one, the workload's root is searched, as for any jar.
        read_list(arena, path_join(arena, workload->root, beside), &listed, &(Error){0});
    }
    vec_each (folder, listed) {
        const char *root =
            relative_to(arena, workload->root, path_join(arena, workload->root, *folder));
        if (root) strings_add_once(arena, &roots, root);
    }
    return roots;
}
