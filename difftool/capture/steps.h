// The steps that capture.h lists. For capture/ alone.
#pragma once

#include "difftool/capture/capture.h"
#include "difftool/workload/launch.h"

// The logs of one run, on their way to becoming a snapshot.
typedef struct {
    Arena *arena;
    const Launch *launch;
    VEC(Listing) listings; // one for each JVM
    Bodies bodies;         // all of C2's, of the JVMs that count
    Snapshot *snapshot;
    Map gaps; // the methods that have one already, by name and signature
} Selection;

// The patterns that choose methods: the workload's, or else a benchmark's roots.
const Strings *launch_patterns(const Launch *launch);
bool launch_chooses(const Launch *launch, const char *name, const char *signature);
// Whether a method is neither the JDK's nor a harness's.
bool method_is_application(const char *name);
// Whether a method only links the application's: it is the JDK's, or a lambda class's.
bool method_is_glue(const char *name);
// Whether `name` is the body of a lambda that is written inside the method `holder`.
bool method_is_lambda_of(const char *name, const char *holder);
// A method in the program's class files. With no signature, NULL if it is overloaded.
const ClassMethod *program_method(const Program *program, const char *name, const char *signature);

// Adds to the launch's flags the workload's own, then those that log the code.
bool launch_add_logging_flags(Launch *launch, Error *error);
// Where the JVM with that process id reports a crash: beside the scratch folder, which it outlasts.
const char *launch_crash_report(const Launch *launch, const char *process_id);
// Picks the chosen methods out of a run's logs.
Snapshot *launch_select(const Launch *launch, Error *error);

// Keeps the chosen methods and those that they call, at any depth, and drops the other entries.
bool selection_keep_reachable(Selection *selection, Error *error);
// Adds the other bodies that carry some of the chosen methods' work.
void selection_add_library(Selection *selection);
// These add a gap for each method that has no C2 body, of the chosen ones or of a call's targets.
void gaps_add_chosen(Selection *selection);
void gaps_add_callees(Selection *selection, const Decision *call);
// Adds a remark if C2 compiled chosen code only inside glue, where nothing checks it.
void remark_on_unchecked_inlinees(Selection *selection);

typedef struct {
    const char *build, *classpath; // NULL if the log does not say
    const char *flags, *command;   // words joined with spaces
} LogHeading;

LogHeading log_heading(Arena *arena, const char *log);
// For the snapshot's `blackhole`. NULL unless the JVM is a fork of JMH's.
const char *heading_blackhole(const LogHeading *heading);
// These add a remark if the code that ran may not be the code that was built.
void remark_on_agents(Arena *arena, const LogHeading *heading, Snapshot *snapshot);
void remark_on_instrumented_classes(Arena *arena, Snapshot *snapshot);

// For the snapshot's `program`, from the logs of the JVMs that compiled its code. NULL if unknown.
const char *program_digest(Arena *arena, const Workload *workload, const Strings *logs,
                           const Snapshot *snapshot);
// The flag that has the JVM say where it finds classes, and the reading of what it said.
void launch_log_loaded_classes(Launch *launch);
void snapshot_note_loaded_classes(const Launch *launch, const Strings *logs, Snapshot *snapshot);
// Attaches the source lines of the methods in the snapshot.
void sources_attach(Arena *arena, const Program *program, Snapshot *snapshot);
