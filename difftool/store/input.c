#include "difftool/store/input.h"

#include "difftool/git/git.h"
#include "difftool/os/files.h"
#include "difftool/os/parallel.h"
#include "difftool/store/dump_input.h"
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

static bool load(Arena *arena, const char *input, const Strings *patterns, DumpOptions options,
                 Snapshots *snapshots, Error *error) {
    if (ends_with(input, ".java"))
        return fail(error,
                    "%s: this command takes captured code, not source. Run `jitgate capture -o "
                    "FILE %s` first.",
                    input, input);
    Lines lines;
    bool is_in_git = !file_exists(input) && *input != ':' && strchr(input, ':');
    if (is_in_git && !open_from_git(arena, input, &lines, error)) return false;
    if (!is_in_git && !lines_open(&lines, arena, input, error)) return false;
    bool loaded = snapshots_recognise(lines_peek(&lines))
                      ? snapshots_read(arena, &lines, snapshots, error)
                      : dump_input_read(arena, &lines, patterns, options, snapshots, error);
    if (!lines_close(&lines, error) || !loaded) return false;
    vec_each (snapshot, *snapshots) snapshot_choose(*snapshot, patterns);
    return true;
}

bool input_load(Arena *arena, const char *input, const Strings *patterns, Snapshots *snapshots,
                Error *error) {
    return load(arena, input, patterns, (DumpOptions){0}, snapshots, error);
}

bool input_outline(Arena *arena, const char *input, const Strings *patterns, bool every_body,
                   Snapshots *snapshots, Error *error) {
    DumpOptions options = {.every_body = every_body, .outlines = true};
    return load(arena, input, patterns, options, snapshots, error);
}

// An arena is for one thread, so each input has its own until both are loaded.
typedef struct {
    const char *input;
    const Strings *patterns;
    Snapshots *snapshots;
    Arena arena;
    bool loaded;
    Error error;
} Loading;

static void load_one(void *loadings, int index) {
    Loading *one = (Loading *)loadings + index;
    one->loaded = input_load(&one->arena, one->input, one->patterns, one->snapshots, &one->error);
}

bool input_load_both(Arena *arena, const char *const inputs[2], const Strings *patterns,
                     Snapshots *old, Snapshots *new, Error *error) {
    Loading both[] = {{inputs[0], patterns, old}, {inputs[1], patterns, new}};
    parallel_for(COUNT_OF(both), parallel_width(), load_one, both);
    arena_adopt(arena, &both[0].arena);
    arena_adopt(arena, &both[1].arena);
    const Loading *failed = both[0].loaded ? &both[1] : &both[0];
    return failed->loaded || fail(error, "%s", failed->error.message);
}
