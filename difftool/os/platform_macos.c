#include "difftool/os/platform.h"

#ifdef __APPLE__

#include <fcntl.h>
#include <libproc.h>
#include <mach-o/dyld.h>
#include <mach/mach_time.h>
#include <sys/sysctl.h>
#include <unistd.h>

const char *platform_program(Arena *arena) {
    uint32_t size = 0;
    _NSGetExecutablePath((char[1]){0}, &size);
    char *path = arena_alloc(arena, size + 1, 1);
    return _NSGetExecutablePath(path, &size) == 0 ? path : NULL;
}

int platform_processors(void) { return (int)MAX_OF(sysconf(_SC_NPROCESSORS_ONLN), 1); }

double platform_processor_seconds(int pid) {
    struct proc_taskinfo task;
    mach_timebase_info_data_t tick;
    if (proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &task, sizeof task) <= 0 ||
        mach_timebase_info(&tick))
        return 0;
    return (double)(task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom / 1e9;
}

// Another thread's child may inherit the ends before they are marked. That only keeps the pipe open
// for longer, and a run ends when its process does.
int platform_pipe(int ends[2]) {
    if (pipe(ends) != 0) return -1;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    return 0;
}

void platform_reuse_memory(void) {}

void platform_end_with_parent(void) {}

Ints platform_processes_with(Arena *arena, const char *entry) {
    enum { ROOM_FOR_NEW = 64 };
    int capacity = MAX_OF(proc_listallpids(NULL, 0), 0) + ROOM_FOR_NEW;
    pid_t *pids = NEW_ARRAY(arena, pid_t, capacity);
    int count = proc_listallpids(pids, capacity * (int)sizeof *pids);
    size_t limit = (size_t)sysconf(_SC_ARG_MAX);
    char *strings = arena_alloc(arena, limit, 1); // a process's arguments, then its environment
    Ints found = {0};
    for (int i = 0; i < count; i++) {
        int query[] = {CTL_KERN, KERN_PROCARGS2, pids[i]};
        size_t size = limit;
        if (pids[i] > 0 && sysctl(query, COUNT_OF(query), strings, &size, NULL, 0) == 0 &&
            memmem(strings, size, entry, strlen(entry)))
            vec_push(arena, found, pids[i]);
    }
    return found;
}

#endif
