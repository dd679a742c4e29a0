// One workload before and after an upgrade: of the JDK, of the libraries on its class path, or of
// both. The plan is made for the new side, and each of its tasks is run on the old one too.
//
// Two class paths can differ without the workload noticing, as when it runs a relocated copy of the
// library or never calls it. That must not look like a harmless upgrade. So the class paths are
// compared first, and afterwards it is asked whether any of the checked code came from a jar that
// differs.
#pragma once

#include "difftool/gate/plan.h"
#include "difftool/model/code_view.h"

#include <stdatomic.h>

// A jar or folder of the new side, with classes that the old side lacks or has in another form.
typedef struct {
    const char *path;
    atomic_bool is_run;           // some of the checked code is from there
    atomic_bool has_run_a_change; // and from a class that differs
    atomic_bool has_source;       // which a report can quote
} ChangedPlace;

typedef struct {
    const Jdk *old_jdk;
    Cache *cache; // the plan's
    // The rest is filled in by upgrade_compare_class_paths().
    const char *old_path, *old_classpath; // as a Workload's
    const char *titles[SIDES];            // "codec-1.15.jar"
    VEC(ChangedPlace) places;
    Map classes;     // that differ, as keys
    Cases old_cases; // what the old side's benchmarks expand to, if it has its own
} Upgrade;

// `old` is the plan's workload with another `path` or `classpath`. Fails if either side has an
// entry that cannot be read, or both name the same files. Marks the plan's workloads as upgraded.
bool upgrade_compare_class_paths(Arena *arena, Upgrade *upgrade, const Case *old, Plan *plan,
                                 Error *error);
// May run on several threads at once. `program` is the task's own.
void upgrade_judge(Arena *arena, const Upgrade *upgrade, const Task *task, const Program *program,
                   bool whole_diffs, CaseReport *report);
// Adds what the tasks together have, and have not, shown of the class paths.
void upgrade_conclude(Arena *arena, const Upgrade *upgrade, const Plan *plan, Report *report);
