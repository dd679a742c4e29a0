// The work of a command that runs cases: which case on which JDK, in which shard.
//
// The selected cases are expanded, and each gives a task for each JDK. A case that cannot run still
// gives one, which says why, so that nothing drops out of a report unseen.
#pragma once

#include "difftool/cache/cache.h"
#include "difftool/capture/capture.h"
#include "difftool/config/config.h"
#include "difftool/model/report.h"

// Told of each finished step, from any thread but never from two at once. `total` may be a guess.
typedef struct {
    void (*on_step)(int done, int total, const char *what);
} Progress;

// What the command line adds to every case.
typedef struct {
    Strings jvm_args;
    int timeout_seconds;
    bool measure, no_measure; // at most one is set
} Overrides;

typedef struct {
    Case one;          // for JMH, one benchmark with one value for each parameter
    const Case *whole; // as jitgate.yml has it
    const Jdk *jdk;
    const char *skipped, *error; // why it cannot run, or NULL
    double seconds; // roughly what it costs if it is not reused; 0 if that is not known
} Task;

typedef struct {
    VEC(Task) tasks;
    VEC(Task) listed;  // all that the selected cases expand to, in every shard
    Strings selectors; // none select all
    Shard shard;
    int jobs;
    Progress progress;
    Cache *cache; // or NULL
} Plan;

Case case_with_overrides(Arena *arena, const Case *whole, const Overrides *overrides);
// Adds a task for each JDK and each case that `whole` expands to.
void plan_add(Arena *arena, Plan *plan, const Case *whole, const Overrides *overrides,
              const Jdks *jdks);
// Adds the config's cases that `names` select: by name, by group ("maps"), or by wildcard. No names
// select all.
bool plan_add_selected(Arena *arena, Plan *plan, const Config *config, const Strings *names,
                       const Overrides *overrides, const Jdks *jdks, Error *error);
// Whether the selectors take a case of this name, be it one that the plan has or not. `whole` is
// the case that it is a part of, or NULL.
bool plan_selects(const Plan *plan, const char *name, const Case *whole);
// Gives each task the time that its baseline below `root` has recorded.
void plan_read_costs(Plan *plan, const char *root);
// Keeps the tasks of the plan's shard. The split depends only on the cases, the JDKs' releases and
// those times.
void plan_keep_shard(Arena *arena, Plan *plan);
// A task that has no time is taken to be like the others.
double plan_usual_seconds(const Plan *plan);

typedef struct {
    const char *word; // for a line of progress
    bool is_reused;
} TaskOutcome;

// Does a task. What it allocates from `arena` is kept.
typedef TaskOutcome TaskFunction(Arena *arena, const Task *task, int index, void *context);
// Runs the tasks in parallel. Memory that they keep ends up in `arena`.
void plan_run(Arena *arena, const Plan *plan, TaskFunction *function, void *context);
// "add on JDK 21.0.5"
const char *task_title(Arena *arena, const Task *task);
