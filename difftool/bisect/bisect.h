// Searches for the JDK, the commit or the JVM flags that changed a workload's code.
//
// A search captures the workload at some points and compares the captures as `check` does, counting
// only the rules that are searched for. A point that cannot be run is skipped, which widens the
// answer and never hides it. jdks.c, commits.c and flags.c each choose the points in their own way.
//
// If the case is to be measured, each comparison is timed too, and the clock decides as in `check`.
#pragma once

#include "difftool/gate/plan.h"

// What every search shares.
typedef struct {
    Case one;   // a single case; its policy has only the rules searched for
    bool fresh; // ignore captures that an earlier search left
    int jobs;
    Progress progress;
    bool whole_diffs;
} Search;

// One step across which the code changed.
typedef struct {
    const char *before, *after;             // versions, or commit ids
    const char *before_place, *after_place; // a JDK's folder, or a commit's summary
    Strings untested;     // what lies between them and could not be run; any of it may be the one
    CaseReport report;    // the findings across the step
    const char *fixed_in; // for a loss: the first later JDK without it, or NULL
} Step;

typedef VEC(Step) Steps;

// What flags do for the time on the bad JDK.
typedef struct {
    Strings flags;
    double share, low, high; // of the loss that they win back, in percent, and its interval
} Recovery;

typedef struct {
    int captures; // runs of the workload that the answer rests on
    int reused;   // how many of those an earlier search had left
    Steps losses, fixes;
    Strings examined;
    Strings skipped, skip_reasons; // in parallel
    Strings notes;

    bool searched_flags;
    Strings workaround;   // a smallest set of flags that brings the good code back, or empty
    Strings alternatives; // other single flags that do
    int flags_tried;
    VEC(Recovery) recoveries; // if the loss was measured: the flags that help, best first
} Bisection;

typedef struct {
    bool exhaustive; // run every release, not only what halving needs
    bool own_javac;  // compile the source with each JDK
} JdkSearchOptions;

// `jdks` may hold releases that are not installed yet, which have no `java`.
bool bisect_jdks(Arena *arena, const Search *search, Jdks *jdks, const JdkSearchOptions *options,
                 Bisection *result, Error *error);

typedef struct {
    const char *good, *bad;
    const char *config_name; // of the config that the case came from, or NULL
    Strings build;
    bool force_build; // `build` overrides each commit's own
    bool for_fix;     // `good` has the worse code
    const Jdk *jdk;
} CommitSearchOptions;

// `whole` is the case before JMH expansion.
bool bisect_commits(Arena *arena, const Search *search, const Case *whole,
                    const CommitSearchOptions *options, Bisection *result, Error *error);
bool bisect_flags(Arena *arena, const Search *search, const Jdk *good, const Jdk *bad,
                  Bisection *result, Error *error);

// The policy under which a search counts only the rule named, or else every regression.
Policy search_policy(const Policy *policy, const Rule *only);
