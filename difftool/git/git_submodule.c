// A tree holds only the id of a submodule's commit. The commit is in a repository of its own.
#include "difftool/git/git_objects.h"

#include "difftool/os/files.h"
#include "difftool/os/process.h"

// The submodule's name in the revision's .gitmodules, which is its path unless it was moved.
static const char *name_of(Arena *arena, Revision *parent, const char *path) {
    Text text;
    Error ignored;
    const char *name = path;
    if (!revision_read(arena, parent, "/.gitmodules", &text, &ignored)) return name;
    // libgit2 parses settings only from a file.
    const char *scratch = scratch_make(arena, &ignored);
    const char *file = scratch ? path_join(arena, scratch, "gitmodules") : NULL;
    git_config *config = NULL;
    git_config_iterator *paths = NULL;
    if (file && file_create(file, text.data, (size_t)text.length, false, &ignored) &&
        git_config_open_ondisk(&config, file) == 0)
        git_config_iterator_glob_new(&paths, config, "^submodule\\..+\\.path$");
    for (git_config_entry *entry; paths && git_config_next(&entry, paths) == 0;) {
        if (same(entry->value, path))
            name = arena_slice(arena, strchr(entry->name, '.') + 1, strrchr(entry->name, '.'));
    }
    git_config_iterator_free(paths);
    git_config_free(config);
    scratch_remove(scratch);
    return name;
}

// Where git keeps the repository of a submodule that was moved or removed since, or NULL.
static const char *kept_repository(Arena *arena, Revision *parent, const char *path) {
    const char *name = name_of(arena, parent, path);
    if (strstr(name, "..")) return NULL; // as git refuses it: it would lead to any repository
    const char *kept =
        arena_format(arena, "%smodules/%s", git_repository_path(parent->repository), name);
    return file_exists(path_join(arena, kept, "HEAD")) ? kept : NULL;
}

static bool require_commit(Arena *arena, const Revision *submodule, const git_oid *id,
                           Error *error) {
    if (git_odb_exists(submodule->objects, id)) return true;
    return fail(
        error,
        "its clone lacks the commit. Fetch that with `git --git-dir %s fetch origin %s`; in "
        "GitHub Actions, give actions/checkout `fetch-depth: 0`.",
        shell_quoted(arena, git_repository_path(submodule->repository)), submodule->spec);
}

bool submodule_open(Arena *arena, Revision *parent, const char *path, const git_oid *id,
                    Revision **submodule, Error *error) {
    const char *root = git_repository_workdir(parent->repository);
    const char *checkout = root ? path_join(arena, root, path) : NULL;
    bool is_checked_out = checkout && file_exists(path_join(arena, checkout, ".git"));
    const char *kept = is_checked_out ? NULL : kept_repository(arena, parent, path);
    *submodule = NULL;
    if (!is_checked_out && !kept) return true;
    *submodule = revision_new(arena, arena_string(arena, git_oid_tostr_s(id)));
    bool is_open = is_checked_out ? repository_open(arena, *submodule, checkout, error)
                                  : repository_open_bare(*submodule, kept, error);
    return is_open && require_commit(arena, *submodule, id, error) &&
           revision_resolve(arena, *submodule, error);
}
