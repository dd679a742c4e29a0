// Changes the work tree's baselines/. A pull request can put a link to anywhere in place of any
// folder or file, so no link is followed. Writers share a lock on the folder, and whoever removes
// things holds it alone, so that a second `record` never takes a folder from under the first. So
// does whoever changes a file that several cases share, since that is read and then written.
#include "difftool/store/baselines.h"

#include "difftool/os/files.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t alone = PTHREAD_MUTEX_INITIALIZER;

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

// Returns the lock, for unlock_alone(). The mutex is for file systems that have no locks.
static int lock_alone(Arena *arena, const char *root) {
    pthread_mutex_lock(&alone);
    return folder_lock(path_join(arena, root, BASELINES_FOLDER), true);
}

static void unlock_alone(int lock) {
    folder_unlock(lock);
    pthread_mutex_unlock(&alone);
}

static int compare_runs(const void *a, const void *b) {
    return strcmp((*(Snapshot *const *)a)->case_name, (*(Snapshot *const *)b)->case_name);
}

static bool write_runs(Arena *arena, const char *root, const char *path, Snapshots *runs,
                       Error *error) {
    Text text = text_new(arena);
    vec_sort(*runs, compare_runs);
    if (!baselines_text(&text, runs, error)) return false;
    vec_each (run, *runs) {
        if ((*run)->header) baseline_text_add_header(&text, (*run)->header);
    }
    return make_real_folder(arena, root, path_folder(arena, path), error) &&
           file_swap(path_join(arena, root, path), text.data, (size_t)text.length, error);
}

// `path` starts with baselines/.
static bool remove_baseline(Arena *arena, const char *root, const char *path, Error *error) {
    const char *folder = path_join(arena, root, BASELINES_FOLDER);
    if (remove_file(arena, folder, after_prefix(path, BASELINES_FOLDER "/"))) return true;
    int cause = errno;
    return fail(error, "%s: it is no longer needed, but cannot be removed: %s. Remove it by hand.",
                path_join(arena, root, path), strerror(cause));
}

// The runs that belong in a shared file.
static bool load_members(Arena *arena, const char *root, const char *path, Snapshots *members,
                         Error *error) {
    Snapshots runs = {0};
    if (!baselines_load_shared(arena, root, path, &runs, error)) return false;
    const char *file = after_marker(after_prefix(path, BASELINES_FOLDER "/"), "/");
    vec_each (run, runs) {
        const char *name = (*run)->case_name;
        if (name && same(baseline_shared_file(arena, name), file)) vec_push(arena, *members, *run);
    }
    return true;
}

// A file of the case's own would hide the shared one. It goes last, so that at each moment the case
// has its old baseline or its new one.
static bool save_shared(Arena *arena, const char *root, const char *path, Snapshot *baseline,
                        Error *error) {
    const char *own =
        baseline_path(arena, &baseline->profile, baseline_own_file(arena, baseline->case_name));
    bool has_own = file_exists(path_join(arena, root, own));
    Snapshots members = {0}, runs = {0};
    if (!make_real_folder(arena, root, path_folder(arena, has_own ? own : path), error) ||
        !load_members(arena, root, path, &members, error))
        return false;
    vec_push(arena, runs, baseline);
    vec_each (member, members) {
        if (!same((*member)->case_name, baseline->case_name)) vec_push(arena, runs, *member);
    }
    if (!write_runs(arena, root, path, &runs, error)) return false;
    return !has_own || remove_baseline(arena, root, own, error);
}

bool baseline_save(const char *root, Snapshot *baseline, Error *error) {
    Arena scratch = {0};
    const char *path = baseline_path_for(&scratch, &baseline->profile, baseline->case_name);
    bool saved = make_real_folder(&scratch, root, BASELINES_FOLDER, error);
    if (saved && case_parameters(baseline->case_name)) {
        int lock = lock_alone(&scratch, root);
        saved = save_shared(&scratch, root, path, baseline, error);
        unlock_alone(lock);
    } else if (saved) {
        int lock = folder_lock(path_join(&scratch, root, BASELINES_FOLDER), false);
        saved = write_runs(&scratch, root, path, &(Snapshots){&baseline, 1}, error);
        folder_unlock(lock);
    }
    arena_free(&scratch);
    return saved;
}

static bool remove_members(Arena *arena, const char *root, const char *path,
                           const Strings *case_names, Strings *removed, Error *error) {
    Arena scratch = {0};
    Snapshots members = {0}, kept = {0};
    Strings titles = {0};
    bool is_done = load_members(&scratch, root, path, &members, error);
    vec_each (member, members) {
        const char *name = (*member)->case_name;
        if (strings_contain(case_names, name)) {
            vec_push(arena, titles, baseline_title(arena, path_join(arena, root, path), name));
        } else {
            vec_push(&scratch, kept, *member);
        }
    }
    if (is_done && kept.count) {
        is_done = !titles.count || write_runs(&scratch, root, path, &kept, error);
    } else if (is_done) {
        is_done = remove_baseline(arena, root, path, error);
        if (!titles.count) vec_push(arena, titles, path_join(arena, root, path)); // all damaged
    }
    if (is_done) strings_append(arena, removed, &titles);
    arena_free(&scratch);
    return is_done;
}

bool baselines_remove(Arena *arena, const char *root, const Strings *case_names, Strings *removed,
                      Error *error) {
    Map concerned = {0};
    vec_each (name, *case_names) {
        map_put(arena, &concerned, baseline_own_file(arena, *name), &concerned);
        const char *shared = baseline_shared_file(arena, *name);
        if (shared) map_put(arena, &concerned, shared, &concerned);
    }
    int lock = lock_alone(arena, root);
    Strings files = files_in(arena, path_join(arena, root, BASELINES_FOLDER));
    bool is_done = true;
    for (int i = 0; is_done && i < files.count; i++) {
        const char *file = files.items[i], *below = after_marker(file, "/");
        if (!below || !map_get(&concerned, below)) continue;
        if (!profile_parse(arena, arena_slice(arena, file, below - 1), &(Profile){0})) continue;
        const char *path = path_join(arena, BASELINES_FOLDER, file);
        if (ends_with(file, SHARED_ENDING)) {
            is_done = remove_members(arena, root, path, case_names, removed, error);
        } else {
            is_done = remove_baseline(arena, root, path, error);
            if (is_done) vec_push(arena, *removed, path_join(arena, root, path));
        }
    }
    unlock_alone(lock);
    return is_done;
}
