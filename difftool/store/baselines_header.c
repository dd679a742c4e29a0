// A licence check wants a header in every file of a repository. To jitgate that is a comment like
// any other. No file may be without it even for a moment, since a case that is still to be
// recorded may run the build, and with it the check.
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
bool baseline_text_add_header(Text *text, const char *header) {
    const char *comment = as_comment(text->arena, header), *rest = after_marker(text->data, "\n");
    if (!starts_with(text->data, "jitgate baseline ") || !rest || starts_with_lines(rest, comment))
        return false;
    Text headed = text_new(text->arena);
    text_add_bytes(&headed, text->data, (size_t)(rest - text->data));
    text_add(&headed, comment);
    text_add_bytes(&headed, rest, (size_t)(text->data + text->length - rest));
    *text = headed;
    return true;
}

static bool add_to_file(Arena *arena, const char *path, const char *header, Error *error) {
    Text text;
    if (file_is_link(path) || file_is_special(path)) return true;
    if (!file_read(arena, path, &text, error)) return false;
    if (!baseline_text_add_header(&text, header)) return true;
    return file_swap(path, text.data, (size_t)text.length, error);
}

bool baselines_add_header(Arena *arena, const char *root, const char *header, Error *error) {
    const char *folder = path_join(arena, root, BASELINES_FOLDER);
    if (file_is_link(folder)) return true; // nothing is written through one
    int lock = folder_lock(folder, true);
    Strings files = folder_files(arena, folder, "");
    bool is_added = true;
    vec_each (file, files) {
        if (!is_added || !ends_with(*file, ".jit")) continue;
        Arena scratch = {0};
        is_added = add_to_file(&scratch, path_join(&scratch, folder, *file), header, error);
        arena_free(&scratch);
    }
    folder_unlock(lock);
    return is_added;
}
