#include "difftool/store/git.h"

#include "difftool/os/files.h"
#include "normalizer/base/map.h"

#include <errno.h>
#include <git2.h>
#include <pthread.h>
#include <unistd.h>

struct Revision {
    const char *spec;
    const char *prefix; // the folder that it was opened from, below the work tree's root
    git_repository *repository;
    git_commit *commit;
    git_tree *tree;
    pthread_mutex_t lock; // libgit2's objects are for one thread at a time
};

static const char *git_message(void) {
    const git_error *last = git_error_last();
    return last && last->message ? last->message : "unknown error";
}

static bool report_missing(const Revision *revision, Error *error) {
    if (git_repository_is_shallow(revision->repository) == 1) {
        return fail(error,
                    "revision '%s' is not in this shallow clone. Fetch it with `git fetch "
                    "--unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`.",
                    revision->spec);
    }
    return fail(error,
                "there is no revision '%s' in this repository (%s). Check the name, or `git fetch` "
                "it; a CI checkout usually has origin/main and no main.",
                revision->spec, git_message());
}

static bool resolve(Revision *revision, Error *error) {
    git_object *named = NULL, *commit = NULL;
    bool found = git_revparse_single(&named, revision->repository, revision->spec) == 0 &&
                 git_object_peel(&commit, named, GIT_OBJECT_COMMIT) == 0;
    git_object_free(named);
    revision->commit = (git_commit *)commit;
    return (found && git_commit_tree(&revision->tree, revision->commit) == 0) ||
           report_missing(revision, error);
}

static bool open_repository(Arena *arena, Revision *revision, const char *folder, Error *error) {
    int status =
        git_repository_open_ext(&revision->repository, folder, GIT_REPOSITORY_OPEN_CROSS_FS, NULL);
    const char *place = path_absolute(arena, folder);
    if (status == GIT_ENOTFOUND)
        return fail(
            error,
            "%s is not in a git repository, so there is no revision '%s'. Run this inside a clone.",
            place, revision->spec);
    if (status != 0)
        return fail(error,
                    "cannot open the git repository at %s: %s. If it belongs to another user, add "
                    "it to git's safe.directory.",
                    place, git_message());
    const char *root = git_repository_workdir(revision->repository);
    const char *prefix = root ? path_within(arena, root, folder) : NULL;
    revision->prefix = prefix ? prefix : ".";
    return true;
}

Revision *revision_open(Arena *arena, const char *folder, const char *spec, Error *error) {
    git_libgit2_init();
    Revision *revision = NEW(arena, Revision);
    revision->spec = spec;
    pthread_mutex_init(&revision->lock, NULL);
    if (open_repository(arena, revision, folder, error) && resolve(revision, error))
        return revision;
    revision_close(revision);
    return NULL;
}

void revision_close(Revision *revision) {
    if (!revision) return;
    git_tree_free(revision->tree);
    git_commit_free(revision->commit);
    git_repository_free(revision->repository);
    pthread_mutex_destroy(&revision->lock);
    git_libgit2_shutdown();
}

const char *revision_spec(const Revision *revision) { return revision->spec; }

const char *revision_id(Arena *arena, const Revision *revision) {
    return arena_string(arena, git_oid_tostr_s(git_commit_id(revision->commit)));
}

// Trees know nothing of "." and "..".
static const char *tree_path(Arena *arena, const Revision *revision, const char *path) {
    Strings parts = strings_split(arena, path_join(arena, revision->prefix, path), "/"), kept = {0};
    vec_each (part, parts) {
        if (same(*part, "..") && kept.count) {
            kept.count--;
        } else if (!same(*part, ".")) {
            vec_push(arena, kept, *part);
        }
    }
    return strings_join(arena, &kept, "/");
}

// Takes the lock, which release() gives back.
static git_object *acquire(Revision *revision, const char *path, git_object_t type) {
    Arena scratch = {0};
    git_object *object = NULL;
    pthread_mutex_lock(&revision->lock);
    if (git_object_lookup_bypath(&object, (git_object *)revision->tree,
                                 tree_path(&scratch, revision, path), type) != 0)
        object = NULL;
    arena_free(&scratch);
    return object;
}

static void release(Revision *revision, git_object *object) {
    git_object_free(object);
    pthread_mutex_unlock(&revision->lock);
}

bool revision_read(Arena *arena, Revision *revision, const char *path, Text *contents,
                   Error *error) {
    git_object *blob = acquire(revision, path, GIT_OBJECT_BLOB);
    bool found = blob != NULL;
    *contents = text_new(arena);
    if (found)
        text_add_bytes(contents, git_blob_rawcontent((git_blob *)blob),
                       (size_t)git_blob_rawsize((git_blob *)blob));
    if (!found)
        error_set(error,
                  "cannot read %s from revision '%s': %s. Check the path with `git ls-tree -r`; a "
                  "partial clone may lack the file.",
                  tree_path(arena, revision, path), revision->spec, git_message());
    release(revision, blob);
    return found;
}

bool revision_has(Revision *revision, const char *path) {
    Arena scratch = {0};
    git_tree_entry *entry = NULL;
    pthread_mutex_lock(&revision->lock);
    bool found =
        git_tree_entry_bypath(&entry, revision->tree, tree_path(&scratch, revision, path)) == 0;
    git_tree_entry_free(entry);
    pthread_mutex_unlock(&revision->lock);
    arena_free(&scratch);
    return found;
}

