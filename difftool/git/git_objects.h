// What the files of git/ share.
#pragma once

#include "difftool/git/git.h"

#include <git2.h>
#include <pthread.h>

// Older releases can be told neither whom to trust nor which extensions are harmless.
#define LIBGIT2_HAS_TRUST_OPTIONS (LIBGIT2_VER_MAJOR > 1 || LIBGIT2_VER_MINOR >= 5)

struct Revision {
    const char *spec;
    const char *prefix; // the folder that it was opened from, below the work tree's root
    git_repository *repository;
    git_odb *objects;
    git_commit *commit;
    git_tree *tree;
    bool is_partial;      // its clone may have left out any tree or file
    pthread_mutex_t lock; // libgit2's objects are for one thread at a time
};

void libgit2_start(void);

// The steps of revision_open(). After the first, call revision_close() whatever happens.
Revision *revision_new(Arena *arena, const char *spec);
bool repository_open(Arena *arena, Revision *revision, const char *folder, Error *error);
// For a repository inside one that is open already, whose work tree may be gone.
bool repository_open_bare(Revision *revision, const char *folder, Error *error);
bool revision_resolve(Arena *arena, Revision *revision, Error *error);

bool repository_is_partial(git_repository *repository);
// Has git fetch the revision's files at or below `path`, which starts at the root and may be "".
// With NULL, only its trees.
bool revision_fetch(Arena *arena, const Revision *revision, const char *path, Error *error);
// Opens the commit `id` of the submodule at `path`. Gives NULL if the submodule was never cloned.
// Close it even after a failure.
bool submodule_open(Arena *arena, Revision *parent, const char *path, const git_oid *id,
                    Revision **submodule, Error *error);

static inline const char *git_message(void) {
    const git_error *last = git_error_last();
    return last && last->message ? last->message : "unknown error";
}

// Read from the object's header, without unpacking it. 0 if the object is missing.
static inline size_t git_size_of(const Revision *revision, const git_oid *id) {
    size_t size = 0;
    git_object_t type = GIT_OBJECT_INVALID;
    return git_odb_read_header(&size, &type, revision->objects, id) == 0 ? size : 0;
}
