// What a search found, in the words that its formats share.
#pragma once

#include "difftool/bisect/bisect.h"

typedef struct {
    bool of_commits;
    bool for_fix;         // the fixes are what was asked for
    const char *workload; // as it is written on a command line
    const char *jdk;      // a commit search's, as options
} BisectionContext;

// The losses, or the fixes if those were asked for.
const Steps *bisection_steps(const Bisection *result, const BisectionContext *context);
// "JDK 17.0.1" or "commit 0123456789ab"
const char *bisection_name(Arena *arena, const BisectionContext *context, const char *name);
// "Worse in JDK 17.0.2; last good: JDK 17.0.1; fixed in JDK 21"
const char *bisection_headline(Arena *arena, const BisectionContext *context, const Step *step,
                               bool is_fix);
// "From JDK 17.0.1 to JDK 17.0.2"
const char *bisection_span(Arena *arena, const BisectionContext *context, const Step *step);
// Names the candidates inside a step that could not be run.
const char *bisection_doubt(Arena *arena, const Step *step);
// The command that shows a step again.
const char *bisection_command(Arena *arena, const BisectionContext *context, const Step *step);
