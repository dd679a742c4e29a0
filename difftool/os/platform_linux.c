#include "difftool/os/platform.h"

#ifdef __linux__

#include "difftool/os/files.h"

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

const char *platform_program(Arena *arena) { return arena_string(arena, "/proc/self/exe"); }

int platform_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

double platform_processor_seconds(int pid) {
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) || clock_gettime(clock, &used)) return 0;
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

void platform_reuse_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

int platform_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

void platform_end_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGTERM); }

Ints platform_processes_with(Arena *arena, const char *entry) {
    Ints found = {0};
    Strings processes = path_glob(arena, "/proc", "[0-9]*");
    vec_each (process, processes) {
        Arena reading = {0};
        Error ignored;
        Text environment;
        int pid = 0;
        if (file_read(&reading, path_join(&reading, *process, "environ"), &environment, &ignored) &&
            memmem(environment.data, (size_t)environment.length, entry, strlen(entry)) &&
            parse_int(path_name(*process), &pid))
            vec_push(arena, found, pid);
        arena_free(&reading);
    }
    return found;
}

#endif
