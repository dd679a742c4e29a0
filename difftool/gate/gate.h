// The commands that run cases and judge them.
//
// A plan (plan.h) lists which case runs on which JDK, and runs those tasks side by side. For a
// check, each task is a trial (trial.h): capture, compare, and confirm a failure. Its old side is
// a baseline, another commit (checkout.h), or another JDK or class path (upgrade.h).
//
// A check also answers for what it does not run. base.h lists what the old side gated, accounting.h
// finds each of those cases in the plan, and settings.h and classes.h say where a pass means less
// than it did.
#pragma once

#include "difftool/gate/upgrade.h"

typedef struct {
    const Config *config;
    const char *base, *against; // revisions; at most one is set
    Overrides overrides;
    bool whole_diffs;
} CheckOptions;

// Fails only if nothing could be started. What goes wrong in a case is in the report.
bool gate_check(Arena *arena, const Plan *plan, const CheckOptions *options, Report *report,
                Error *error);
// `patterns` have already been applied to the snapshots.
Report gate_diff_snapshots(Arena *arena, const Snapshots *old, const Snapshots *new,
                           const Strings *patterns, bool whole_diffs);
// Adds the comparison of the two methods that `pair`, "OLD=NEW", names.
bool gate_diff_pair(Arena *arena, const Snapshots *old, const Snapshots *new, const char *pair,
                    bool whole_diffs, Report *report, Error *error);
// The plan is the new side's.
void gate_diff_upgrade(Arena *arena, const Plan *plan, const Upgrade *upgrade, bool whole_diffs,
                       Report *report);

typedef struct {
    Strings written, unchanged, removed; // paths
    Strings notes, errors;
    int skipped, reused;
} Recording;

// With `should_prune`, the baselines of cases that the plan does not have are removed.
void gate_record(Arena *arena, const Plan *plan, const Config *config, bool should_prune,
                 Recording *recording);

// Joins the reports of every shard of one run. Fails if one is missing or repeated.
bool gate_merge(Arena *arena, const Report *reports, const Strings *paths, Report *merged,
                Error *error);
