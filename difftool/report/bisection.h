// What a search found, in the words that its formats share.
#pragma once

#include "difftool/bisect/bisect.h"

typedef struct {
    Bisection result;
    bool of_commits;        // and otherwise of JDKs or of their flags
    bool for_fix;           // the fixes are what was asked for, and not the losses
    const char *workload;   // as it is written on a command line
    const char *jdk_option; // " --jdk 21" or "", for a search of commits
} BisectionReport;

// The steps that were asked for, and the severity of the findings that mark them.
const Steps *bisection_steps(const BisectionReport *search);
Severity bisection_severity(const BisectionReport *search);
// "JDK 17.0.1" or "commit 0123456789ab"
const char *bisection_name(Arena *arena, const BisectionReport *search, const char *name);
// "From JDK 17.0.1 to JDK 17.0.2"
const char *bisection_span(Arena *arena, const BisectionReport *search, const Step *step);
// Names the candidates inside a step that could not be run.
const char *bisection_doubt(Arena *arena, const Step *step);
// The command that shows a step again.
const char *bisection_command(Arena *arena, const BisectionReport *search, const Step *step);
