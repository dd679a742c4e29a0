// What the fuzzers run: each parser of ours, and whatever its results go on to.
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    const char *name;
    void (*run)(Arena *arena, const char *data, size_t size);
} FuzzTarget;

// The list ends with a NULL name.
extern const FuzzTarget fuzz_targets[];
