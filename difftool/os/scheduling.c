#include "difftool/os/scheduling.h"

#include <unistd.h>

void processor_release(Processor processor) {
    if (processor.lock >= 0) close(processor.lock);
}

#ifdef __linux__

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>

enum { PATH_BYTES = 64, LINE_BYTES = 128 };

// The claim is an advisory lock on the kernel's own folder for the processor. Every user can take
// it, it leaves no file, and it ends with the process.
Processor processor_claim(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return (Processor){-1, -1};
    // The scheduler put this thread where there was room, so the search starts there.
    int first = MAX_OF(sched_getcpu(), 0), numbers[CPU_SETSIZE], count = 0;
    for (int i = 0; i < CPU_SETSIZE; i++) {
        int number = (first + i) % CPU_SETSIZE;
        if (!CPU_ISSET((size_t)number, &allowed)) continue;
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d", number);
        int lock = open(path, O_RDONLY | O_CLOEXEC);
        if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) return (Processor){number, lock};
        if (lock >= 0) close(lock);
        numbers[count++] = number;
    }
    // All are taken, so they are shared out in turn.
    static atomic_int turn;
    return (Processor){count ? numbers[turn++ % count] : -1, -1};
}

static DIR *open_threads(int pid) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    return opendir(path);
}

// Returns 0 after the last.
static int next_thread(DIR *threads) {
    int id = 0;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        if (parse_int(entry->d_name, &id)) return id;
    }
    return 0;
}

// Reads the start of one of a thread's files. It is empty if the thread has ended.
static void read_thread_file(DIR *threads, int id, const char *name, char line[LINE_BYTES]) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%d/%s", id, name);
    int file = openat(dirfd(threads), path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, line, LINE_BYTES - 1);
    line[MAX_OF(size, 0)] = '\0';
    if (file >= 0) close(file);
}

bool process_pin(int pid, Processor processor) {
    DIR *threads = open_threads(pid);
    if (!threads) return false;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)processor.number, &only);
    bool is_pinned = true;
    for (int id; (id = next_thread(threads));) {
        if (sched_setaffinity(id, sizeof only, &only) != 0 && errno != ESRCH) is_pinned = false;
    }
    closedir(threads);
    return is_pinned;
}

double threads_processor_seconds(int pid, const char *prefix) {
    DIR *threads = open_threads(pid);
    if (!threads) return 0;
    double nanoseconds = 0;
    for (int id; (id = next_thread(threads));) {
        char line[LINE_BYTES];
        read_thread_file(threads, id, "comm", line);
        if (!starts_with(line, prefix)) continue;
        read_thread_file(threads, id, "schedstat", line);
        nanoseconds += strtod(line, NULL);
    }
    closedir(threads);
    return nanoseconds / 1e9;
}

bool process_is_asleep(int pid, const char *ignored) {
    DIR *threads = open_threads(pid);
    if (!threads) return false;
    bool is_asleep = true;
    for (int id; is_asleep && (id = next_thread(threads));) {
        char line[LINE_BYTES]; // "4711 (C2 CompilerThre) R 4700 ..."
        read_thread_file(threads, id, "stat", line);
        const char *name_end = strrchr(line, ')');
        if (name_end && starts_with(name_end, ") R") && !strstr(line, ignored)) is_asleep = false;
    }
    closedir(threads);
    return is_asleep;
}

#else

#define UNUSED __attribute__((unused))

Processor processor_claim(void) { return (Processor){-1, -1}; }

bool process_pin(UNUSED int pid, UNUSED Processor processor) { return false; }

double threads_processor_seconds(UNUSED int pid, UNUSED const char *prefix) { return 0; }

bool process_is_asleep(UNUSED int pid, UNUSED const char *ignored) { return false; }

#endif
