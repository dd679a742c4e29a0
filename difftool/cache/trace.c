#include "difftool/cache/trace.h"

#include "difftool/capture/capture.h"
#include "difftool/os/files.h"
#include "difftool/os/platform.h"
#include "difftool/workload/launch.h"

// Looking at more than this many files would take as long as the run.
enum { MAX_ACCESSES = 50000 };

static const char *find_tracer(Arena *arena, const Jdk *jdk) {
    return shipped_library(arena, jdk->is_arm ? "tracer-aarch64.so" : "tracer-amd64.so");
}

bool trace_is_possible(Arena *arena, const Jdk *jdk) { return find_tracer(arena, jdk); }

Trace trace_begin(Arena *arena, const Jdk *jdk, Workload *workload) {
    const char *library = find_tracer(arena, jdk);
    Error ignored; // the run itself will meet what is wrong with TMPDIR
    Trace trace = {library ? scratch_make(arena, &ignored) : NULL, library, calendar_seconds()};
    if (!trace.scratch) return trace;
    const char *file = path_join(arena, trace.scratch, "trace");
    file_create(file, "", 0, false, &ignored);

    // LD_PRELOAD cannot hold a path with a space in it, so the library is named and searched for.
    Command command = workload_command(arena, workload);
    int own = command.environment.count;
    command_prepend_path(arena, &command, LIBRARY_PATH_VARIABLE, path_folder(arena, library));
    command_prepend_path(arena, &command, "LD_PRELOAD", path_name(library));
    vec_push(arena, command.environment, arena_format(arena, TRACE_VARIABLE "=%s", file));
    workload->tracing = (Strings){command.environment.items + own, command.environment.count - own};
    return trace;
}

// The kernel's files differ from one process to the next. What matters of them is the processor,
// which is in every key. Each JVM also has files for tools that attach to it.
static bool is_of_process(const char *path) {
    return is_one_of(path, "/proc /proc/* /sys /sys/* /dev/null /dev/zero /dev/random /dev/urandom "
                           "/tmp/.java_pid* /tmp/hsperfdata_*");
}

// A library of jitgate's, the step's output, or what was in a scratch folder that is gone by now.
static bool is_of_jitgate(Arena *arena, const Trace *trace, const char *path) {
    if (starts_with(path, arena_format(arena, "%s/", path_folder(arena, trace->library))))
        return true;
    for (const char *name = path; (name = after_marker(name, "/" SCRATCH_PREFIX));) {
        const char *folder = arena_slice(arena, path, name + strcspn(name, "/"));
        if (strcspn(name, "/") != strlen("XXXXXX")) continue;
        bool is_output = trace->output && same(path_name(folder), path_name(trace->output));
        if (is_output || !file_exists(folder)) return true;
    }
    return false;
}

// What the processes did to one path.
typedef struct {
    bool is_written, is_read_first;
} Use;

bool trace_end(Arena *arena, const Trace *trace, Accesses *accesses) {
    Text records;
    bool is_read = trace->scratch && file_read(arena, path_join(arena, trace->scratch, "trace"),
                                               &records, &(Error){0});
    scratch_remove(trace->scratch);
    // Every process reads something, so with no records the tracer was not loaded.
    if (!is_read || !records.length) return false;

    Map seen = {0}, uses = {0};
    Accesses looks = {0};
    Strings words = text_words(arena, &records);
    vec_each (record, words) {
        Access access = {(AccessKind) * *record, *record + 1};
        if (access.kind == ACCESS_LOST || seen.count > MAX_ACCESSES) return false;
        if (is_of_process(access.path) || map_tally(arena, &seen, *record) > 1) continue;
        if (is_of_jitgate(arena, trace, access.path)) continue;
        if (!map_get(&uses, access.path)) map_put(arena, &uses, access.path, NEW(arena, Use));
        Use *use = map_get(&uses, access.path);
        use->is_read_first |= access.kind == ACCESS_READ && !use->is_written;
        // There is no telling now whether it was there.
        if (access.kind == ACCESS_REMOVE && !use->is_written) return false;
        use->is_written |= access.kind == ACCESS_WRITE || access.kind == ACCESS_CREATE;
        if (access.kind == ACCESS_CREATE) access.kind = ACCESS_PROBE;
        if (access.kind != ACCESS_WRITE && access.kind != ACCESS_REMOVE)
            vec_push(arena, looks, access);
    }
    vec_each (access, looks) {
        const Use *use = map_get(&uses, access->path);
        // What a run made and cleared away, such as a temporary file, is no input of it.
        if (use->is_written && !use->is_read_first && !file_exists(access->path)) continue;
        // Otherwise it may have seen something that is not there now, and will not the next time.
        bool is_as_it_was =
            file_exists(access->path) && file_change_time(access->path) < trace->start;
        if (use->is_written && !is_as_it_was) return false;
        vec_push(arena, *accesses, *access);
    }
    return true;
}
