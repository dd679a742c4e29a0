// Runs a workload on a JDK, and returns the code that C2 made for it.
//
//     jvm_flags.c  has each JVM print its code into its compile log, through plugin.c
//     run.c        runs the workload once, in a scratch folder
//     select.c     reads the logs and picks the chosen methods' last bodies; then
//       reach.c      keeps what those call,
//       library.c    keeps what they lead to in the JDK, to weigh it,
//       gaps.c       says why the other chosen methods have no code,
//       heading.c    says whether an agent may have rewritten them,
//       digest.c     notes which program it was, and
//       loaded.c     notes where its classes came from
//     capture.c    runs it again, with lower compile thresholds, if a method fell short of C2
//     sources.c    attaches the source lines, the project's or those of library_sources.c
#pragma once

#include "difftool/workload/workload.h"

// `earlier`, if not NULL, is what the result will be compared with. The run is then warmed up the
// way that one was, so that a faster or slower machine does not get different code.
Snapshot *capture_run(Arena *arena, const Program *program, const Jdk *jdk, const Snapshot *earlier,
                      Error *error);
// Prepares, runs and releases.
Snapshot *capture_once(Arena *arena, const Workload *workload, const Jdk *jdk,
                       const Snapshot *earlier, Error *error);

// For those who run a workload in a way of their own.

// Like capture_run(), with each run made by `run`, which must leave the logs in the scratch folder.
typedef bool LaunchFunction(Launch *launch, void *context, Error *error);
Snapshot *capture_through(Arena *arena, const Program *program, const Jdk *jdk,
                          const Snapshot *earlier, LaunchFunction *run, void *context,
                          Error *error);
// Runs the workload to its end, or a benchmark until its code is steady.
bool launch_run(Launch *launch, Error *error);
// The path of a library that jitgate loads into JVMs, or NULL. It is beside the program in a build
// folder, or where `cmake --install` puts it.
const char *shipped_library(Arena *arena, const char *name);
// Appends the flags that decide what is compiled and how, with the workload's own among them.
void launch_add_compiling_flags(Launch *launch);
// The process of a capture: those flags and the ones that log the code are appended, and it has the
// plugin. When it has ended, call launch_remove_thread_logs().
bool launch_logging_command(Launch *launch, Command *command, Error *error);
void launch_remove_thread_logs(const Launch *launch);
