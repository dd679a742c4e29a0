// One comparison in which at least one side is a fresh run, and can be run again.
#pragma once

#include "difftool/cache/cache.h"
#include "difftool/capture/capture.h"
#include "difftool/compare/compare.h"

// A side with no program is fixed, as a baseline is.
typedef struct {
    const Program *program;
    const Jdk *jdk;
    const char *origin; // replaces the snapshot's own, unless NULL
    const Snapshot *snapshot;
    Capture capture; // how that came about, if it has a program
} TrialSide;

typedef struct {
    TrialSide old, new;
    const Policy *policy;
    bool whole_diffs;
    bool measure;    // time the sides, if both have a program
    Cache *cache;    // or NULL
    bool is_one_run; // nothing that one side depends on is different for the other
} Trial;

// Captures the sides that have a program. The old side's snapshot guides the new side's warm-up.
bool trial_capture(Arena *arena, Trial *trial, Error *error);
// Captures the old side of a trial that has its new one, which then is the guide.
bool trial_capture_old(Arena *arena, Trial *trial, Error *error);
void trial_compare(Arena *arena, const Trial *trial, CaseReport *report);
// Both sides must have a program and a snapshot.
void trial_measure(Arena *arena, const Trial *trial, CaseReport *report);
// Asks for the verdict again, now with the report's timing and with `recorded` (see verdict.h),
// which may be NULL. Regressions that the clock has not confirmed must show in two more captures,
// of each side that is not known to be steady.
void trial_confirm(Arena *arena, const Trial *trial, const CaseReport *recorded,
                   CaseReport *report);
// Captures, compares, measures and confirms. A failure becomes one of the report's errors.
void trial_run(Arena *arena, Trial *trial, CaseReport *report);

// A word on how a case came out, for progress lines.
const char *case_outcome(const CaseReport *report);
void case_add_error(Arena *arena, CaseReport *report, const Error *error);