Strings revision_list(Arena *arena, Revision *revision, const char *path) {
    Strings names = {0};
    git_object *tree = acquire(revision, path, GIT_OBJECT_TREE);
    for (size_t i = 0; tree && i < git_tree_entrycount((git_tree *)tree); i++) {
        vec_push(
            arena, names,
            arena_string(arena, git_tree_entry_name(git_tree_entry_byindex((git_tree *)tree, i))));
    }
    release(revision, tree);
    return names;
}

typedef struct {
    const Revision *revision;
    const char *into;
    Error *error;
    bool failed;
} Export;

static bool export_blob(Arena *arena, const Export *export, const git_tree_entry *entry,
                        const char *path) {
    git_blob *blob = NULL;
    if (git_blob_lookup(&blob, export->revision->repository, git_tree_entry_id(entry)) != 0) {
        return fail(
            export->error,
            "cannot read %s from revision '%s': %s. Fetch it; a partial clone may lack the file.",
            git_tree_entry_name(entry), export->revision->spec, git_message());
    }
    const char *data = git_blob_rawcontent(blob);
    size_t size = (size_t)git_blob_rawsize(blob);
    git_filemode_t mode = git_tree_entry_filemode(entry);
    bool written =
        mode == GIT_FILEMODE_LINK
            ? symlink(arena_slice(arena, data, data + size), path) == 0 ||
                  fail(export->error, "%s: cannot make this link: %s.", path, strerror(errno))
            : file_create(path, data, size, mode == GIT_FILEMODE_BLOB_EXECUTABLE, export->error);
    git_blob_free(blob);
    return written;
}

// Every path is new when it is made, so a link that the tree brought is never written through.
static int export_entry(const char *folder, const git_tree_entry *entry, void *context) {
    Export *export = context;
    Arena scratch = {0};
    const char *name = git_tree_entry_name(entry);
    const char *path = arena_format(&scratch, "%s/%s%s", export->into, folder, name);
    if (same(name, "..") || strchr(name, '/') || file_is_folder(path)) {
        export->failed = !fail(export->error,
                               "revision '%s' has an unsafe path, %s%s. Check it with `git fsck`.",
                               export->revision->spec, folder, name);
    } else {
        export->failed = !(git_tree_entry_type(entry) == GIT_OBJECT_BLOB
                               ? export_blob(&scratch, export, entry, path)
                               : folder_make(path, export->error));
    }
    arena_free(&scratch);
    return export->failed ? -1 : 0;
}

const char *revision_export(Arena *arena, Revision *revision, const char *into, Error *error) {
    Export export = {.revision = revision, .into = into, .error = error};
    if (git_tree_walk(revision->tree, GIT_TREEWALK_PRE, export_entry, &export) == 0)
        return same(revision->prefix, ".") ? into : path_join(arena, into, revision->prefix);
    if (!export.failed)
        error_set(error, "cannot read revision '%s': %s. Fetch it in full.", revision->spec,
                  git_message());
    return NULL;
}

static bool add_commit(Arena *arena, git_repository *repository, const git_oid *id, Map *indexes,
                       Commits *commits) {
    git_commit *found = NULL;
    if (git_commit_lookup(&found, repository, id) != 0) return false;
    const char *summary = git_commit_summary(found);
    Commit commit = {.id = arena_string(arena, git_oid_tostr_s(id)),
                     .summary = arena_string(arena, summary ? summary : "")};
    for (unsigned i = 0; i < git_commit_parentcount(found); i++) {
        const int *parent = map_get(indexes, git_oid_tostr_s(git_commit_parent_id(found, i)));
        if (parent) vec_push(arena, commit.parents, *parent);
    }
    git_commit_free(found);
    map_put(arena, indexes, commit.id, arena_copy(arena, &commits->count, sizeof(int)));
    vec_push(arena, *commits, commit);
    return true;
}

bool revision_range(Arena *arena, Revision *good, Revision *bad, Commits *commits, Error *error) {
    git_revwalk *walk = NULL;
    git_oid id;
    Map indexes = {0};
    int status = git_revwalk_new(&walk, bad->repository);
    if (!status) status = git_revwalk_sorting(walk, GIT_SORT_TOPOLOGICAL | GIT_SORT_REVERSE);
    if (!status) status = git_revwalk_push(walk, git_commit_id(bad->commit));
    if (!status) status = git_revwalk_hide(walk, git_commit_id(good->commit));
    while (!status && !(status = git_revwalk_next(&id, walk)))
        status = add_commit(arena, bad->repository, &id, &indexes, commits) ? 0 : GIT_ERROR;
    git_revwalk_free(walk);
    if (status != GIT_ITEROVER)
        return fail(
            error,
            "cannot walk from '%s' to '%s': %s. In a shallow clone, run `git fetch --unshallow`.",
            good->spec, bad->spec, git_message());
    if (git_graph_descendant_of(bad->repository, git_commit_id(bad->commit),
                                git_commit_id(good->commit)) != 1) {
        return fail(error,
                    "'%s' is not an ancestor of '%s'. Give the older, good commit first, or start "
                    "from their `git merge-base`.",
                    good->spec, bad->spec);
    }
    return true;
}
