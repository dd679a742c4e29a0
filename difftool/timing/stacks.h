// How much of a fork's time went to the chosen methods, by the stacks that its driver saw.
#pragma once

#include "difftool/workload/workload.h"

// In seconds by the clock.
typedef struct {
    double all;
    double chosen;    // a thread was in a chosen method, or in one that it called
    double contended; // several were
} StackTimes;

// Adds the looks of `text`, in the format of Stacks.java, from the step `first_step` on.
void stacks_add(Arena *arena, const char *text, int first_step, const Program *program,
                const Snapshot *captured, StackTimes *times);
