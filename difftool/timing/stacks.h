// How much of a fork's time went to the chosen methods, by the stacks that its driver saw.
#pragma once

#include "difftool/workload/workload.h"
#include "normalizer/base/map.h"

// The names of the chosen methods, without set-up. With no patterns, a long set-up is compiled and
// so chosen too. But it is called once, and has only an OSR body. Such a method counts only if it
// was asked for by name, or if all are like it.
Map working_methods(Arena *arena, const Snapshot *captured);

// In seconds by the clock.
typedef struct {
    int looks;
    double all;
    double chosen;    // a thread was in a chosen method, or in one that it called
    double contended; // several were
} StackTimes;

// Adds the looks of `text`, in the format of Stacks.java, from the step `first_step` on.
// Returns whether any look, an earlier one included, saw a chosen method.
bool stacks_add(Arena *arena, const char *text, int first_step, const Program *program,
                const Snapshot *captured, StackTimes *times);
