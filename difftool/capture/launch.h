// Starts a workload's JVMs with the flags that make them log their code. For capture/ and heat/.
#pragma once

#include "difftool/capture/capture.h"
#include "difftool/workload/launch.h"

// The path of a library that jitgate loads into JVMs, or NULL. It is beside the program in a build
// folder, or where `cmake --install` puts it.
const char *shipped_library(Arena *arena, const char *name);
// Runs the workload to its end, or a benchmark until its code is steady. The logging flags are
// added to `launch->flags`.
bool launch_run(Launch *launch, Error *error);
// The workload's own flags, then those that log the code.
bool jvm_logging_flags(const Launch *launch, Strings *flags, Error *error);

// Picks the chosen methods out of a run's logs.
Snapshot *launch_collect(Arena *arena, const Launch *launch, Error *error);
// Attaches the source lines of the methods in the snapshot.
void sources_attach(Arena *arena, const Program *program, Snapshot *snapshot);
