// What several commands make of their arguments: JDKs, a workload, a plan, snapshots.
#pragma once

#include "difftool/cli/arguments.h"
#include "difftool/gate/plan.h"

// Each --jdk, or the default JDK.
bool setup_jdks(Arena *arena, const Arguments *arguments, Jdks *jdks, Error *error);
bool setup_overrides(const Arguments *arguments, Overrides *overrides, Error *error);
// An empty plan, with --jobs, --shard, --cache and progress.
bool setup_plan(Arena *arena, const Arguments *arguments, Plan *plan, Error *error);
// The config, and a plan of the cases that the operands select on each --jdk.
bool setup_cases(Arena *arena, const Arguments *arguments, Config *config, Plan *plan,
                 Error *error);

// The workload that the arguments spell out. It has no kind if they do not, as with --case.
Workload workload_given(const Arguments *arguments);
// If a command needs a workload and has none, and the config has just one case, adds --case.
void setup_sole_case(Arena *arena, Arguments *arguments);
bool has_workload(const Arguments *arguments);
// Fails if an option that only a workload can use was given.
bool refuse_workload_options(const Arguments *arguments, Error *error);
// The workload as a case, with the overrides applied. `config` is loaded only for --case.
bool setup_workload(Arena *arena, const Arguments *arguments, Config *config, Case *whole,
                    Error *error);
// A plan of the workload's cases on `jdks`. Fails if it cannot run on one of them.
bool setup_workload_plan(Arena *arena, const Arguments *arguments, const Jdks *jdks, Plan *plan,
                         Error *error);
// Runs the workload on the one --jdk.
bool capture_workload(Arena *arena, const Arguments *arguments, Snapshots *snapshots, Error *error);
// Fails, with the reason, if a method that was asked for has no code, or if none has.
bool require_code(Arena *arena, const Snapshots *snapshots, Error *error);
// Loads an INPUT, and fails if a --method matches nothing in it.
bool load_chosen(Arena *arena, const Arguments *arguments, const char *input, Snapshots *snapshots,
                 Error *error);
// Fails if some --method matches nothing in any of the snapshots.
bool require_patterns(Arena *arena, const Arguments *arguments, const Snapshots *snapshots,
                      Error *error);
