// Fingerprints of what code computes. They are the same for another allocation of registers and
// slots, another schedule of independent instructions, and another layout of the blocks.
#pragma once

#include "normalizer/base/vec.h"

typedef struct Dataflow Dataflow; // see flow/dataflow.h

// Something about a call that only some dumps tell: the stub's name, or the arguments.
typedef struct {
    uint64_t subject, value;
} Detail;

typedef struct {
    uint64_t hash;   // the one that is shown: `common`, and the stubs that do the program's work
    uint64_t common; // of what every kind of dump tells
    VEC(Detail) details; // sorted
} Fingerprint;

// In an excerpt, no calling convention says what the registers hold at the start.
Fingerprint fingerprint_method(Arena *arena, const Dataflow *flow, bool is_excerpt);
// Whether they are of the same code. A detail counts only where both have it.
bool fingerprints_agree(const Fingerprint *a, const Fingerprint *b);
