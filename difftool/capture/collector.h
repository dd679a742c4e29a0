// The steps that turn a run's logs into a snapshot. For capture/ alone.
#pragma once

#include "difftool/capture/launch.h"

typedef struct {
    Arena *arena;
    const Program *program;
    const Strings *patterns; // the workload's, or else JMH's roots
    bool follows_calls;      // what the chosen methods call is chosen too
    const Snapshot *earlier; // what the result will be compared with, or NULL
    const Strings *hot;      // methods to keep in any case
    Snapshot *snapshot;
    VEC(Listing) listings;
    Map gaps;
} Collector;

// Whether a method is neither the JDK's nor JMH's.
bool method_is_application(const char *name);
bool method_is_passage(const char *name);
bool method_is_lambda_of(const char *name, const char *holder);
bool collector_wants(const Collector *collector, const char *name, const char *signature);
// A method in the program's class files. With no signature, NULL if it is overloaded.
const ClassMethod *program_method(const Program *program, const char *name, const char *signature);

void gaps_add_chosen(Collector *collector);
void gaps_add_callees(Collector *collector, const Decision *call);
void gaps_add_roots(Collector *collector, const Launch *launch);
void gaps_sort(Snapshot *snapshot);
// Remarks on chosen code that C2 compiled inside the JDK's or a lambda class's methods, unseen.
void gaps_remark_on_unseen(Collector *collector);

// For the snapshot's `program`, from the logs of the JVMs that compiled its code.
const char *collector_digest(const Collector *collector, const Strings *logs);

// Keeps the chosen methods and those that they call, at any depth.
bool collector_keep_reachable(Collector *collector, Error *error);
