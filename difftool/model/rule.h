// The one table of rules. What each one looks for, its wording and its fix are in its own file in
// rules/, and docs/rules.md describes it.
#pragma once

#include "normalizer/listing.h"

// The gravest first.
typedef enum {
    SEVERITY_REGRESSION,
    SEVERITY_WARNING,
    SEVERITY_ACCEPTED,
    SEVERITY_IMPROVEMENT,
    SEVERITY_OFF,
    SEVERITY_COUNT
} Severity;

// X(enumerator, detector, name, default severity, default threshold or 0, rank, summary)
//
// Rules run in this order, so a rule comes before those whose findings it can cause. The rank is
// roughly how much time a finding tends to cost. It orders reports, and judges nothing.
#define RULES(X)                                                                                   \
    X(RULE_NOT_COMPILED, not_compiled, "not-compiled", SEVERITY_REGRESSION, 0, 16,                 \
      "A chosen method is no longer compiled by C2.")                                              \
    X(RULE_LOST_INLINING, lost_inlining, "lost-inlining", SEVERITY_REGRESSION, 0, 3,               \
      "A method that was inlined is now called.")                                                  \
    X(RULE_LOST_INTRINSIC, lost_intrinsic, "lost-intrinsic", SEVERITY_REGRESSION, 0, 5,            \
      "A method that C2 replaced with its own code now runs as Java.")                             \
    X(RULE_NEW_ALLOCATION, new_allocation, "new-allocation", SEVERITY_REGRESSION, 0, 5,            \
      "The compiled code allocates more, or deeper in loops.")                                     \
    X(RULE_NEW_LOCK, new_lock, "new-lock", SEVERITY_REGRESSION, 0, 6,                              \
      "The compiled code locks more, or deeper in loops.")                                         \
    X(RULE_NEW_BOUNDS_CHECK, new_bounds_check, "new-bounds-check", SEVERITY_REGRESSION, 0, 2,      \
      "A loop checks more array accesses on each pass.")                                           \
    X(RULE_LOST_VECTORIZATION, lost_vectorization, "lost-vectorization", SEVERITY_REGRESSION, 0,   \
      8, "A loop is no longer vectorized.")                                                        \
    X(RULE_NARROWER_VECTORS, narrower_vectors, "narrower-vectors", SEVERITY_REGRESSION, 0, 4,      \
      "A loop uses narrower vectors.")                                                             \
    X(RULE_NEW_CALL, new_call, "new-call", SEVERITY_REGRESSION, 0, 4,                              \
      "Hot code calls a method that it did not call before.")                                      \
    X(RULE_NEW_DIVISION, new_division, "new-division", SEVERITY_REGRESSION, 0, 4,                  \
      "Hot code divides more.")                                                                    \
    X(RULE_NEW_FENCE, new_fence, "new-fence", SEVERITY_REGRESSION, 0, 5,                           \
      "Hot code waits at more memory fences.")                                                     \
    X(RULE_LOST_HOISTING, lost_hoisting, "lost-hoisting", SEVERITY_REGRESSION, 0, 2,               \
      "A loop loads a field on each pass that it loaded once.")                                    \
    X(RULE_NEW_TYPE_CHECK, new_type_check, "new-type-check", SEVERITY_REGRESSION, 0, 3,            \
      "Hot code spends more on testing types.")                                                    \
    X(RULE_NEW_BARRIER, new_barrier, "new-barrier", SEVERITY_REGRESSION, 0, 3,                     \
      "Hot code stores more references.")                                                          \
    X(RULE_NEW_CONVERSION, new_conversion, "new-conversion", SEVERITY_REGRESSION, 0, 2,            \
      "Hot code converts more numbers.")                                                           \
    X(RULE_UNPREDICTABLE_BRANCH, unpredictable_branch, "unpredictable-branch",                     \
      SEVERITY_REGRESSION, 0, 4, "Hot code has a new branch that goes either way.")                \
    X(RULE_LONGER_CHAIN, longer_chain, "longer-chain", SEVERITY_REGRESSION, 0, 3,                  \
      "A loop's iterations wait longer for each other.")                                           \
    X(RULE_HOT_EXCEPTION, hot_exception, "hot-exception", SEVERITY_REGRESSION, 0, 12,              \
      "Hot code makes exceptions.")                                                                \
    X(RULE_REPEATED_DEOPTIMIZATION, repeated_deoptimization, "repeated-deoptimization",            \
      SEVERITY_REGRESSION, 0, 12, "Compiled code falls back to the interpreter again and again.")  \
    X(RULE_COSTLIER, costlier, "costlier", SEVERITY_REGRESSION, 30, 2,                             \
      "The estimated work has grown, and no other rule says why.")                                 \
    X(RULE_MORE_SPILLS, more_spills, "more-spills", SEVERITY_WARNING, 4, 1,                        \
      "A loop moves more values to and from the stack.")                                           \
    X(RULE_LESS_UNROLLING, less_unrolling, "less-unrolling", SEVERITY_WARNING, 50, 1,              \
      "A loop is unrolled less.")                                                                  \
    X(RULE_CODE_GROWTH, code_growth, "code-growth", SEVERITY_WARNING, 50, 1,                       \
      "A method has many more instructions on paths that run.")                                    \
    X(RULE_UNSTABLE, unstable, "unstable", SEVERITY_WARNING, 0, 1,                                 \
      "A regression was seen, but did not repeat.")                                                \
    X(RULE_SLOWER, slower, "slower", SEVERITY_REGRESSION, 15, 64,                                  \
      "The case was timed, and takes longer.")

typedef enum { RULES(AS_ENUMERATOR) RULE_COUNT } Rule;

const char *rule_name(Rule rule);
const char *rule_summary(Rule rule);
Severity rule_default_severity(Rule rule);
int rule_default_threshold(Rule rule);
int rule_rank(Rule rule);
bool rule_parse(const char *name, Rule *rule);
Strings rule_names(Arena *arena);
const char *severity_name(Severity severity);
bool severity_parse(const char *name, Severity *severity);
