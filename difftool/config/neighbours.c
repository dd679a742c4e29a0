#include "difftool/config/neighbours.h"

#include "difftool/os/files.h"

// What editors and merges leave behind is a copy of a config, and nobody runs it.
static bool is_leftover(const char *path) {
    const char *ending = strrchr(path_name(path), '.');
    return ends_with(path, "~") || (ending && is_one_of(ending, ".bak .orig .rej .swp"));
}

static bool was_meant_as_config(const char *path, const char *contents) {
    if (!ends_with(path, ".yml") && !ends_with(path, ".yaml")) return false;
    return starts_with(contents, "cases:") || strstr(contents, "\ncases:");
}

Neighbours config_neighbours(Arena *arena, const Config *config) {
    Neighbours neighbours = {0};
    Strings paths = path_glob(arena, config->root, "*");
    Strings hidden = path_glob(arena, config->root, ".*");
    strings_append(arena, &paths, &hidden);
    const char *own = path_real(arena, config->path);
    vec_each (found, paths) {
        const char *path = path_join(arena, config->root, path_name(*found));
        if (file_is_special(path) || is_leftover(path) || same(path_real(arena, path), own))
            continue;
        // Most files are no config, and must not cost memory.
        Arena scratch = {0};
        Text contents;
        Config other;
        Error error;
        if (file_read_within(&scratch, path, MAX_CONFIG_MIB, &contents, &error)) {
            if (config_parse(&scratch, path, &contents, &other, &error)) {
                vec_push(arena, neighbours.configs, other);
                arena_adopt(arena, &scratch);
                continue;
            }
            if (was_meant_as_config(path, contents.data))
                neighbours.unreadable = arena_string(arena, error.message);
        }
        arena_free(&scratch);
    }
    return neighbours;
}

bool neighbours_own(const Neighbours *neighbours, const char *name) {
    vec_each (config, neighbours->configs) {
        if (config_owner(config, name)) return true;
    }
    return false;
}
