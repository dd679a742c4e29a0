// Writes a commit's tree into a folder. Objects can hold trees that git would never check out: with
// names that lead elsewhere, or that name one subtree so often that they unpack to any size.
#include "difftool/git/git_objects.h"

#include "difftool/os/files.h"
#include "normalizer/base/map.h"

#include <errno.h>
#include <strings.h>
#include <unistd.h>

// The largest public repositories have half a million files, in a few gigabytes.
enum { MAX_ENTRIES = 2000000, MAX_TOTAL_GIB = 32, MAX_OBJECT_MIB = 1024, MAX_DEPTH = 256 };

typedef struct {
    uint64_t entries, bytes;
    int depth;
} Bulk;

typedef struct {
    Arena *arena;
    const Revision *revision;
    Map known; // a tree's Bulk, by its id
    Error *error;
} Survey;

static bool too_much(const Survey *survey, const char *what, int limit, const char *unit) {
    return fail(survey->error,
                "revision '%s' has %s than the limit of %d%s, so it is not checked out. "
                "Inspect it with `git ls-tree`, or use --base, which reads only baselines.",
                survey->revision->spec, what, limit, unit);
}

static bool add_entry(Survey *survey, const git_tree_entry *entry, int level, Bulk *total);

// An object that is missing counts for nothing here, and is reported when it is exported.
static bool measure_tree(Survey *survey, const git_oid *id, int level, Bulk *bulk) {
    const Bulk *known = map_find(&survey->known, id, sizeof *id);
    *bulk = known ? *known : (Bulk){0};
    if (level + bulk->depth > MAX_DEPTH) return too_much(survey, "folders deeper", MAX_DEPTH, "");
    git_tree *tree = NULL;
    if (known || git_tree_lookup(&tree, survey->revision->repository, id) != 0) return true;
    bool fits = true;
    for (size_t i = 0; fits && i < git_tree_entrycount(tree); i++)
        fits = add_entry(survey, git_tree_entry_byindex(tree, i), level, bulk);
    git_tree_free(tree);
    *map_place(survey->arena, &survey->known, id, sizeof *id) =
        arena_copy(survey->arena, bulk, sizeof *bulk);
    return fits;
}

static bool add_entry(Survey *survey, const git_tree_entry *entry, int level, Bulk *total) {
    const git_oid *id = git_tree_entry_id(entry);
    git_object_t type = git_tree_entry_type(entry);
    size_t size = type == GIT_OBJECT_COMMIT ? 0 : git_size_of(survey->revision, id);
    if (size > (size_t)MAX_OBJECT_MIB << 20)
        return too_much(survey, "a file larger", MAX_OBJECT_MIB, " MiB");
    Bulk inside = {0};
    if (type == GIT_OBJECT_TREE && !measure_tree(survey, id, level + 1, &inside)) return false;
    total->entries += inside.entries + 1;
    total->bytes += inside.bytes + size;
    total->depth = MAX_OF(total->depth, inside.depth + (type == GIT_OBJECT_TREE));
    if (total->entries > MAX_ENTRIES) return too_much(survey, "more files", MAX_ENTRIES, "");
    return total->bytes <= (uint64_t)MAX_TOTAL_GIB << 30 ||
           too_much(survey, "more data", MAX_TOTAL_GIB, " GiB");
}

static bool is_within_limits(const Revision *revision, Error *error) {
    Arena scratch = {0};
    bool fits = measure_tree(&(Survey){&scratch, revision, .error = error},
                             git_tree_id(revision->tree), 0, &(Bulk){0});
    arena_free(&scratch);
    return fits;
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
    // A .git of the tree's own would bring hooks and settings to any git that the build runs.
    if (strcasecmp(name, ".git") == 0 || strchr(name, '/') || file_is_link(path) ||
        file_exists(path)) {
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
    if (!is_within_limits(revision, error)) return NULL;
    Export export = {.revision = revision, .into = into, .error = error};
    if (git_tree_walk(revision->tree, GIT_TREEWALK_PRE, export_entry, &export) == 0)
        return same(revision->prefix, ".") ? into : path_join(arena, into, revision->prefix);
    if (!export.failed)
        error_set(error, "cannot read revision '%s': %s. Fetch it in full.", revision->spec,
                  git_message());
    return NULL;
}
