// Reads a git repository through libgit2. Nothing here writes to its index, its branches or its
// work tree. Only a partial clone changes: git fetches the objects that are read (git_open.c).
//
// A Revision is one commit, opened once. Baselines are read straight from its objects (git.c), so
// `check --base` needs no checkout. To build a revision, its tree is written into a scratch folder
// (git_export.c), after a first pass has measured it against limits.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

// One commit, seen from one folder of the work tree. Threads may share one to read, test and list
// paths; revision_export() and revision_range() need it to themselves.
typedef struct Revision Revision;

// `spec` is anything that git accepts: "main", "HEAD~2", "origin/main". Close it with
// revision_close().
Revision *revision_open(Arena *arena, const char *folder, const char *spec, Error *error);
void revision_close(Revision *revision);
const char *revision_spec(const Revision *revision);

// Paths are relative to the folder that the revision was opened from, or with a leading '/', to the
// repository's root. Returns false if there is no such file, and `error` is then set.
bool revision_read(Arena *arena, Revision *revision, const char *path, Text *contents,
                   Error *error);
bool revision_has(Revision *revision, const char *path);
// The names in a folder; none if there is no such folder.
Strings revision_list(Arena *arena, Revision *revision, const char *path);
// Writes the whole tree, with the submodules that are cloned, into the empty folder `into`. Returns
// the place there that corresponds to the folder that the revision was opened from.
const char *revision_export(Arena *arena, Revision *revision, const char *into, Error *error);

// Fails if a sparse checkout keeps anything of the subfolder `name` from the work tree.
bool work_tree_require_whole(Arena *arena, const char *folder, const char *name, Error *error);

typedef struct {
    const char *id, *summary;
    Ints parents; // those that are in the range too
} Commit;

typedef VEC(Commit) Commits;

const char *revision_id(Arena *arena, const Revision *revision);
// The commits that `bad` has and `good` has not, parents first. `bad` is the last.
bool revision_range(Arena *arena, Revision *good, Revision *bad, Commits *commits, Error *error);
