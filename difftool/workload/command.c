// Any command, such as a build tool that runs the tests. jitgate cannot reach its java command
// lines, so the flags go in JAVA_TOOL_OPTIONS, which every JVM that it starts will read.
#include "difftool/workload/launch.h"

#include "difftool/os/files.h"

static bool users_command(const Launch *launch, Command *command, Error *error) {
    Arena *arena = launch->arena;
    strings_append(arena, &command->arguments, &launch->program->workload.command);
    command->purpose =
        arena_format(arena, "the command `%s`", strings_join(arena, &command->arguments, " "));
    // Maven and Gradle look at JAVA_HOME, and a script at PATH.
    vec_push(arena, command->environment, arena_format(arena, "JAVA_HOME=%s", launch->jdk->home));
    command_prepend_path(arena, command, "PATH", path_folder(arena, launch->jdk->java));
    return launch_set_tool_options(launch, command, &launch->flags, error);
}

const WorkloadKind command_workload = {
    .keys = (const CaseKey[]){{"command", KEY_COMMAND, offsetof(Case, workload.command)}, {0}},
    .option = "",
    .title = "a command",
    .timeout_seconds = 1800,
    .needs_build = true,
    .command = users_command,
};
