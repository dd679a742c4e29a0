// Starts a workload's JVMs with the flags that make them log their code. For capture/ alone.
#pragma once

#include "difftool/capture/capture.h"
#include "difftool/workload/launch.h"

// Runs the workload to its end, or a benchmark until its code is steady.
bool launch_run(Launch *launch, Error *error);
// The workload's own flags, then those that log the code.
bool jvm_logging_flags(const Launch *launch, Strings *flags, Error *error);

// Picks the chosen methods out of a run's logs.
Snapshot *launch_collect(Arena *arena, const Launch *launch, Error *error);
// Attaches the source lines of the methods in the snapshot.
void sources_attach(Arena *arena, const Program *program, Snapshot *snapshot);
