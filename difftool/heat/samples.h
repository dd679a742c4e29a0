// What one JVM left in a sampled run: the samples, and where each piece of code lay and since when.
// Times are in microseconds on the agent's clock, which is that of clock_seconds().
#pragma once

#include "difftool/heat/agent/protocol.h"
#include "difftool/model/heat.h"
#include "normalizer/base/error.h"

typedef struct {
    uint64_t start, size;
    int64_t since; // nothing says until when: later code at the same address replaces it
    PlaceKind kind;
    const char *name, *signature; // as a Place's
    int compile_id;               // of a method's code
} CodeRange;

typedef struct {
    VEC(SampleRecord) samples;
    VEC(CodeRange) ranges;
    const char *coarse_because; // as a Heat's
} Recording;

// Reads the agent's file for one JVM, and that JVM's compile log.
bool recording_read(Arena *arena, const char *samples, const char *log, Recording *recording,
                    Error *error);
