// Learns which files a step of a workload uses, by way of tracer/tracer.c. For cache/ alone.
#pragma once

#include "difftool/cache/tracer/protocol.h"
#include "difftool/workload/workload.h"

typedef struct {
    const char *scratch; // NULL if this machine cannot trace
    const char *library;
    double start;       // by the calendar's clock, as files' times are
    const char *output; // a scratch folder that the step has filled, or NULL
} Trace;

typedef struct {
    AccessKind kind;
    const char *path;
} Access;

typedef VEC(Access) Accesses;

bool trace_is_possible(Arena *arena, const Jdk *jdk);
// Adds to the workload's environment what has its processes traced.
Trace trace_begin(Arena *arena, const Jdk *jdk, Workload *workload);
// Gives each access that can have told the processes something, once. Returns false if that is not
// known. Call it for each trace that was begun.
bool trace_end(Arena *arena, const Trace *trace, Accesses *accesses);
