#include "difftool/os/files.h"

#include "difftool/os/platform.h"

#include "difftool/os/interrupt.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define TEMPORARY_PREFIX ".jitgate-"
#define TEMPORARY_SUFFIX ".tmp"

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

// What stat() or lstat() says of the path; all zero if there is nothing there.
static struct stat status_of(int (*ask)(const char *, struct stat *), const char *path) {
    struct stat status;
    return ask(path, &status) == 0 ? status : (struct stat){0};
}

bool file_is_folder(const char *path) { return S_ISDIR(status_of(stat, path).st_mode); }

static bool is_real_folder(const char *path) { return S_ISDIR(status_of(lstat, path).st_mode); }

bool file_is_link(const char *path) { return S_ISLNK(status_of(lstat, path).st_mode); }

bool file_is_special(const char *path) {
    mode_t mode = status_of(stat, path).st_mode;
    return mode && !S_ISREG(mode);
}

long long file_size(const char *path) { return status_of(stat, path).st_size; }

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double file_time(const char *path) { return seconds_of(status_of(stat, path).st_mtim); }

double file_change_time(const char *path) { return seconds_of(status_of(stat, path).st_ctim); }

double calendar_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return seconds_of(now);
}

bool file_is_program(const char *path) { return access(path, X_OK) == 0 && !file_is_folder(path); }

const char *path_find_program(Arena *arena, const char *name, const char *search_path) {
    Strings folders = strings_split(arena, search_path ? search_path : "", ":");
    vec_each (folder, folders) {
        const char *path = arena_format(arena, "%s/%s", *folder, name);
        if (file_is_program(path)) return path;
    }
    return NULL;
}

static void make_room(Text *text, long long size) {
    text->data = vec_reserve(text->arena, text->data, text->length, &text->capacity,
                             (int)(size + 1 - text->length), 1);
}

// Returns the file's size as far as it is known, which may be over the limit, or -1. A device or a
// pipe does not tell its size, and may never end.
static long long read_up_to(int file, long long limit, Text *contents) {
    enum { SMALL_BYTES = 1 << 20 };
    struct stat status;
    long long known = fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    if (known > limit) return known;
    make_room(contents, known);
    char block[16384];
    for (ssize_t size; (size = read(file, block, sizeof block)) != 0;) {
        long long total = contents->length + size;
        if (size < 0 || total > limit) return size < 0 ? -1 : total;
        // Room that is never written takes no memory, and growing by steps would take thrice.
        if (total > MAX_OF(known, SMALL_BYTES)) make_room(contents, limit);
        text_add_bytes(contents, block, (size_t)size);
    }
    return contents->length;
}

bool file_read_within(Arena *arena, const char *path, int limit_mib, Text *contents, Error *error) {
    *contents = text_new(arena);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    long long limit = (long long)limit_mib << 20;
    long long size = file < 0 ? -1 : read_up_to(file, limit, contents);
    int cause = errno;
    if (file >= 0) close(file);
    if (size < 0)
        return fail(error, "%s: cannot read it: %s. Check the path.", path, strerror(cause));
    if (size <= limit) return true;
    return fail(
        error,
        "%s: it is larger than the limit of %d MiB. Check that it is the right file, or split it.",
        path, limit_mib);
}

bool file_read(Arena *arena, const char *path, Text *contents, Error *error) {
    return file_read_within(arena, path, MAX_FILE_MIB, contents, error);
}

// Closes the file. On failure errno says why.
static bool write_and_close(int file, const char *data, size_t size, bool sync) {
    if (file < 0) return false;
    for (ssize_t written; size && (written = write(file, data, size)) > 0; size -= (size_t)written)
        data += written;
    bool whole = !size && (!sync || fsync(file) == 0);
    int cause = errno;
    if (close(file) != 0) return false;
    errno = cause;
    return whole;
}

static bool cannot_write(const char *path, Error *error) {
    return fail(error,
                "%s: cannot write it: %s. Check that its folder exists, is writable and has room.",
                path, strerror(errno));
}

bool file_create(const char *path, const char *data, size_t size, bool executable, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, executable ? 0777 : 0666);
    return write_and_close(file, data, size, false) || cannot_write(path, error);
}

