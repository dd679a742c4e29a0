#include "difftool/os/files.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (*name == '/' || same(folder, ".") || !*folder) return name;
    return arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_slice(arena, path, slash + (slash == path)) : ".";
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_real(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_string(arena, resolved) : NULL;
}

const char *path_absolute(Arena *arena, const char *path) {
    const char *here = path_real(arena, ".");
    return here ? path_join(arena, here, path) : path;
}

const char *path_within(Arena *arena, const char *folder, const char *path) {
    const char *outer = path_real(arena, folder), *inner = path_real(arena, path);
    const char *rest = outer && inner ? after_prefix(inner, outer) : NULL;
    if (!rest) return NULL;
    if (!*rest) return ".";
    if (*rest == '/') return rest + 1;
    return same(outer, "/") ? rest : NULL; // "/src-old" starts like "/src", and is not in it
}

Strings path_glob(Arena *arena, const char *folder, const char *pattern) {
    Text escaped = text_new(arena);
    for (const char *at = folder; *at; at++)
        text_format(&escaped, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    text_format(&escaped, "/%s", pattern);
    Strings paths = {0};
    glob_t found = {0};
    if (glob(escaped.data, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            vec_push(arena, paths, arena_string(arena, found.gl_pathv[i]));
    }
    globfree(&found);
    return paths;
}

const char *environment_value(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}
