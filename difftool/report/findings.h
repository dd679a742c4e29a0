// Findings for the formats that a pull request shows. One edit tends to give the same finding in
// every case that runs the method, and on every JDK, and a reviewer wants to read it once.
#pragma once

#include "difftool/model/report.h"

typedef struct {
    const Finding *finding; // as the first of its cases has it
    const MethodReport *method;
    Strings cases; // "case add, JDK 21.0.5"
} DistinctFinding;

typedef VEC(DistinctFinding) DistinctFindings;

// The gravest first, and otherwise in the report's order.
DistinctFindings distinct_findings(Arena *arena, const Report *report);
// "case add, JDK 17.0.1; case add, JDK 21.0.5; and 7 more", or "".
const char *distinct_cases(Arena *arena, const DistinctFinding *distinct);
// What happened, in which method and cases, why, and how to fix or accept it: a sentence each.
Strings distinct_sentences(Arena *arena, const DistinctFinding *distinct, const char *footer);

// The file in the repository, or else as the finding knows it.
const char *finding_path(const Finding *finding);
// "Why: ...", then "Accepted: ..." and "Fix: ...".
Strings finding_reasons(Arena *arena, const MethodReport *method, const Finding *finding);
// A line each. Source lines have their numbers.
Strings unified_diff(Arena *arena, const DiffLines *lines);
