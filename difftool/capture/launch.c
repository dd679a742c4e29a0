#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/os/platform.h"

#include <stdlib.h>
#include <unistd.h>

enum { LAST_THAT_NEEDS_PLUGIN = 12 };

static const char *plugin_file(const Jdk *jdk) {
    return jdk->is_arm ? "hsdis-aarch64" LIBRARY_SUFFIX : "hsdis-amd64" LIBRARY_SUFFIX;
}

// Beside the program in a build folder, or where `cmake --install` puts it.
static const char *plugin_folder(Arena *arena, const Jdk *jdk) {
    static const char *const places[] = {"plugin", "../lib/jitgate"};
    const char *program = path_of_program(arena);
    for (int i = 0; program && i < COUNT_OF(places); i++) {
        const char *folder = path_join(arena, path_folder(arena, program), places[i]);
        if (file_exists(path_join(arena, folder, plugin_file(jdk)))) return folder;
    }
    return NULL;
}

static bool add_plugin(const Launch *launch, Command *command, Error *error) {
    const char *folder = plugin_folder(launch->arena, launch->jdk);
    if (folder) command_prepend_path(launch->arena, command, LIBRARY_PATH_VARIABLE, folder);
    return folder || jdk_release(launch->jdk) > LAST_THAT_NEEDS_PLUGIN ||
           fail(error,
                "JDK %d prints no code without jitgate's plugin, and ../lib/jitgate/%s "
                "is not beside the program. Install jitgate with `cmake --install`.",
                jdk_release(launch->jdk), plugin_file(launch->jdk));
}

// Each compiler thread logs to a file of its own in /tmp, whatever TMPDIR says. A JVM merges and
// removes them when it exits, but not when it is killed.
void launch_remove_thread_logs(const Launch *launch) {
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

bool launch_logging_command(Launch *launch, const Strings *more, Command *command, Error *error) {
    launch->flags = (Strings){0};
    if (!jvm_logging_flags(launch, &launch->flags, error)) return false;
    strings_append(launch->arena, &launch->flags, more);
    return launch_command(launch, command, error) && add_plugin(launch, command, error);
}

bool launch_run(Launch *launch, Error *error) {
    const WorkloadKind *kind = launch->program->workload.kind;
    Command command;
    if (!launch_logging_command(launch, &(Strings){0}, &command, error)) return false;
    bool succeeded = kind->run ? kind->run(launch, &command, error)
                               : process_run(launch->arena, &command, NULL, error);
    launch_remove_thread_logs(launch);
    if (!succeeded) add_startup_failure(launch, error);
    return succeeded;
}
