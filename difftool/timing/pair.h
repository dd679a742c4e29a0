// One pair of forks: the old side's and the new side's, at the same time on one processor.
#pragma once

#include "difftool/timing/stacks.h"
#include "difftool/timing/timing.h"

// What the pairs so far have shown, besides their ratios.
typedef struct {
    double seconds; // that their forks used, on a processor or asleep
    int pairs;
    double first_calls[SIDES]; // of main
    // The rest is of the timed steps.
    double busy, asleep;      // on the new side
    StackTimes stacks[SIDES]; // empty if the driver takes none
    bool has_threads;         // the driver ran the work on several, or was meant to
    bool may_hide_loss;       // so neither these pairs nor whole runs can excuse the code
} Tally;

// Gives new time over old. It fails, with a clause for users, if the work cannot be repeated or the
// tally's seconds would pass `budget_seconds`.
bool pair_run(const TimedSide sides[SIDES], double budget_seconds, Tally *tally, double *ratio,
              Error *error);