// A process that was killed may have left a file under the same name: in a container, every run
// has the same process id.
static int open_temporary(Arena *arena, const char *folder, const char **path) {
    static atomic_uint serial;
    int file = -1;
    do {
        *path = arena_format(arena, "%s/" TEMPORARY_PREFIX "%d-%u" TEMPORARY_SUFFIX, folder,
                             (int)getpid(), serial++);
        file = open(*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file < 0 && errno == EEXIST);
    return file;
}

bool file_is_temporary(const char *path) {
    return starts_with(path_name(path), TEMPORARY_PREFIX) && ends_with(path, TEMPORARY_SUFFIX);
}

bool file_swap(const char *path, const char *data, size_t size, Error *error) {
    Arena scratch = {0};
    const char *temporary = NULL;
    interrupt_defer();
    int file = open_temporary(&scratch, path_folder(&scratch, path), &temporary);
    bool replaced = write_and_close(file, data, size, true) && rename(temporary, path) == 0;
    if (!replaced) cannot_write(path, error);
    if (!replaced && file >= 0) unlink(temporary);
    interrupt_allow();
    arena_free(&scratch);
    return replaced;
}

// Renaming over /dev/stdout would destroy it, even where it leads to a plain file.
bool file_is_replaceable(const char *path) {
    return !file_is_special(path) && !is_one_of(path, "/dev/std* /dev/fd/*");
}

bool file_replace(const char *path, const char *data, size_t size, Error *error) {
    if (file_is_replaceable(path)) return file_swap(path, data, size, error);
    return write_and_close(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), data, size, false) ||
           cannot_write(path, error);
}

bool folder_has_room(const char *path) {
    static const char block[16384];
    Arena scratch = {0};
    const char *probe = NULL;
    bool has_room =
        write_and_close(open_temporary(&scratch, path, &probe), block, sizeof block, false);
    unlink(probe);
    arena_free(&scratch);
    return has_room;
}

int folder_lock(const char *path, bool exclusive) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0 || flock(folder, exclusive ? LOCK_EX : LOCK_SH) == 0) return folder;
    close(folder);
    return -1;
}

void folder_unlock(int lock) {
    if (lock < 0) return;
    flock(lock, LOCK_UN); // closing is not enough while a child that was just forked has a copy
    close(lock);
}

bool folder_make(const char *path, Error *error) {
    if (file_is_folder(path)) return true;
    Arena scratch = {0};
    bool made = folder_make(path_folder(&scratch, path), error);
    arena_free(&scratch);
    if (!made || mkdir(path, 0777) == 0) return made;
    int cause = errno;
    if (file_is_folder(path)) return true; // another job made it meanwhile
    return fail(error, "%s: cannot make this folder: %s. Check its parent's permissions.", path,
                strerror(cause));
}

Strings folder_entries(Arena *arena, const char *folder) {
    Strings names = {0};
    DIR *directory = opendir(folder);
    if (!directory) return names;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
            vec_push(arena, names, arena_string(arena, entry->d_name));
    }
    closedir(directory);
    strings_sort(&names);
    return names;
}

static void add_files(Arena *arena, const char *root, const char *below, const char *skipped,
                      Strings *files) {
    Strings names = folder_entries(arena, path_join(arena, root, below));
    vec_each (name, names) {
        const char *path = path_join(arena, below, *name);
        if (!is_real_folder(path_join(arena, root, path))) {
            vec_push(arena, *files, path);
        } else if (!is_one_of(*name, skipped)) {
            add_files(arena, root, path, skipped, files);
        }
    }
}

Strings folder_files(Arena *arena, const char *folder, const char *skipped) {
    Strings files = {0};
    add_files(arena, folder, ".", skipped, &files);
    return files;
}

// Not through libgit2, which refuses a repository of another user, as CI containers often see it.
const char *repository_root(Arena *arena, const char *folder) {
    const char *at = path_real(arena, folder);
    while (at) {
        if (file_exists(path_join(arena, at, ".git"))) return at;
        at = same(at, "/") ? NULL : path_folder(arena, at);
    }
    // Without git on the runner, GitHub's checkout is a plain copy.
    const char *workspace = environment_value("GITHUB_WORKSPACE");
    return workspace && path_within(arena, workspace, folder) ? workspace : NULL;
}

const char *scratch_make(Arena *arena, Error *error) {
    const char *parent =
        environment_value("TMPDIR") ? path_absolute(arena, environment_value("TMPDIR")) : "/tmp";
    char *folder = arena_format(arena, "%s/" SCRATCH_PREFIX "XXXXXX", parent);
    interrupt_defer();
    if (mkdtemp(folder)) return folder;
    error_set(error,
              "%s: cannot make a temporary folder there: %s. Set TMPDIR to a writable folder.",
              parent, strerror(errno));
    interrupt_allow();
    return NULL;
}

void remove_tree(const char *path) {
    if (!is_real_folder(path)) {
        unlink(path);
        return;
    }
    chmod(path, 0700); // build tools leave read-only folders
    Arena scratch = {0};
    Strings names = folder_entries(&scratch, path);
    vec_each (name, names) remove_tree(path_join(&scratch, path, *name));
    arena_free(&scratch);
    rmdir(path);
}

void scratch_remove(const char *folder) {
    if (!folder) return;
    remove_tree(folder);
    interrupt_allow();
}
