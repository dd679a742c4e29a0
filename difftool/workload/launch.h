// The process of one run, and what all kinds of workload build theirs from.
#pragma once

#include "difftool/workload/workload.h"

// The process that runs the program with `launch->flags`, on the pinned machine. Nothing is started
// yet, so the caller may add to it.
bool launch_command(const Launch *launch, Command *command, Error *error);

// A command with the workload's folder, environment and time limit, and no arguments yet.
Command workload_command(Arena *arena, const Workload *workload);
// A class path with each entry made absolute. Of several files that fit a '*', the newest is taken.
const char *workload_classpath(Arena *arena, const Workload *workload, const char *classpath);
// The kind's `classpath`, and then the launch's driver if it has one.
const char *launch_classpath(const Launch *launch);
// The flags that stand in for what the machine would choose. Each gives way to one of the user's.
Strings jvm_pinning_flags(Arena *arena, const Jdk *jdk);
// Sets JAVA_TOOL_OPTIONS to the pins, then what the user has there, then `flags`.
bool launch_set_tool_options(const Launch *launch, Command *command, const Strings *flags,
                             Error *error);
// Puts a folder first in a variable like PATH.
void command_prepend_path(Arena *arena, Command *command, const char *variable, const char *folder);

// Whether the run lowers the thresholds of a method, or of what a pattern stands for.
bool launch_lowers(const Launch *launch, const char *method);
// The compile logs in the scratch folder, in the order in which their JVMs started.
Strings launch_logs(const Launch *launch);
// The id of the process that wrote a log.
int log_process_id(const char *log);
