// Gives a task of a check its two sides. The old one is the baseline of the task's former self, or
// a run of that in the base's checkout. For judge.c alone.
#pragma once

#include "difftool/gate/accounting.h"
#include "difftool/gate/trial.h"

// One task, while it is being judged.
typedef struct {
    Arena *arena;
    const Base *base;
    const Task *task;
    Former former;
    Baselines work_tree;
    Program *old_program; // the commit's, once it is needed
    bool does_other_work; // than the task, so that their times cannot be compared
    Trial trial;
    CaseReport *report;
    Caveats caveats;
} Judge;

void judge_add_caveat(Judge *judge, CaveatKind kind, const char *message);
// Fills the trial's snapshots. The old one stays NULL if there are only expectations to go by.
// Returns false, and the report says why, if there is nothing to judge.
bool sides_capture(Judge *judge);
// For timing beside a baseline. Returns whether the trial's old side is now a run of the commit.
bool sides_run_commit(Judge *judge, Trial *trial, CaseReport *report);
