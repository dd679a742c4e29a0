#include "difftool/store/input.h"

#include "difftool/os/files.h"
#include "difftool/store/dump_input.h"
#include "difftool/store/git.h"
#include "difftool/store/snapshot_file.h"

// As in git, PATH starts at the repository's root unless it begins with "./" or "../".
static bool open_from_git(Arena *arena, const char *input, Lines *lines, Error *error) {
    const char *colon = strchr(input, ':');
    Revision *revision = revision_open(arena, ".", arena_slice(arena, input, colon), error);
    if (!revision) return false;
    const char *path = colon + 1, *from_root = arena_format(arena, "/%s", path);
    bool is_relative = starts_with(path, "./") || starts_with(path, "../") ||
                       (!revision_has(revision, from_root) && revision_has(revision, path));
    Text contents;
    bool found = revision_read(arena, revision, is_relative ? path : from_root, &contents, error);
    revision_close(revision);
    if (found) lines_from_memory(lines, arena, input, contents.data, (size_t)contents.length);
    return found;
}

static bool load(Arena *arena, const char *input, const Strings *patterns, bool every_body,
                 Snapshots *snapshots, Error *error) {
    if (ends_with(input, ".java"))
        return fail(error,
                    "%s: this command takes captured code, not source. Run `jitgate capture -o "
                    "FILE %s` first.",
                    input, input);
    Lines lines;
    bool is_in_git = !file_exists(input) && *input != ':' && strchr(input, ':');
    if (!(is_in_git ? open_from_git(arena, input, &lines, error)
                    : lines_open(&lines, arena, input, error)))
        return false;
    bool loaded = snapshots_recognise(lines_peek(&lines))
                      ? snapshots_read(arena, &lines, snapshots, error)
                      : dump_input_read(arena, &lines, patterns, every_body, snapshots, error);
    if (!lines_close(&lines, error) || !loaded) return false;
    vec_each (snapshot, *snapshots) snapshot_choose(*snapshot, patterns);
    return true;
}

bool input_load(Arena *arena, const char *input, const Strings *patterns, Snapshots *snapshots,
                Error *error) {
    return load(arena, input, patterns, false, snapshots, error);
}

bool input_load_every_body(Arena *arena, const char *input, const Strings *patterns,
                           Snapshots *snapshots, Error *error) {
    return load(arena, input, patterns, true, snapshots, error);
}
