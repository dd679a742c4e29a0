// The old side of a check, and what it gated. That is the commit of --base or --against with its
// own jitgate.yml. Without either it is the work tree's baselines, which have no settings.
#pragma once

#include "difftool/gate/checkout.h"
#include "difftool/gate/gate.h"
#include "difftool/store/baselines.h"

// A case that the base gated. For JMH, that is one benchmark with one value for each parameter.
typedef struct {
    const char *name;
    const Case *whole; // as the base's `config` has it; NULL if only a baseline is left of it
} Gated;

typedef VEC(Gated) GatedList;

typedef struct {
    const CheckOptions *options;
    const char *spec;     // NULL without a revision
    Baselines baselines;  // its revision is set for --against too
    const Config *config; // the commit's, or else the work tree's
    const char *unknown;  // why a commit's own settings are not known, or NULL
    GatedList gated;      // of the cases that concern the plan
    Cache *cache;         // the plan's

    // If the commit is run.
    Checkout checkout;
    Map tasks;                 // by the base's names
    const char *build_failure; // why the commit of --base cannot be timed, or NULL
} Base;

// Builds the commit if the plan needs to run it. Close it whatever the result.
bool base_open(Arena *arena, Base *base, const Plan *plan, const CheckOptions *options,
               Error *error);
void base_close(Base *base);
// Whether the commit of --base can be built, and so be timed.
bool base_can_be_timed(const CheckOptions *options);
