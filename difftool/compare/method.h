// The comparison of one method.
#pragma once

#include "difftool/match/methods.h"
#include "difftool/rules/not_compiled.h"

typedef struct {
    CaseSides sides;
    bool whole_diffs;
    MethodPair pair;

    MethodReport report;
    double muted_ratio; // the ratio of a heavy loss that a rule which is off saw, or 0
    const char *doubt;  // why the method could not be judged, although it is reported; or NULL
} MethodComparison;

// Fills in the report, but for the verdict. If it fails, the method is not reported.
bool compare_method(MethodComparison *comparison, Error *error);
