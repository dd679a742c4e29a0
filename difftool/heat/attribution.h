// From samples to places, and from there to instructions.
#pragma once

#include "difftool/heat/samples.h"
#include "difftool/timing/timing.h"

// A sample, with the code that lay at its address when it was taken.
typedef struct {
    const CodeRange *range; // never NULL
    uint64_t address;
    double seconds;
} Hit;

typedef VEC(Hit) Hits;

// Appends the samples of the period, or with an empty one all. Left out are the JIT compilers',
// whose time goes mostly to printing for jitgate.
void hits_add(Arena *arena, Hits *hits, const Recording *recording, Period period);
// No place is gated yet.
Heat heat_of_hits(Arena *arena, const Hits *hits);
// Puts the hits on the instructions of the snapshot's bodies, and finds which of the places in
// `snapshot->heat` are gated.
void snapshot_add_hits(Arena *arena, Snapshot *snapshot, const Hits *hits);
