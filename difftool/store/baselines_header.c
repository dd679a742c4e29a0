// A licence check wants a header in every file of a repository. To jitgate that is a comment like
// any other, so it is added once the files are written, and also to those that did not change.
#include "difftool/store/baselines.h"

#include "difftool/os/files.h"
#include "difftool/text/utf8.h"

static const char *as_comment(Arena *arena, const char *header) {
    Text comment = text_new(arena);
    Strings lines = strings_split(arena, header, "\r\n");
    vec_each (line, lines) {
        text_add(&comment, "# ");
        utf8_add_visible(&comment, *line);
        text_add_char(&comment, '\n');
    }
    return comment.data;
}

// Git may have given a checkout other line endings.
static bool starts_with_lines(const char *text, const char *lines) {
    for (; *lines; text++) {
        if (*text == '\r') continue;
        if (*text != *lines++) return false;
    }
    return true;
}

// The first line says what kind of file it is, and has to stay first.
static bool add_to_file(Arena *arena, const char *path, const char *comment, Error *error) {
    Text old;
    if (file_is_link(path) || file_is_special(path)) return true;
    if (!file_read(arena, path, &old, error)) return false;
    const char *rest = after_marker(old.data, "\n");
    if (!starts_with(old.data, "jitgate baseline ") || !rest || starts_with_lines(rest, comment))
        return true;
    Text new = text_new(arena);
    text_add_bytes(&new, old.data, (size_t)(rest - old.data));
    text_add(&new, comment);
    text_add_bytes(&new, rest, (size_t)(old.data + old.length - rest));
    return file_swap(path, new.data, (size_t) new.length, error);
}

bool baselines_add_header(Arena *arena, const char *root, const char *header, Error *error) {
    const char *folder = path_join(arena, root, BASELINES_FOLDER);
    if (file_is_link(folder)) return true; // nothing is written through one
    const char *comment = as_comment(arena, header);
    int lock = folder_lock(folder, true);
    Strings files = folder_files(arena, folder, "");
    bool is_added = true;
    vec_each (file, files) {
        if (!is_added || !ends_with(*file, ".jit")) continue;
        Arena scratch = {0};
        is_added = add_to_file(&scratch, path_join(&scratch, folder, *file), comment, error);
        arena_free(&scratch);
    }
    folder_unlock(lock);
    return is_added;
}
