// Tries a config's cases, to learn what each costs a check and which code it guards.
#pragma once

#include "difftool/gate/plan.h"
#include "difftool/init/hot_code.h"

typedef enum {
    FATE_UNTRIED,
    FATE_FAILED,
    FATE_RAN, // until pick.h makes it one of the rest
    FATE_KEPT,
    FATE_REDUNDANT, // the kept cases cover all of its hot code
    FATE_FOREIGN,   // none of its hot code is the project's main code
    FATE_NO_ROOM,
} Fate;

typedef struct {
    const Task *task;
    Fate fate;
    const char *failure;
    double seconds; // in a check; a guess for one that did not run
    HotPlaces hot;
    // From pick.h: the hot lines that it adds, or would add, and the method of the hottest.
    int gain;
    const char *gain_in;
} Candidate;

typedef struct {
    VEC(Candidate) candidates; // in the plan's order
    int jobs;
    bool has_overlaps;      // the first is a test suite, and the others are its parts
    double listing_seconds; // what a check spends before its first case
} Tryout;

// Starts cases for `seconds`, and waits for them. Each job runs at least one.
Tryout tryout_run(Arena *arena, const Plan *plan, double seconds);
int tryout_count(const Tryout *tryout, Fate fate);
// How long a check of some candidates takes. `is_run` is parallel to them.
double tryout_check_seconds(const Tryout *tryout, const bool *is_run);
// The same for all that did not fail, or else for those that are kept.
double tryout_seconds_of(const Tryout *tryout, bool only_kept);
// "com.acme.HashBench", or the package of a test class, or a Java file's case.
const char *candidate_class(Arena *arena, const Candidate *candidate);
