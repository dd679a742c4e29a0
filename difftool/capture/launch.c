#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/os/platform.h"

#include <stdlib.h>
#include <unistd.h>

enum { LAST_THAT_NEEDS_PLUGIN = 12 };

const char *shipped_library(Arena *arena, const char *name) {
    static const char *const folders[] = {"plugin", "../lib/jitgate"};
    const char *program = path_of_program(arena);
    for (int i = 0; program && i < COUNT_OF(folders); i++) {
        const char *folder = path_join(arena, path_folder(arena, program), folders[i]);
        const char *path = path_join(arena, folder, name);
        if (file_exists(path)) return path;
    }
    return NULL;
}

static bool add_plugin(const Launch *launch, Command *command, Error *error) {
    Arena *arena = launch->arena;
    const char *name =
        launch->jdk->is_arm ? "hsdis-aarch64" LIBRARY_SUFFIX : "hsdis-amd64" LIBRARY_SUFFIX;
    const char *plugin = shipped_library(arena, name);
    if (plugin)
        command_prepend_path(arena, command, LIBRARY_PATH_VARIABLE, path_folder(arena, plugin));
    if (plugin || jdk_release(launch->jdk) > LAST_THAT_NEEDS_PLUGIN) return true;
    return fail(error,
                "JDK %d prints no code without jitgate's plugin, and ../lib/jitgate/%s "
                "is not beside the program. Install jitgate with `cmake --install`.",
                jdk_release(launch->jdk), name);
}

// Each compiler thread logs to a file of its own in /tmp, whatever TMPDIR says. A JVM merges and
// removes them when it exits, but not when it is killed.
static void remove_thread_logs(const Launch *launch) {
    Strings logs = launch_logs(launch);
    vec_each (log, logs) {
        Strings leftovers =
            path_glob(launch->arena, "/tmp",
                      arena_format(launch->arena, "hs_c*_pid%d.log", log_process_id(*log)));
        vec_each (leftover, leftovers) unlink(*leftover);
    }
}

// The JVM's own messages go to the log, including why it could not start.
static void add_startup_failure(const Launch *launch, Error *error) {
    enum { SMALL_LOG_BYTES = 256 * 1024 };
    Strings logs = launch_logs(launch);
    Text log;
    Error ignored;
    if (!logs.count || file_size(vec_last(logs)) > SMALL_LOG_BYTES ||
        !file_read(launch->arena, vec_last(logs), &log, &ignored))
        return;
    const char *reason = after_marker(log.data, "Error occurred during initialization of ");
    if (reason && (reason = after_marker(reason, "\n")))
        error_set(error, "%s\n  The JVM could not start: %.*s", error->message,
                  (int)strcspn(reason, "\n"), reason);
}

bool launch_run(Launch *launch, Error *error) {
    const WorkloadKind *kind = launch->program->workload.kind;
    Command command;
    if (!jvm_logging_flags(launch, &launch->flags, error) ||
        !launch_command(launch, &command, error) || !add_plugin(launch, &command, error))
        return false;
    bool succeeded = kind->run ? kind->run(launch, &command, error)
                               : process_run(launch->arena, &command, NULL, error);
    remove_thread_logs(launch);
    if (!succeeded) add_startup_failure(launch, error);
    return succeeded;
}
