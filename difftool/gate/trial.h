// One comparison in which at least one side is a fresh run, and can be run again.
#pragma once

#include "difftool/capture/capture.h"
#include "difftool/compare/compare.h"

// A side with no program is fixed, as a baseline is.
typedef struct {
    const Program *program;
    const Jdk *jdk;
    const char *origin; // replaces the snapshot's own, unless NULL
    const Snapshot *snapshot;
} TrialSide;

typedef struct {
    TrialSide old, new;
    const Policy *policy;
    bool whole_diffs;
} Trial;

// Captures the sides that have a program. The old side's snapshot guides the new side's warm-up.
bool trial_capture(Arena *arena, Trial *trial, Error *error);
void trial_compare(Arena *arena, const Trial *trial, CaseReport *report);
// If the report has regressions, captures twice more, and asks for the verdict again. `recorded`
// is further evidence for it (see verdict.h), or NULL.
void trial_confirm(Arena *arena, const Trial *trial, const CaseReport *recorded,
                   CaseReport *report);
// All three. A failure becomes one of the report's errors.
void trial_run(Arena *arena, Trial *trial, CaseReport *report);

// A word on how a case came out, for progress lines.
const char *case_outcome(const CaseReport *report);
void case_add_error(Arena *arena, CaseReport *report, const Error *error);
