#include "difftool/model/sources.h"

#include "normalizer/names.h"

#include <stdlib.h>

static const SourceFile *file_of(const Sources *sources, const char *method) {
    vec_each (file, *sources) {
        vec_each (class_name, file->classes) {
            const char *rest = after_prefix(method, *class_name);
            if (rest && starts_with(rest, "::")) return file;
        }
    }
    return NULL;
}

const char *sources_path(Arena *arena, const Sources *sources, const char *method) {
    const SourceFile *file = file_of(sources, method);
    if (file) return file->path;
    const char *path =
        name_with_slashes(arena, arena_format(arena, "%.*s", (int)strcspn(method, "$:"), method));
    return arena_format(arena, "%s.java", path);
}

static int compare_lines(const void *left, const void *right) {
    int a = ((const SourceLine *)left)->number, b = ((const SourceLine *)right)->number;
    return (a > b) - (a < b);
}

const char *sources_line(const Sources *sources, const char *method, int line) {
    const SourceFile *file = file_of(sources, method);
    if (!file || !file->lines.count) return NULL;
    const SourceLine *found = bsearch(&(SourceLine){line}, file->lines.items,
                                      (size_t)file->lines.count, sizeof *found, compare_lines);
    return found ? found->text : NULL;
}

bool sources_are_librarys(const Sources *sources, const char *method) {
    const SourceFile *file = file_of(sources, method);
    return file && file->is_library;
}
