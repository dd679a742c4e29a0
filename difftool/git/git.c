#include "difftool/git/git_objects.h"

#include "difftool/os/files.h"
#include "normalizer/base/map.h"

static bool find_commit(Revision *revision, Error *error) {
    git_object *named = NULL, *commit = NULL;
    int status = git_revparse_single(&named, revision->repository, revision->spec);
    if (!status) status = git_object_peel(&commit, named, GIT_OBJECT_COMMIT);
    git_object_free(named);
    revision->commit = (git_commit *)commit;
    if (!status) return true;
    if (git_repository_is_shallow(revision->repository) == 1)
        return fail(error,
                    "revision '%s' is not in this shallow clone. Fetch it with `git fetch "
                    "--unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`.",
                    revision->spec);
    return fail(error,
                "there is no revision '%s' in this repository (%s). Check the name, or `git fetch` "
                "it; a CI checkout usually has origin/main and no main.",
                revision->spec, git_message());
}

static int skip_entry(const char *folder, const git_tree_entry *entry, void *context) {
    (void)folder, (void)entry, (void)context;
    return 0;
}

// In a clone without trees, a folder that was not fetched would pass for one that does not exist.
static bool fetch_trees(Arena *arena, Revision *revision, Error *error) {
    if (git_commit_tree(&revision->tree, revision->commit) == 0 &&
        git_tree_walk(revision->tree, GIT_TREEWALK_PRE, skip_entry, NULL) == 0)
        return true;
    return revision_fetch(arena, revision, NULL, error);
}

bool revision_resolve(Arena *arena, Revision *revision, Error *error) {
    if (!find_commit(revision, error)) return false;
    revision->is_partial = repository_is_partial(revision->repository);
    if (revision->is_partial && !fetch_trees(arena, revision, error)) return false;
    if (revision->tree || git_commit_tree(&revision->tree, revision->commit) == 0) return true;
    return fail(error, "cannot read revision '%s': %s. Fetch it in full.", revision->spec,
                git_message());
}

Revision *revision_new(Arena *arena, const char *spec) {
    libgit2_start();
    Revision *revision = NEW(arena, Revision);
    *revision = (Revision){.spec = spec, .prefix = "."};
    pthread_mutex_init(&revision->lock, NULL);
    return revision;
}

Revision *revision_open(Arena *arena, const char *folder, const char *spec, Error *error) {
    Revision *revision = revision_new(arena, spec);
    if (!repository_open(arena, revision, folder, error) ||
        !revision_resolve(arena, revision, error)) {
        revision_close(revision);
        return NULL;
    }
    const char *root = git_repository_workdir(revision->repository);
    const char *prefix = root ? path_within(arena, root, folder) : NULL;
    if (prefix) revision->prefix = prefix;
    return revision;
}

void revision_close(Revision *revision) {
    if (!revision) return;
    git_tree_free(revision->tree);
    git_commit_free(revision->commit);
    git_odb_free(revision->objects);
    git_repository_free(revision->repository);
    pthread_mutex_destroy(&revision->lock);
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

// NULL if there is none. Free it with git_tree_entry_free(). The caller holds the lock.
static git_tree_entry *find_entry(const Revision *revision, const char *path) {
    Arena scratch = {0};
    git_tree_entry *entry = NULL;
    int status = git_tree_entry_bypath(&entry, revision->tree, tree_path(&scratch, revision, path));
    arena_free(&scratch);
    return status == 0 ? entry : NULL;
}

static bool read_blob(const Revision *revision, const git_tree_entry *entry, const char *name,
                      Text *contents, Error *error) {
    bool is_left_out = entry && revision->is_partial &&
                       !git_odb_exists(revision->objects, git_tree_entry_id(entry));
    if (is_left_out && !revision_fetch(contents->arena, revision, name, error)) return false;
    if (entry && git_size_of(revision, git_tree_entry_id(entry)) > (size_t)MAX_FILE_MIB << 20)
        return fail(error,
                    "%s:%s: it is larger than the limit of %d MiB. Check that it is the right "
                    "file, or split it.",
                    revision->spec, name, MAX_FILE_MIB);
    git_blob *blob = NULL;
    if (!entry || git_blob_lookup(&blob, revision->repository, git_tree_entry_id(entry)) != 0)
        return fail(error,
                    "cannot read %s from revision '%s': %s. Check the path with `git ls-tree -r`.",
                    name, revision->spec, git_message());
    text_add_bytes(contents, git_blob_rawcontent(blob), (size_t)git_blob_rawsize(blob));
    git_blob_free(blob);
    return true;
}

bool revision_read(Arena *arena, Revision *revision, const char *path, Text *contents,
                   Error *error) {
    *contents = text_new(arena);
    pthread_mutex_lock(&revision->lock);
    git_tree_entry *entry = find_entry(revision, path);
    bool found = read_blob(revision, entry, tree_path(arena, revision, path), contents, error);
    git_tree_entry_free(entry);
    pthread_mutex_unlock(&revision->lock);
    return found;
}

bool revision_has(Revision *revision, const char *path) {
    pthread_mutex_lock(&revision->lock);
    git_tree_entry *entry = find_entry(revision, path);
    bool found = entry != NULL;
    git_tree_entry_free(entry);
    pthread_mutex_unlock(&revision->lock);
    return found;
}

Strings revision_list(Arena *arena, Revision *revision, const char *path) {
    Strings names = {0};
    git_tree *tree = NULL;
    pthread_mutex_lock(&revision->lock);
    git_tree_entry *entry = find_entry(revision, path);
    if (entry && git_tree_entry_type(entry) == GIT_OBJECT_TREE &&
        git_tree_lookup(&tree, revision->repository, git_tree_entry_id(entry)) == 0) {
        for (size_t i = 0; i < git_tree_entrycount(tree); i++)
            vec_push(arena, names,
                     arena_string(arena, git_tree_entry_name(git_tree_entry_byindex(tree, i))));
    }
    git_tree_free(tree);
    git_tree_entry_free(entry);
    pthread_mutex_unlock(&revision->lock);
    return names;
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
    const git_oid *good_id = git_commit_id(good->commit), *bad_id = git_commit_id(bad->commit);
    git_revwalk *walk = NULL;
    git_oid id;
    Map indexes = {0};
    int status = git_revwalk_new(&walk, bad->repository);
    if (!status) status = git_revwalk_sorting(walk, GIT_SORT_TOPOLOGICAL | GIT_SORT_REVERSE);
    if (!status) status = git_revwalk_push(walk, bad_id);
    if (!status) status = git_revwalk_hide(walk, good_id);
    while (!status && !(status = git_revwalk_next(&id, walk)))
        status = add_commit(arena, bad->repository, &id, &indexes, commits) ? 0 : GIT_ERROR;
    git_revwalk_free(walk);
    if (status != GIT_ITEROVER)
        return fail(
            error,
            "cannot walk from '%s' to '%s': %s. In a shallow clone, run `git fetch --unshallow`.",
            good->spec, bad->spec, git_message());
    if (git_graph_descendant_of(bad->repository, bad_id, good_id) == 1) return true;
    return fail(error,
                "'%s' is not an ancestor of '%s'. Give the older, good commit first, or start "
                "from their `git merge-base`.",
                good->spec, bad->spec);
}
