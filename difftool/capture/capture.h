// Runs a workload on a JDK, and returns the code that C2 made for it.
#pragma once

#include "difftool/jdk/jdk.h"
#include "difftool/model/case.h"
#include "difftool/model/snapshot.h"
#include "normalizer/read/classfile.h"

// A workload that is ready to be run any number of times, on any JDK that is new enough.
typedef struct {
    Workload workload;
    const char *scratch; // holds a source workload's classes
    const char *main_class;
    VEC(ClassFile) classes;
} Program;

// Compiles a source workload with `jdk`. Release the program with program_release().
Program *program_prepare(Arena *arena, const Workload *workload, const Jdk *jdk, Error *error);
void program_release(Program *program);

// `earlier`, if not NULL, is what the result will be compared with. The run is then warmed up the
// way that one was, so that a faster or slower machine does not get different code.
Snapshot *capture_run(Arena *arena, const Program *program, const Jdk *jdk, const Snapshot *earlier,
                      Error *error);
// Prepares, runs and releases.
Snapshot *capture_once(Arena *arena, const Workload *workload, const Jdk *jdk,
                       const Snapshot *earlier, Error *error);

// Appends the case itself, or for JMH one case for each benchmark and combination of parameters.
bool case_expand(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error);
