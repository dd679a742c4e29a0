// The dynamic linker puts this library before the C library in each process of a workload. It notes
// the paths that the process opens, lists or asks about, and passes every call on unchanged. The
// JVM runs no further Java code for it, so the profiles and the machine code are the same.
//
// Each function has its real name only for the linker, since headers rename and inline many of
// them. All of their arguments travel in integer registers on x86-64 and AArch64, variadic or not,
// so one prototype serves for the rest of any.
#include "difftool/cache/tracer/protocol.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

enum { SEEN_SLOTS = 1 << 14 };

// A benchmark may open one file a million times. Two records that share a slot only repeat.
static bool is_new(const char *record) {
    static _Atomic uint64_t seen[SEEN_SLOTS];
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (const char *at = record; *at; at++) hash = (hash ^ (uint8_t)*at) * 0x100000001b3;
    return atomic_exchange(&seen[hash % SEEN_SLOTS], hash) != hash;
}

// Returns the length of the folder's path, or -1.
static long find_folder(int folder, char path[PATH_MAX]) {
    if (folder == AT_FDCWD) return getcwd(path, PATH_MAX) ? (long)strlen(path) : -1;
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
    return syscall(SYS_readlinkat, AT_FDCWD, link, path, PATH_MAX);
}

// The file is opened for each record, since a JVM closes all descriptors before it starts a child.
static void note(AccessKind kind, int folder, const char *path) {
    const char *trace = getenv(TRACE_VARIABLE);
    if (!trace || !path || !*path) return;
    int saved_errno = errno;
    char record[1 + PATH_MAX] = {(char)kind};
    long length = *path == '/' ? 0 : find_folder(folder, record + 1);
    if (length < 0 || (size_t)length + strlen(path) + 1 >= PATH_MAX) {
        snprintf(record, sizeof record, "%c", ACCESS_LOST);
    } else {
        snprintf(record + 1 + length, (size_t)(PATH_MAX - length), "%s%s", length ? "/" : "", path);
    }
    if (is_new(record)) {
        long size = (long)strlen(record) + 1;
        long file = syscall(SYS_openat, AT_FDCWD, trace, O_WRONLY | O_APPEND | O_CLOEXEC);
        // A trace with a record missing would pass for a whole one.
        if (file < 0 || write((int)file, record, (size_t)size) != size)
            syscall(SYS_unlinkat, AT_FDCWD, trace, 0);
        if (file >= 0) close((int)file);
    }
    errno = saved_errno;
}

static AccessKind by_flags(long flags) {
    if (flags & O_EXCL) return ACCESS_CREATE;
    bool discards = (flags & O_ACCMODE) == O_WRONLY || (flags & O_TRUNC);
    return discards ? ACCESS_WRITE : ACCESS_READ;
}

static AccessKind by_mode(const char *mode) {
    return *mode == 'w' || (*mode == 'a' && !strchr(mode, '+')) ? ACCESS_WRITE : ACCESS_READ;
}

typedef union {
    long number;
    const char *text;
} Word;

typedef long Function(Word a, Word b, Word c, Word d, Word e);

static Function *next_function(void *_Atomic *kept, const char *name) {
    if (!*kept) *kept = dlsym(RTLD_NEXT, name);
    union {
        void *address;
        Function *function;
    } next = {*kept};
    return next.function;
}

#define WRAP(name, kind, folder, path)                                                             \
    EXPORTED Function wrap##name##_call __asm__(#name);                                            \
    long wrap##name##_call(Word a, Word b, Word c, Word d, Word e) {                               \
        static void *_Atomic next;                                                                 \
        note(kind, (int)(folder), (path).text);                                                    \
        return next_function(&next, #name)(a, b, c, d, e);                                         \
    }

// The names that end in "_2" and "_chk" are what _FORTIFY_SOURCE makes of a call, and those with an
// 'x' are how glibc spelt stat() before 2.33.
WRAP(open, by_flags(b.number), AT_FDCWD, a)
WRAP(open64, by_flags(b.number), AT_FDCWD, a)
WRAP(__open_2, by_flags(b.number), AT_FDCWD, a)
WRAP(__open64_2, by_flags(b.number), AT_FDCWD, a)
WRAP(openat, by_flags(c.number), a.number, b)
WRAP(openat64, by_flags(c.number), a.number, b)
WRAP(fopen, by_mode(b.text), AT_FDCWD, a)
WRAP(fopen64, by_mode(b.text), AT_FDCWD, a)
WRAP(opendir, ACCESS_LIST, AT_FDCWD, a)
WRAP(fdopendir, ACCESS_LIST, a.number, (Word){.text = "."})
WRAP(access, ACCESS_PROBE, AT_FDCWD, a)
WRAP(readlink, ACCESS_PROBE, AT_FDCWD, a)
WRAP(__realpath_chk, ACCESS_PROBE, AT_FDCWD, a)
WRAP(stat, ACCESS_PROBE, AT_FDCWD, a)
WRAP(stat64, ACCESS_PROBE, AT_FDCWD, a)
WRAP(lstat, ACCESS_PROBE, AT_FDCWD, a)
WRAP(lstat64, ACCESS_PROBE, AT_FDCWD, a)
WRAP(__xstat, ACCESS_PROBE, AT_FDCWD, b)
WRAP(__xstat64, ACCESS_PROBE, AT_FDCWD, b)
WRAP(__lxstat, ACCESS_PROBE, AT_FDCWD, b)
WRAP(__lxstat64, ACCESS_PROBE, AT_FDCWD, b)
WRAP(unlink, ACCESS_REMOVE, AT_FDCWD, a)
WRAP(remove, ACCESS_REMOVE, AT_FDCWD, a)
WRAP(rmdir, ACCESS_REMOVE, AT_FDCWD, a)
WRAP(mkdir, ACCESS_CREATE, AT_FDCWD, a)
WRAP(rename, ACCESS_REMOVE, AT_FDCWD, a)

// Before glibc 2.36, dlsym() finds an old version of it, which cannot allocate its result.
EXPORTED Function wrap_realpath __asm__("realpath");
long wrap_realpath(Word a, Word b, Word c, Word d, Word e) {
    static void *_Atomic next;
    note(ACCESS_PROBE, AT_FDCWD, a.text);
    return b.text ? next_function(&next, "realpath")(a, b, c, d, e)
                  : (long)canonicalize_file_name(a.text);
}

// The JDK looks this one up by name, and takes it for granted once it is found. The C library may
// lack it, so it goes straight to the kernel.
EXPORTED Function wrap_statx __asm__("statx");
long wrap_statx(Word a, Word b, Word c, Word d, Word e) {
    note(ACCESS_PROBE, (int)a.number, b.text);
    return syscall(SYS_statx, a.number, b.text, c.number, d.number, e.number);
}
