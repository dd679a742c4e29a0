// Runs a workload on a JDK, and returns the code that C2 made for it.
#pragma once

#include "difftool/workload/workload.h"

// `earlier`, if not NULL, is what the result will be compared with. The run is then warmed up the
// way that one was, so that a faster or slower machine does not get different code.
Snapshot *capture_run(Arena *arena, const Program *program, const Jdk *jdk, const Snapshot *earlier,
                      Error *error);
// The same, with each run made by `run`, which prepares the launch and calls launch_run().
typedef bool LaunchFunction(Launch *launch, void *context, Error *error);
Snapshot *capture_through(Arena *arena, const Program *program, const Jdk *jdk,
                          const Snapshot *earlier, LaunchFunction *run, void *context,
                          Error *error);
// Prepares, runs and releases.
Snapshot *capture_once(Arena *arena, const Workload *workload, const Jdk *jdk,
                       const Snapshot *earlier, Error *error);
