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

// X(enumerator, name, default severity, summary), in the order in which one may cause the next.
#define RULES(X)                                                                                   \
    X(RULE_NOT_COMPILED, "not-compiled", SEVERITY_REGRESSION,                                      \
      "A chosen method is no longer compiled by C2.")                                              \
    X(RULE_LOST_INLINING, "lost-inlining", SEVERITY_REGRESSION,                                    \
      "A method that was inlined is now called.")                                                  \
    X(RULE_LOST_INTRINSIC, "lost-intrinsic", SEVERITY_REGRESSION,                                  \
      "A method that C2 replaced with its own code now runs as Java.")                             \
    X(RULE_NEW_ALLOCATION, "new-allocation", SEVERITY_REGRESSION,                                  \
      "The compiled code allocates more, or deeper in loops.")                                     \
    X(RULE_NEW_LOCK, "new-lock", SEVERITY_REGRESSION,                                              \
      "The compiled code locks more, or deeper in loops.")                                         \
    X(RULE_NEW_BOUNDS_CHECK, "new-bounds-check", SEVERITY_REGRESSION,                              \
      "A loop checks more array accesses on each pass.")                                           \
    X(RULE_LOST_VECTORIZATION, "lost-vectorization", SEVERITY_REGRESSION,                          \
      "A loop is no longer vectorized.")                                                           \
    X(RULE_NARROWER_VECTORS, "narrower-vectors", SEVERITY_REGRESSION,                              \
      "A loop uses narrower vectors.")                                                             \
    X(RULE_MORE_SPILLS, "more-spills", SEVERITY_WARNING,                                           \
      "A loop moves more values to and from the stack.")                                           \
    X(RULE_LESS_UNROLLING, "less-unrolling", SEVERITY_WARNING, "A loop is unrolled less.")         \
    X(RULE_CODE_GROWTH, "code-growth", SEVERITY_WARNING,                                           \
      "A method has many more instructions on paths that run.")                                    \
    X(RULE_UNSTABLE, "unstable", SEVERITY_WARNING, "A regression was seen, but did not repeat.")

typedef enum { RULES(AS_ENUMERATOR) RULE_COUNT } Rule;

const char *rule_name(Rule rule);
const char *rule_summary(Rule rule);
Severity rule_default_severity(Rule rule);
bool rule_parse(const char *name, Rule *rule);
Strings rule_names(Arena *arena);
const char *severity_name(Severity severity);
bool severity_parse(const char *name, Severity *severity);
