// Changes the work tree's baselines/. A pull request can put a link to anywhere in place of any
// folder or file, so no link is followed. Writers share a lock on the folder, and whoever removes
// things holds it alone, so that a second `record` never takes a folder from under the first.
#include "difftool/store/baselines.h"

#include "difftool/os/files.h"
#include "difftool/store/snapshot_file.h"

#include <errno.h>
#include <unistd.h>

static bool make_real_folder(Arena *arena, const char *root, const char *folder, Error *error) {
    if (same(folder, ".")) return true;
    if (!make_real_folder(arena, root, path_folder(arena, folder), error)) return false;
    const char *path = path_join(arena, root, folder);
    if (file_is_link(path))
        return fail(error,
                    "%s is a link, and nothing is written through one. Replace it with a folder.",
                    path);
    return folder_make(path, error);
}

bool baseline_save(const char *root, Snapshot *baseline, Error *error) {
    Arena scratch = {0};
    Text text = text_new(&scratch);
    const char *path = baseline_path(&scratch, &baseline->profile, baseline->case_name);
    bool saved = snapshots_write(&text, KIND_BASELINE, &(Snapshots){&baseline, 1}, error) &&
                 make_real_folder(&scratch, root, BASELINES_FOLDER, error);
    int lock = saved ? folder_lock(path_join(&scratch, root, BASELINES_FOLDER), false) : -1;
    saved = saved && make_real_folder(&scratch, root, path_folder(&scratch, path), error) &&
            file_swap(path_join(&scratch, root, path), text.data, (size_t)text.length, error);
    folder_unlock(lock);
    arena_free(&scratch);
    return saved;
}

// Also removes the folders below `folder` that this leaves empty. On failure errno says why.
static bool remove_file(Arena *arena, const char *folder, const char *file) {
    if (unlink(path_join(arena, folder, file)) != 0) return false;
    for (const char *parent = path_folder(arena, file);
         !same(parent, ".") && rmdir(path_join(arena, folder, parent)) == 0;)
        parent = path_folder(arena, parent);
    return true;
}

static Strings files_in(Arena *arena, const char *folder) {
    return file_is_link(folder) ? (Strings){0} : folder_files(arena, folder, "");
}

void baselines_sweep(const char *root) {
    Arena scratch = {0};
    const char *folder = path_join(&scratch, root, BASELINES_FOLDER);
    // Without the lock, such a file may be one that another `record` is writing.
    int lock = folder_lock(folder, true);
    Strings files = lock >= 0 ? files_in(&scratch, folder) : (Strings){0};
    vec_each (file, files) {
        if (file_is_temporary(*file)) remove_file(&scratch, folder, *file);
    }
    folder_unlock(lock);
    arena_free(&scratch);
}

bool baselines_remove(Arena *arena, const char *root, const Strings *case_names, Strings *removed,
                      Error *error) {
    Map doomed = {0};
    vec_each (name, *case_names) map_put(arena, &doomed, baseline_file(arena, *name), &doomed);
    const char *folder = path_join(arena, root, BASELINES_FOLDER);
    int lock = folder_lock(folder, true);
    Strings files = files_in(arena, folder);
    vec_each (file, files) {
        const char *below = after_marker(*file, "/");
        if (!below || !map_get(&doomed, below)) continue;
        if (!profile_parse(arena, arena_slice(arena, *file, below - 1), &(Profile){0})) continue;
        const char *path = path_join(arena, folder, *file);
        if (!remove_file(arena, folder, *file)) {
            error_set(error,
                      "%s: its case is gone, but it cannot be removed: %s. Remove it by hand.",
                      path, strerror(errno));
            folder_unlock(lock);
            return false;
        }
        vec_push(arena, *removed, path);
    }
    folder_unlock(lock);
    return true;
}
