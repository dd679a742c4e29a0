// What git.c and git_export.c share.
#pragma once

#include "difftool/git/git.h"

#include <git2.h>
#include <pthread.h>

struct Revision {
    const char *spec;
    const char *prefix; // the folder that it was opened from, below the work tree's root
    git_repository *repository;
    git_odb *objects;
    git_commit *commit;
    git_tree *tree;
    pthread_mutex_t lock; // libgit2's objects are for one thread at a time
};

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
