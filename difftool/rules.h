// The rules and their severities. docs/rules.md describes each; compare/rule_*.c judge them.
#pragma once

#include "normalizer/listing.h"

typedef enum {
    SEVERITY_REGRESSION,
    SEVERITY_WARNING,
    SEVERITY_ACCEPTED,
    SEVERITY_IMPROVEMENT,
    SEVERITY_OFF,
    SEVERITY_COUNT
} Severity;

// X(enumerator, name, default severity), in the order in which one may cause the next.
#define RULES(X)                                                                                   \
    X(RULE_NOT_COMPILED, "not-compiled", SEVERITY_REGRESSION)                                      \
    X(RULE_LOST_INLINING, "lost-inlining", SEVERITY_REGRESSION)                                    \
    X(RULE_LOST_INTRINSIC, "lost-intrinsic", SEVERITY_REGRESSION)                                  \
    X(RULE_NEW_ALLOCATION, "new-allocation", SEVERITY_REGRESSION)                                  \
    X(RULE_NEW_LOCK, "new-lock", SEVERITY_REGRESSION)                                              \
    X(RULE_NEW_BOUNDS_CHECK, "new-bounds-check", SEVERITY_REGRESSION)                              \
    X(RULE_LOST_VECTORIZATION, "lost-vectorization", SEVERITY_REGRESSION)                          \
    X(RULE_NARROWER_VECTORS, "narrower-vectors", SEVERITY_REGRESSION)                              \
    X(RULE_MORE_SPILLS, "more-spills", SEVERITY_WARNING)                                           \
    X(RULE_LESS_UNROLLING, "less-unrolling", SEVERITY_WARNING)                                     \
    X(RULE_CODE_GROWTH, "code-growth", SEVERITY_WARNING)                                           \
    X(RULE_UNSTABLE, "unstable", SEVERITY_WARNING)

typedef enum { RULES(AS_ENUMERATOR) RULE_COUNT } Rule;

const char *rule_name(Rule rule);
Severity rule_default_severity(Rule rule);
bool rule_parse(const char *name, Rule *rule);
Strings rule_names(Arena *arena);
const char *severity_name(Severity severity);
bool severity_parse(const char *name, Severity *severity);
