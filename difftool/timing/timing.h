// Paired timing: how much slower is the new side, on a machine that may be busy?
//
// Two forks of one program that run one after the other can differ by a factor of two. Two that
// share one processor at the same time meet the same neighbours and the same clock speed, and agree
// within a few percent. So each side gets a JVM in which a driver repeats the work in steps:
//
//     fork      starts one such JVM, and learns what each of its steps costs
//     pair      warms up two forks, moves them to one processor, and takes their ratio
//     stacks    finds how much of that time went to the chosen methods
//     estimate  turns the ratios of several pairs into an interval and a result
//     whole     samples whole runs instead, where the work cannot be repeated
//     timing    runs pairs until the result is clear or the budget is spent
#pragma once

#include "difftool/model/code_view.h"
#include "difftool/model/timing.h"
#include "difftool/workload/workload.h"

typedef struct {
    const Program *program;
    const Jdk *jdk;
    const Snapshot *snapshot; // what a capture of the two gave
} TimedSide;

// It never fails: whatever goes wrong is TIMING_UNCLEAR with an obstacle. Threads may call it at
// the same time.
Timing timing_compare(Arena *arena, const TimedSide *old, const TimedSide *new,
                      int threshold_percent);

// Two readings of clock_seconds().
typedef struct {
    double from, until;
} Period;

// Whether the kind of workload has a driver. One that has none can only be run whole.
bool timing_can_repeat(const Program *program);
// Runs one side with `launch->flags` and those of a capture, warms it up, and repeats its work for
// `seconds` of processor time, which `steady` brackets. The JVM then exits, leaving a whole log in
// the launch's scratch folder. `launch` needs its arena, program, JDK and scratch folder. The rest
// is filled in from `captured`, an earlier capture of the same program and JDK.
bool timing_repeat(Launch *launch, const Snapshot *captured, double seconds, Period *steady,
                   Error *error);
