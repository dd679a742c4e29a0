#include "difftool/store/baseline_names.h"

#include "difftool/model/snapshot.h"

#include <inttypes.h>
#include <xxhash.h>

// File systems allow 255 bytes in a name. A longer part is cut, and told apart by its hash.
enum { MAX_PART_BYTES = 160 };

// Appends one part of a case's name as the name of a file or folder. Names come from a config that
// a pull request can edit, so none may lead elsewhere, and no two may share a file:
//
//   "sample one"  sample%20one  what some file system or shell minds becomes %XX, as does '%'
//   ".."          %2E.          so does a leading dot
//   ""            %             as in "/etc" or "a//b"; no other part is a lone '%'
//
// Committed baselines are found by these names, so the rules cannot change.
static void add_escaped(Text *path, const char *part, size_t size) {
    int start = path->length;
    if (!size) text_add_char(path, '%');
    for (size_t i = 0; i < size; i++) {
        bool is_safe = is_letter(part[i]) || is_digit(part[i]) || strchr("_-+=,@", part[i]);
        if (part[i] == '.') is_safe = i > 0;
        text_format(path, is_safe ? "%c" : "%%%02X", (unsigned char)part[i]);
    }
    if (path->length - start <= MAX_PART_BYTES) return;
    text_truncate(path, start + MAX_PART_BYTES);
    text_format(path, "~%016" PRIx64, (uint64_t)XXH3_64bits(part, size));
}

static const char *escaped(Arena *arena, const char *name, const char *ending) {
    Text path = text_new(arena);
    const char *part = name;
    for (const char *slash; (slash = strchr(part, '/')); part = slash + 1) {
        add_escaped(&path, part, (size_t)(slash - part));
        text_add_char(&path, '/');
    }
    add_escaped(&path, part, strlen(part));
    text_add(&path, ending);
    assert(*path.data != '/' && *path.data != '.' && !strstr(path.data, "/."));
    return path.data;
}

const char *baseline_own_file(Arena *arena, const char *case_name) {
    return escaped(arena, case_name, BASELINE_EXTENSION);
}

const char *baseline_shared_file(Arena *arena, const char *case_name) {
    const char *parameters = case_parameters(case_name);
    if (!parameters) return NULL;
    return escaped(arena, arena_slice(arena, case_name, parameters - 1), SHARED_ENDING);
}

const char *baseline_path(Arena *arena, const Profile *profile, const char *file) {
    return arena_format(arena, BASELINES_FOLDER "/%s/%s", profile_name(arena, profile), file);
}

const char *baseline_path_for(Arena *arena, const Profile *profile, const char *case_name) {
    const char *shared = baseline_shared_file(arena, case_name);
    return baseline_path(arena, profile, shared ? shared : baseline_own_file(arena, case_name));
}

const char *baseline_case_of(Arena *arena, const char *file) {
    Text name = text_new(arena);
    const char *end = file + strlen(file) - strlen(BASELINE_EXTENSION);
    for (const char *at = file; at < end; at++) {
        if (*at != '%') {
            text_add_char(&name, *at);
        } else if (hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            text_add_char(&name, (char)(hex_digit(at[1]) * 16 + hex_digit(at[2])));
            at += 2;
        }
    }
    return name.data;
}

const char *baseline_title(Arena *arena, const char *file, const char *case_name) {
    if (!ends_with(file, SHARED_ENDING)) return file;
    return arena_format(arena, "%s in %s", case_parameters(case_name), file);
}
