// One run of a workload, with the disassembler plugin where its JVMs will find it.
#include "difftool/capture/steps.h"

#include "difftool/os/files.h"
#include "difftool/os/platform.h"

#include <unistd.h>

// Later releases print bare hex without it, which is read too.
enum { LAST_THAT_NEEDS_PLUGIN = 12 };

const char *shipped_library(Arena *arena, const char *name) {
    static const char *const places[] = {"plugin", "../lib/jitgate"};
    const char *program = path_of_program(arena);
    for (int i = 0; program && i < COUNT_OF(places); i++) {
        const char *folder = path_join(arena, path_folder(arena, program), places[i]);
        const char *path = path_join(arena, folder, name);
        if (file_exists(path)) return path;
    }
    return NULL;
}

static bool add_plugin(Arena *arena, const Jdk *jdk, Command *command, Error *error) {
    const char *file = jdk->is_arm ? "hsdis-aarch64" LIBRARY_SUFFIX : "hsdis-amd64" LIBRARY_SUFFIX;
    const char *plugin = shipped_library(arena, file);
    if (plugin) {
        command_prepend_path(arena, command, LIBRARY_PATH_VARIABLE, path_folder(arena, plugin));
        return true;
    }
    if (jdk_release(jdk) > LAST_THAT_NEEDS_PLUGIN) return true;
    return fail(error,
                "JDK %d prints no code without jitgate's plugin, and ../lib/jitgate/%s "
                "is not beside the program. Install jitgate with `cmake --install`.",
                jdk_release(jdk), file);
}

// The JVM's own messages go to the log, including why it could not start. Such a log is small.
static void add_startup_failure(Arena *arena, const char *path, Error *error) {
    enum { SMALL_LOG_BYTES = 256 * 1024 };
    Text log;
    Error ignored;
    if (file_size(path) > SMALL_LOG_BYTES || !file_read(arena, path, &log, &ignored)) return;
    const char *heading = after_marker(log.data, "Error occurred during initialization of ");
    const char *reason = heading ? after_marker(heading, "\n") : NULL;
    if (reason)
        error_set(error, "%s\n  The JVM could not start: %.*s", error->message,
                  (int)strcspn(reason, "\n"), reason);
}

// A harness or a build tool may keep to itself what a JVM of its own said as it crashed.
static void add_crash_reports(const Launch *launch, Error *error) {
    Arena *arena = launch->arena;
    Strings reports = path_glob(arena, path_folder(arena, launch->scratch),
                                path_name(launch_crash_report(launch, "*")));
    vec_each (report, reports)
        error_set(error, "%s\n  The JVM crashed, and its report is kept: %s", error->message,
                  *report);
}

bool launch_logging_command(Launch *launch, Command *command, Error *error) {
    return launch_add_logging_flags(launch, error) && launch_command(launch, command, error) &&
           add_plugin(launch->arena, launch->jdk, command, error);
}

// Each compiler thread logs to a file of its own in /tmp, whatever TMPDIR says. A JVM merges and
// removes them when it exits, but not when it is killed.
void launch_remove_thread_logs(const Launch *launch) {
    Arena *arena = launch->arena;
    Strings logs = launch_logs(launch);
    vec_each (log, logs) {
        const char *pattern = arena_format(arena, "hs_c*_pid%d.log", log_process_id(*log));
        Strings leftovers = path_glob(arena, "/tmp", pattern);
        vec_each (leftover, leftovers) unlink(*leftover);
    }
}

bool launch_run(Launch *launch, Error *error) {
    Arena *arena = launch->arena;
    const WorkloadKind *kind = launch->program->workload.kind;
    Command command;
    if (!launch_logging_command(launch, &command, error)) return false;
    bool succeeded =
        kind->run ? kind->run(launch, &command, error) : process_run(arena, &command, NULL, error);
    launch_remove_thread_logs(launch);
    Strings logs = launch_logs(launch);
    if (!succeeded && logs.count) add_startup_failure(arena, vec_last(logs), error);
    if (!succeeded) add_crash_reports(launch, error);
    return succeeded;
}
