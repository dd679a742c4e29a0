// Spares the steps of a workload that would give what they gave before: listing its benchmarks,
// compiling it, and capturing it. As in ccache's direct mode, what a step depends on is learnt by
// running it.
//
//     step.c       the key: all that is known of a step beforehand
//     trace.c      which files its processes used, as tracer/ reports it
//     loads.c      which classes its JVM loaded, and which it could have
//     footprint.c  those inputs as a list that holds in any checkout, and their digest there
//     survey.c     what files and class paths hold now
//     shelf.c      the results in a folder, under key and digest
//     capture.c, program.c  the steps themselves
//
// Where an input cannot be known, the step is run. What goes wrong with the folder only costs time.
// Any thread may call these.
#pragma once

#include "difftool/workload/workload.h"

typedef struct Cache Cache;

// With no folder nothing is kept, but one capture can still stand in for another of the same run.
Cache *cache_open(Arena *arena, const char *folder);
// Says that a checkout with no repository of its own starts there. Call it before any task starts.
void cache_add_checkout(Cache *cache, const char *top);
// Trims the folder to its bound, and adds what the user should know about it.
void cache_close(Arena *arena, Cache *cache, Strings *notes);

// These do what case_expand() and program_prepare() do. `cache` may be NULL, here and below.
bool cache_expand(Arena *arena, Cache *cache, const Case *whole, const Jdk *jdk, Cases *cases,
                  Error *error);
Program *cache_prepare(Arena *arena, Cache *cache, const Workload *workload, const Jdk *jdk,
                       Error *error);

typedef struct {
    Snapshot *snapshot;
    bool is_reused; // no JVM ran for it
    bool is_steady; // a second run of the same inputs gave the same code
    // The snapshot with all that it depends on, or NULL if that is not known.
    const struct Parcel *parcel;
} Capture;

typedef struct {
    const Program *program;
    const Jdk *jdk;
    const Snapshot *earlier; // as for capture_run()
    // Another capture of this run may have the same inputs, so they are worth learning even if
    // there is no folder.
    bool may_have_twin;
} Subject;

// Runs the subject unless the folder has its capture. The snapshot is NULL if that fails.
Capture cache_capture(Arena *arena, Cache *cache, const Subject *subject, Error *error);
// The subject's capture without a run, if it has all the inputs of `twin`. Otherwise the snapshot
// is NULL.
Capture cache_derive(Arena *arena, Cache *cache, const Subject *subject, const Capture *twin);
// Runs the subject of `first` again, unless that is steady. It becomes so if the code is the same.
Capture cache_repeat(Arena *arena, Cache *cache, const Subject *subject, Capture *first,
                     Error *error);
