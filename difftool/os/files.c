#include "difftool/os/files.h"

#include "difftool/os/interrupt.h"
#include "difftool/os/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (*name == '/' || same(folder, ".") || !*folder) return name;
    return arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_slice(arena, path, slash + (slash == path)) : ".";
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_real(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_string(arena, resolved) : NULL;
}

const char *path_absolute(Arena *arena, const char *path) {
    const char *here = path_real(arena, ".");
    return here ? path_join(arena, here, path) : path;
}

const char *path_within(Arena *arena, const char *folder, const char *path) {
    const char *outer = path_real(arena, folder), *inner = path_real(arena, path);
    const char *rest = outer && inner ? after_prefix(inner, outer) : NULL;
    if (!rest || (*rest && *rest != '/' && !same(outer, "/"))) return NULL;
    return *rest ? rest + (*rest == '/') : ".";
}

const char *path_of_program(Arena *arena) {
    const char *path = platform_program(arena);
    return path ? path_real(arena, path) : NULL;
}

const char *path_find_program(Arena *arena, const char *name, const char *search_path) {
    Strings folders = strings_split(arena, search_path ? search_path : "", ":");
    vec_each (folder, folders) {
        const char *path = arena_format(arena, "%s/%s", *folder, name);
        if (file_is_program(path)) return path;
    }
    return NULL;
}

Strings path_glob(Arena *arena, const char *folder, const char *pattern) {
    Text escaped = text_new(arena);
    for (const char *at = folder; *at; at++)
        text_format(&escaped, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    text_format(&escaped, "/%s", pattern);
    Strings paths = {0};
    glob_t found = {0};
    if (glob(escaped.data, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            vec_push(arena, paths, arena_string(arena, found.gl_pathv[i]));
    }
    globfree(&found);
    return paths;
}

const char *environment_value(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

long long file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

long long file_time(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

bool file_is_program(const char *path) { return access(path, X_OK) == 0 && !file_is_folder(path); }

bool file_read(Arena *arena, const char *path, Text *contents, Error *error) {
    *contents = text_new(arena);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    char block[16384];
    ssize_t size = -1;
    while (file >= 0 && (size = read(file, block, sizeof block)) > 0)
        text_add_bytes(contents, block, (size_t)size);
    int cause = errno;
    if (file >= 0) close(file);
    return size == 0 ||
           fail(error, "%s: cannot read it: %s. Check the path.", path, strerror(cause));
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

bool file_replace(const char *path, const char *data, size_t size, Error *error) {
    static atomic_uint serial;
    struct stat status;
    // A device or a pipe cannot be replaced, and renaming over /dev/stdout would destroy it.
    if ((stat(path, &status) == 0 && !S_ISREG(status.st_mode)) ||
        is_one_of(path, "/dev/std* /dev/fd/*")) {
        return write_and_close(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), data, size, false) ||
               cannot_write(path, error);
    }
    Arena scratch = {0};
    const char *temporary = arena_format(&scratch, "%s/.jitgate-%d-%u.tmp",
                                         path_folder(&scratch, path), (int)getpid(), serial++);
    interrupt_defer();
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool replaced = (write_and_close(file, data, size, true) && rename(temporary, path) == 0) ||
                    cannot_write(path, error);
    if (!replaced && file >= 0) unlink(temporary);
    interrupt_allow();
    arena_free(&scratch);
    return replaced;
}

bool folder_make(const char *path, Error *error) {
    if (file_is_folder(path)) return true;
    Arena scratch = {0};
    bool made = folder_make(path_folder(&scratch, path), error);
    arena_free(&scratch);
    if (!made || mkdir(path, 0777) == 0) return made;
    int cause = errno;
    return file_is_folder(path) ||
           fail(error, "%s: cannot make this folder: %s. Check its parent's permissions.", path,
                strerror(cause));
}

static Strings folder_entries(Arena *arena, const char *folder) {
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

static bool is_real_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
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

const char *scratch_make(Arena *arena, Error *error) {
    const char *parent =
        environment_value("TMPDIR") ? path_absolute(arena, environment_value("TMPDIR")) : "/tmp";
    char *folder = arena_format(arena, "%s/jitgate-XXXXXX", parent);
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
