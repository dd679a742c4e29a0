// A finding is data. A rule fills in what it observed, the verdict adds a severity, and the words
// are made from both at the end. No decision is ever read back from the words.
#pragma once

#include "difftool/model/code_view.h"
#include "difftool/model/rule.h"
#include "difftool/model/timing.h"
#include "difftool/model/weight.h"

// A loop as its programmer can find it.
typedef struct {
    int line;               // in the programmer's own code, or 0
    int ordinal;            // among its method's loops, from 1
    const char *jdk_method; // if the loop is inside this method, which `line` calls; or NULL
    const char *owner; // the method that has `line`, if that is in another file than the finding
} LoopName;

// The arguments of a finding or a cause. Its kind says which of them it has, and what they mean.
typedef struct {
    long long before, after, total;
    const char *name, *detail;
    const char *from, *to;     // like `before` and `after`, for what is not a number
    double old_rate, new_rate; // the same, for what need not be whole
    double added;              // to the work, as a share of the old
    int line;
    LoopName loop;
    Timing timing;
} Terms;

// Kinds are constants in the rules' files. Their wordings are templates: see rules/wording.c.
typedef struct {
    const char *lost, *gained; // the message for a loss, and for the opposite change
    bool is_tentative;         // nothing is known to have got worse
    bool is_expectation;       // jitgate.yml asked for this by name
    bool is_estimated;         // the estimates found it, and no change in the code as such
    bool is_measured; // the clock found it, so neither a baseline nor another capture can show it
} FindingKind;

typedef struct {
    const char *wording;   // NULL if the finding's message says it already
    const char *fix;       // NULL if the rule's usual one fits
    bool depends_on_order; // of compilation, so two runs of one program can differ in it
    bool states_cost;      // as an estimate
    bool is_of_jvm;        // its release or its flags, and not the program
} CauseKind;

typedef struct {
    const CauseKind *kind;
    Terms terms;
} Cause;

typedef VEC(Cause) Causes;

// What a rule saw. It does not change afterwards. A finding that was read from JSON has only the
// weight, the saving and the loop's ordinal.
typedef struct {
    Rule rule;
    const FindingKind *kind;
    bool is_improvement;
    bool is_demanded; // the user named its method, so it must have C2 code whatever that costs
    bool is_untimed;  // the old program that was timed has it too, and only a baseline has not
    bool may_be_contention; // it is in concurrent code of the JDK's that is called as before
    bool was_unsteady;      // it came and went while the old side was recorded
    bool is_named_by_jar;   // its array has a name only since a library's sources are at hand
    Weight weight;
    double saving; // an improvement has no weight, but this share of the old work; 0 if unknown
    Terms terms;
    Causes causes;
    const char *usual_fix; // the rule's, for when no cause has one; or NULL
} Observation;

// The steps of the verdict, in the order in which it takes them.
// X(enumerator, name in JSON)
#define VERDICT_STEPS(X)                                                                           \
    X(STEP_RULE, "rule")                                                                           \
    X(STEP_IMPROVEMENT, "improvement")                                                             \
    X(STEP_EXPECTATION, "expectation")                                                             \
    X(STEP_TENTATIVE, "tentative")                                                                 \
    X(STEP_WEIGHT, "weight")                                                                       \
    X(STEP_COMPILE_ORDER, "compile-order")                                                         \
    X(STEP_THREADS, "threads")                                                                     \
    X(STEP_UNSTEADY, "unsteady")                                                                   \
    X(STEP_ALLOWANCE, "allowance")                                                                 \
    X(STEP_RECORDED, "recorded")                                                                   \
    X(STEP_TIMING, "timing")                                                                       \
    X(STEP_NOT_REPEATED, "not-repeated")                                                           \
    X(STEP_OWN_SETTINGS, "own-settings")

// A report from before there were steps does not say which it was.
typedef enum { STEP_UNKNOWN, VERDICT_STEPS(AS_ENUMERATOR) STEP_COUNT } VerdictStep;

typedef enum { LINE_SAME = ' ', LINE_REMOVED = '-', LINE_ADDED = '+', LINE_TITLE = '@' } LineKind;

typedef struct {
    LineKind kind;
    int number;  // of a source line, or 0
    bool marked; // the line that the finding is about
    const char *text;
    float heat; // a source line's share of a sampled run, in percent
} DiffLine;

typedef VEC(DiffLine) DiffLines;

enum { NO_CAUSE = -1 };

typedef struct {
    // From the rule.
    Observation observed;
    const char *subject; // what it is about, in a form that survives edits elsewhere
    const char *file;
    const char *path; // the file as seen from the repository's root, or NULL if it is not there
    int line;
    const char *owner; // the method whose source that line is, or NULL
    double heat;       // the percentage of a profiler's samples that fell in its code, or 0
    int caused_by;     // an earlier finding of the same method, or NO_CAUSE

    // From the verdict.
    Rule rule; // the one that observed it, or RULE_UNSTABLE
    Severity severity;
    VerdictStep decided_by;
    const char *proviso;  // what the verdict adds to the message, or NULL
    const char *accepted; // why, if that is its severity

    // For the reader.
    const char *message;
    Strings causes;
    bool states_cost; // the message or a cause gives the estimate
    const char *fix;  // or NULL
    DiffLines source;
    CodeView view;  // the code that shows it
    DiffLines code; // the view's title, and then the view in brief as a plain diff
} Finding;
