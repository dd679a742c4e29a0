// A source file's JVM and a benchmark's fork get their flags on the command line. Any other command
// gets them through JAVA_TOOL_OPTIONS, which every JVM that it starts will read.
#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/os/platform.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    SOURCE_TIMEOUT_SECONDS = 60,
    JMH_TIMEOUT_SECONDS = 300,
    COMMAND_TIMEOUT_SECONDS = 1800,
    JDK8_MAX_OPTIONS_BYTES = 1023, // it ignores a longer JAVA_TOOL_OPTIONS without a word
    LAST_THAT_NEEDS_PLUGIN = 12,
};

Command launch_command(Arena *arena, const Workload *workload, const char *purpose) {
    Command command = {.purpose = purpose, .timeout_seconds = workload->timeout_seconds};
    command.folder =
        workload->folder ? path_join(arena, workload->root, workload->folder) : workload->root;
    strings_append(arena, &command.environment, &workload->environment);
    if (!command.timeout_seconds)
        command.timeout_seconds = workload->jmh ? JMH_TIMEOUT_SECONDS : COMMAND_TIMEOUT_SECONDS;
    if (!workload->timeout_seconds && workload->source)
        command.timeout_seconds = SOURCE_TIMEOUT_SECONDS;
    return command;
}

const char *launch_classpath(Arena *arena, const Workload *workload, const char *classpath) {
    Strings entries = strings_split(arena, classpath, ":");
    vec_each (entry, entries) {
        // The JVM expands "lib/*" itself, but not "app-*-jmh.jar", whose version changes.
        Strings matches = strchr(*entry, '*') && !ends_with(*entry, "*")
                              ? path_glob(arena, **entry == '/' ? "" : workload->root, *entry)
                              : (Strings){0};
        vec_each (match, matches) {
            if (match == matches.items || file_time(*match) >= file_time(*entry))
                *entry = path_absolute(arena, *match);
        }
        *entry = path_absolute(arena, path_join(arena, workload->root, *entry));
    }
    return strings_join(arena, &entries, ":");
}

static void prepend_path(Arena *arena, Command *command, const char *variable, const char *folder) {
    const char *rest = command_variable(command, variable);
    vec_push(arena, command->environment,
             arena_format(arena, "%s=%s%s%s", variable, folder, rest ? ":" : "", rest ? rest : ""));
}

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
    if (folder) prepend_path(launch->arena, command, LIBRARY_PATH_VARIABLE, folder);
    return folder || jdk_release(launch->jdk) > LAST_THAT_NEEDS_PLUGIN ||
           fail(error,
                "JDK %d prints no code without jitgate's plugin, and ../lib/jitgate/%s "
                "is not beside the program. Install jitgate with `cmake --install`.",
                jdk_release(launch->jdk), plugin_file(launch->jdk));
}

// The JVM splits the variable at spaces, and honours either kind of quote around the other.
static void add_options(Text *text, const Strings *options) {
    vec_each (option, *options) {
        if (text->length) text_add_char(text, ' ');
        for (const char *at = *option; *at; at++) {
            const char *quote = *at == '"' ? "'" : "\"";
            if (!strchr(" \t\n'\"", *at)) quote = "";
            text_format(text, "%s%c%s", quote, *at, quote);
        }
    }
}

// The user's own options come after the pins, and so override them.
static bool set_tool_options(const Launch *launch, Command *command, const Strings *flags,
                             Error *error) {
    Text options = text_new(launch->arena);
    Strings pins = jvm_pinning_flags(launch->arena, launch->jdk);
    const char *users = command_variable(command, "JAVA_TOOL_OPTIONS");
    add_options(&options, &pins);
    if (users) text_format(&options, " %s", users);
    add_options(&options, flags);
    vec_push(launch->arena, command->environment,
             arena_format(launch->arena, "JAVA_TOOL_OPTIONS=%s", options.data));
    return jdk_release(launch->jdk) > OLDEST_RELEASE || options.length <= JDK8_MAX_OPTIONS_BYTES ||
           fail(error,
                "JAVA_TOOL_OPTIONS would be %d bytes long, and JDK 8 takes only %d. Use fewer or "
                "wider method patterns, or a shorter TMPDIR.",
                options.length, JDK8_MAX_OPTIONS_BYTES);
}

static bool run_source(const Launch *launch, Command *command, const Strings *flags, Error *error) {
    Arena *arena = launch->arena;
    const Program *program = launch->program;
    const char *classpath = program->workload.classpath;
    command->purpose =
        arena_format(arena, "%s: the program",
                     path_join(arena, program->workload.root, program->workload.source));
    vec_push(arena, command->arguments, launch->jdk->java);
    strings_append(arena, &command->arguments, flags);
    vec_push(arena, command->arguments, "-cp");
    vec_push(arena, command->arguments,
             classpath ? arena_format(arena, "%s:%s", program->scratch,
                                      launch_classpath(arena, &program->workload, classpath))
                       : program->scratch);
    vec_push(arena, command->arguments, program->main_class);
    strings_append(arena, &command->arguments, &program->workload.arguments);
    return set_tool_options(launch, command, &(Strings){0}, error) &&
           process_run(arena, command, NULL, error);
}

static bool run_command(const Launch *launch, Command *command, const Strings *flags,
                        Error *error) {
    Arena *arena = launch->arena;
    command->arguments = launch->program->workload.command;
    command->purpose =
        arena_format(arena, "the command `%s`", strings_join(arena, &command->arguments, " "));
    vec_push(arena, command->environment, arena_format(arena, "JAVA_HOME=%s", launch->jdk->home));
    prepend_path(arena, command, "PATH", path_folder(arena, launch->jdk->java));
    return set_tool_options(launch, command, flags, error) &&
           process_run(arena, command, NULL, error);
}

int launch_process_of(const char *log) {
    int pid = 0;
    scan_int(path_name(log) + strlen("pid"), &pid);
    return pid;
}

static int compare_logs(const void *a, const void *b) {
    return launch_process_of(*(const char *const *)a) - launch_process_of(*(const char *const *)b);
}

Strings launch_logs(Arena *arena, const Launch *launch) {
    Strings logs = path_glob(arena, launch->scratch, "pid*.log");
    vec_sort(logs, compare_logs);
    return logs;
}

// Each compiler thread logs to a file of its own in /tmp, whatever TMPDIR says. A JVM merges and
// removes them when it exits, but not when it is killed.
static void remove_thread_logs(const Launch *launch) {
    Strings logs = launch_logs(launch->arena, launch);
    vec_each (log, logs) {
        Strings leftovers =
            path_glob(launch->arena, "/tmp",
                      arena_format(launch->arena, "hs_c*_pid%d.log", launch_process_of(*log)));
        vec_each (leftover, leftovers) unlink(*leftover);
    }
}

// The JVM's own messages go to the log, including why it could not start.
static void add_startup_failure(const Launch *launch, Error *error) {
    enum { SMALL_LOG_BYTES = 256 * 1024 };
    Strings logs = launch_logs(launch->arena, launch);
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
    const Workload *workload = &launch->program->workload;
    Command command = launch_command(launch->arena, workload, NULL);
    Strings flags = {0};
    if (!add_plugin(launch, &command, error) || !jvm_logging_flags(launch, &flags, error))
        return false;
    bool (*run)(const Launch *, Command *, const Strings *, Error *) =
        workload->source ? run_source : run_command;
    bool succeeded = workload->jmh ? jmh_run(launch, &command, &flags, error)
                                   : run(launch, &command, &flags, error);
    remove_thread_logs(launch);
    if (!succeeded) add_startup_failure(launch, error);
    return succeeded;
}
