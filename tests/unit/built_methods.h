// Methods whose facts a test sets itself, and the findings that the rules make of two of them.
#pragma once

#include "difftool/rules/rules.h"
#include "tests/unit/assemble.h"

// K::f on JDK 21, with one scalar loop at line 3 and a compile log that says nothing.
typedef struct {
    Method method;
    Body *body;
    Vm vm;
    SourceLoop *loop;
} Built;

Built *built_method(void);
const Site *built_site(Built *built, int line);
// These add something at a line, in the loop or with NONE outside it.
Decision *built_decision(Built *built, DecisionKind kind, const char *subject, int line);
Decision *built_call(Built *built, const char *callee, int line, int loop);
void built_cost(Built *built, Costs *costs, const char *subject, int line, int loop);
void built_check(Built *built, int line);

// Runs the rules, the expectations and the verdict. `policy` may be NULL for the default.
MethodReport built_compare(Built *old, Built *new, const Policy *policy);
// A line for each finding: "regression lost-inlining: g() is no longer inlined | cause | ...".
const char *findings_in_words(const MethodReport *report);
