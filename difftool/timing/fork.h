// One JVM in which a driver repeats the work in steps. It stops before each step until it is let
// go, so the caller decides when it runs.
#pragma once

#include "difftool/workload/workload.h"

#include <pthread.h>
#include <stdatomic.h>

// What one step or several cost, in seconds.
typedef struct {
    int steps;
    double operations; // calls of main, or of the benchmark method
    double busy;       // on a processor, on any thread but the compilers' and the driver's own
    double asleep;     // with no thread ready to run
    double fixtures;   // the part of those two that was not the operations'
    double quickest;   // an operation by the clock, in the step where that was least
} Cost;

static inline double cost_seconds(Cost cost) { return cost.busy + cost.asleep; }

// Whether the steps took that long. JMH's single shots can be so brief that many must do instead.
static inline bool cost_reaches(Cost cost, double seconds) {
    enum { ENOUGH_STEPS = 100 };
    return cost_seconds(cost) >= seconds || cost.steps >= ENOUGH_STEPS;
}

// The counters of a process at one moment.
typedef struct {
    double processor, c1, c2, stacks;
} Reading;

typedef enum { FORK_BETWEEN_STEPS, FORK_READY, FORK_IN_STEP } ForkState;

typedef struct {
    const Launch *launch;
    ForkState state;
    int pid, threads; // as the driver gave them
    // How many steps were nearly all operations, and how many were mostly fixtures. The share goes
    // by the clock, so any one step can mislead: a neighbour may take the processor at either time.
    int plain_steps, fixture_steps;
    Cost first;
    Cost total; // of the steps that have ended
    Cost quiet; // of those since C2 last had much to do
    // Of those since its code last changed much, or since fork_restart_count().
    Cost steady;
    int first_steady_step;
    bool is_forgiving; // from now on, every step counts as steady

    // The rest is for fork.c.
    int reports, orders; // the two pipes
    Reading step_start;
    double step_asleep, last_look, step_deadline;
    int step_timeout_seconds;
    Command command;
    Arena arena; // the thread's
    Error error;
    pthread_t thread;
    bool has_thread, has_succeeded;
    atomic_bool has_ended;
    _Atomic double kill_time; // 0 until it is to stop
} Fork;

// Sets the launch up to run under its kind's driver, which `compiler` compiles, and with the
// thresholds that gave `captured`. Appends the flags that the driver needs.
bool fork_prepare(Launch *launch, const Snapshot *captured, bool compiles_main, const Jdk *compiler,
                  Error *error);
// Whether the capture's one call of main was long enough for HotSpot to compile main itself.
bool capture_compiled_main(Arena *arena, const Program *program, const Snapshot *captured);

// Whatever this returns, end the fork with forks_stop().
bool fork_start(Fork *fork, const Launch *launch, const Command *command, Error *error);
// Lets a fork that is FORK_READY take one step.
void fork_step(Fork *fork);
// Waits a few milliseconds for the forks, and takes note of what they report. It fails, with a
// clause for users, if one has ended or cannot go on.
bool forks_poll(Fork *forks, int count, Error *error);
// Whether the code that the capture saw is in place.
bool fork_is_warm(const Fork *fork);
void fork_restart_count(Fork *fork);
// The time that the fork has used, with that of a step under way.
double fork_seconds(const Fork *fork);
// A fork that is FORK_READY exits as a program does. Any other is killed.
void forks_stop(Fork *forks, int count);
