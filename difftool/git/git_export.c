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
    bool lacks_objects;
} TreeSize;

typedef struct {
    Arena *arena;
    const Revision *revision;
    Map known; // a tree's TreeSize, by its id
    Error *error;
} Measurer;

static bool over_limit(const Measurer *measurer, const char *what, int limit, const char *unit) {
    return fail(measurer->error,
                "revision '%s' has %s than the limit of %d%s, so it is not checked out. "
                "Inspect it with `git ls-tree`, or use --base, which reads only baselines.",
                measurer->revision->spec, what, limit, unit);
}

static bool check_totals(const Measurer *measurer, const TreeSize *total) {
    if (total->entries > MAX_ENTRIES) return over_limit(measurer, "more files", MAX_ENTRIES, "");
    if (total->bytes <= (uint64_t)MAX_TOTAL_GIB << 30) return true;
    return over_limit(measurer, "more data", MAX_TOTAL_GIB, " GiB");
}

static bool add_entry(Measurer *measurer, const git_tree_entry *entry, int level, TreeSize *total);

// An object that is missing counts for nothing here, and is reported when it is exported.
static bool measure_tree(Measurer *measurer, const git_oid *id, int level, TreeSize *size) {
    const TreeSize *known = map_find(&measurer->known, id, sizeof *id);
    *size = known ? *known : (TreeSize){0};
    if (level + size->depth > MAX_DEPTH)
        return over_limit(measurer, "folders deeper", MAX_DEPTH, "");
    git_tree *tree = NULL;
    if (known || git_tree_lookup(&tree, measurer->revision->repository, id) != 0) return true;
    bool fits = true;
    for (size_t i = 0; fits && i < git_tree_entrycount(tree); i++)
        fits = add_entry(measurer, git_tree_entry_byindex(tree, i), level, size);
    git_tree_free(tree);
    *map_place(measurer->arena, &measurer->known, id, sizeof *id) =
        arena_copy(measurer->arena, size, sizeof *size);
    return fits;
}

static bool add_entry(Measurer *measurer, const git_tree_entry *entry, int level, TreeSize *total) {
    const git_oid *id = git_tree_entry_id(entry);
    git_object_t type = git_tree_entry_type(entry);
    size_t size = type == GIT_OBJECT_COMMIT ? 0 : git_size_of(measurer->revision, id);
    if (size > (size_t)MAX_OBJECT_MIB << 20)
        return over_limit(measurer, "a file larger", MAX_OBJECT_MIB, " MiB");
    if (!size && type == GIT_OBJECT_BLOB && !git_odb_exists(measurer->revision->objects, id))
        total->lacks_objects = true;
    TreeSize inside = {0};
    if (type == GIT_OBJECT_TREE && !measure_tree(measurer, id, level + 1, &inside)) return false;
    total->lacks_objects |= inside.lacks_objects;
    total->entries += inside.entries + 1;
    total->bytes += inside.bytes + size;
    total->depth = MAX_OF(total->depth, inside.depth + (type == GIT_OBJECT_TREE));
    return check_totals(measurer, total);
}

// `total` is what has been written so far, so that the limits hold for all submodules together.
static bool measure(Revision *revision, int level, TreeSize *total, Error *error) {
    Arena scratch = {0};
    Measurer measurer = {.arena = &scratch, .revision = revision, .error = error};
    const git_oid *id = git_tree_id(revision->tree);
    TreeSize size;
    bool fits = measure_tree(&measurer, id, level, &size);
    if (fits && size.lacks_objects && revision->is_partial) {
        measurer.known = (Map){0};
        fits = revision_fetch(&scratch, revision, "", error) &&
               measure_tree(&measurer, id, level, &size);
    }
    total->entries += size.entries;
    total->bytes += size.bytes;
    fits = fits && check_totals(&measurer, total);
    arena_free(&scratch);
    return fits;
}

