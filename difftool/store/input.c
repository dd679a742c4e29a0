#include "difftool/store/input.h"

#include "difftool/os/files.h"
#include "difftool/store/git.h"
#include "difftool/store/snapshot_file.h"
#include "normalizer/read/dump.h"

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

static bool is_c2(const char *name, const char *compiler, const void *context) {
    (void)name;
    (void)context;
    return same(compiler, "c2");
}

static bool read_dump(Arena *arena, Lines *lines, Snapshots *snapshots, Error *error) {
    Listing listing = dump_read(arena, lines, is_c2, NULL);
    if (!listing.bodies.count) {
        return fail(error,
                    "%s: it is not a snapshot, and has no C2 code as [MachCode] hex; jitgate reads "
                    "neither text disassembly nor perfasm output. Make a snapshot with `jitgate "
                    "capture -o FILE WORKLOAD`, or run JDK 17 or later without hsdis and with "
                    "-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints -XX:+PrintAssembly.",
                    lines->name);
    }
    Snapshot *snapshot = NEW(arena, Snapshot);
    *snapshot = (Snapshot){.origin = lines->name,
                           .vm = listing.vm,
                           .profile = profile_of(listing.vm, listing.bodies.items[0]->arch)};
    snapshot_add_latest(arena, snapshot, &listing.bodies);
    vec_each (entry, snapshot->entries) entry->chosen = true;
    vec_push(arena, *snapshots, snapshot);
    return true;
}

bool input_load(Arena *arena, const char *input, const Strings *patterns, Snapshots *snapshots,
                Error *error) {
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
                      : read_dump(arena, &lines, snapshots, error);
    if (!lines_close(&lines, error) || !loaded) return false;
    vec_each (snapshot, *snapshots) snapshot_choose(*snapshot, patterns);
    return true;
}
