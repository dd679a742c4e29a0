// Starts a workload's JVMs with the flags that make them log their code.
#pragma once

#include "difftool/capture/capture.h"
#include "difftool/workload/launch.h"

// Runs the workload to its end, or a benchmark until its code is steady.
bool launch_run(Launch *launch, Error *error);
// For a caller that runs the process itself: the command that launch_run() runs, with `more` flags,
// and what is to be done when it has ended.
bool launch_logging_command(Launch *launch, const Strings *more, Command *command, Error *error);
void launch_remove_thread_logs(const Launch *launch);
// The flags that decide what is compiled and how, with the workload's own among them.
void jvm_compiling_flags(const Launch *launch, Strings *flags);
// Those, and then the ones that log the code.
bool jvm_logging_flags(const Launch *launch, Strings *flags, Error *error);

// Picks the chosen methods out of a run's logs.
Snapshot *launch_collect(Arena *arena, const Launch *launch, Error *error);
// Attaches the source lines of the methods in the snapshot.
void sources_attach(Arena *arena, const Program *program, Snapshot *snapshot);