typedef struct {
    Revision *revision;
    const char *into;
    int level; // how many submodules deep
    TreeSize *total;
    Error *error;
    bool failed;
} Export;

static bool export_blob(Arena *arena, const Export *export, const git_tree_entry *entry,
                        const char *path) {
    git_blob *blob = NULL;
    if (git_blob_lookup(&blob, export->revision->repository, git_tree_entry_id(entry)) != 0) {
        return fail(export->error,
                    "cannot read %s from revision '%s': %s. Check the clone with `git fsck`.",
                    git_tree_entry_name(entry), export->revision->spec, git_message());
    }
    const char *data = git_blob_rawcontent(blob);
    size_t size = (size_t)git_blob_rawsize(blob);
    git_filemode_t mode = git_tree_entry_filemode(entry);
    bool written = true;
    if (mode != GIT_FILEMODE_LINK) {
        written =
            file_create(path, data, size, mode == GIT_FILEMODE_BLOB_EXECUTABLE, export->error);
    } else if (symlink(arena_slice(arena, data, data + size), path) != 0) {
        written = fail(export->error, "%s: cannot make this link: %s.", path, strerror(errno));
    }
    git_blob_free(blob);
    return written;
}

static bool export_revision(Export *export);

// One that was never cloned stays an empty folder, as it is in the work tree.
static bool export_submodule(Arena *arena, const Export *parent, const char *path,
                             const git_tree_entry *entry) {
    Export export = {.into = path_join(arena, parent->into, path),
                     .level = parent->level + 1,
                     .total = parent->total,
                     .error = parent->error};
    if (!folder_make(export.into, export.error)) return false;
    bool is_written = submodule_open(arena, parent->revision, path, git_tree_entry_id(entry),
                                     &export.revision, export.error);
    if (is_written && export.revision) is_written = export_revision(&export);
    revision_close(export.revision);
    if (is_written) return true;
    return fail(export.error, "revision '%s' has the submodule %s: %s", parent->revision->spec,
                path, export.error->message);
}

// Every path is new when it is made, so a link that the tree brought is never written through.
static int export_entry(const char *folder, const git_tree_entry *entry, void *context) {
    Export *export = context;
    Arena scratch = {0};
    const char *name = git_tree_entry_name(entry);
    const char *path = arena_format(&scratch, "%s/%s%s", export->into, folder, name);
    // A .git of the tree's own would bring hooks and settings to any git that the build runs.
    bool is_bad_name = strcasecmp(name, ".git") == 0 || strchr(name, '/');
    if (is_bad_name || file_is_link(path) || file_exists(path)) {
        export->failed = !fail(export->error,
                               "revision '%s' has an unsafe path, %s%s. Check it with `git fsck`.",
                               export->revision->spec, folder, name);
    } else if (git_tree_entry_type(entry) == GIT_OBJECT_BLOB) {
        export->failed = !export_blob(&scratch, export, entry, path);
    } else if (git_tree_entry_type(entry) == GIT_OBJECT_COMMIT) {
        const char *within = arena_format(&scratch, "%s%s", folder, name);
        export->failed = !export_submodule(&scratch, export, within, entry);
    } else {
        export->failed = !folder_make(path, export->error);
    }
    arena_free(&scratch);
    return export->failed ? -1 : 0;
}

static bool export_revision(Export *export) {
    Revision *revision = export->revision;
    if (!measure(revision, export->level, export->total, export->error)) return false;
    if (git_tree_walk(revision->tree, GIT_TREEWALK_PRE, export_entry, export) == 0) return true;
    if (export->failed) return false;
    return fail(export->error, "cannot read revision '%s': %s. Fetch it in full.", revision->spec,
                git_message());
}

const char *revision_export(Arena *arena, Revision *revision, const char *into, Error *error) {
    Export export = {.revision = revision, .into = into, .total = &(TreeSize){0}, .error = error};
    if (!export_revision(&export)) return NULL;
    return same(revision->prefix, ".") ? into : path_join(arena, into, revision->prefix);
}
