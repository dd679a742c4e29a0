// The model is plain data that every later stage reads: what to run (case.h), what a run left
// behind (snapshot.h), and here the result of comparing two runs, which every format renders.
//
// A report has cases, a case has methods, and a method has findings. None of them points into the
// code, so a report can outlive the snapshots and pass through JSON.
#pragma once

#include "difftool/model/caveat.h"
#include "difftool/model/finding.h"

typedef enum {
    STATUS_IDENTICAL,
    STATUS_CHANGED,
    STATUS_ADDED,
    STATUS_REMOVED,
    STATUS_COUNT
} Status;

// What became of a call. X(enumerator, name in JSON)
#define CALL_FATES(X)                                                                              \
    X(FATE_UNKNOWN, NULL)                                                                          \
    X(FATE_INLINED, "inlined")                                                                     \
    X(FATE_INTRINSIC, "intrinsic")                                                                 \
    X(FATE_CALLED, "called")                                                                       \
    X(FATE_UNREACHED, "unreached")

typedef enum { CALL_FATES(AS_ENUMERATOR) FATE_COUNT } CallFate;

// A call in the diff of two inline trees. One whose fate changed has two lines, the old one first.
typedef struct {
    DiffLine line;      // "  mix() inlined (12 bytes)", indented by two blanks for each caller
    const char *callee; // "mix()". The reports of earlier releases have neither it nor a fate
    CallFate fate;
    bool replaces; // the line before it
} CallLine;

typedef VEC(CallLine) CallLines;

typedef struct {
    const char *name; // with its signature
    Status status;
    const char *old_fingerprint, *new_fingerprint; // NULL without code
    bool judged;                                   // it was compared, or held to an expectation
    bool is_judged_in_caller;                      // it is gone, and inlined into a chosen method
    int blocks, changed_blocks;
    double heat; // as a finding's
    VEC(Finding) findings;
    Strings notes;

    // When asked for, and only for a method that changed, is new or has a finding.
    CodeViews bodies;
    CallLines inlining;
    DiffLines code; // the bodies as a plain diff

    const char *overload; // "(int[])", once report_name_overloads() has found a namesake; or NULL
} MethodReport;

// One case on one JDK, or one pair of inputs.
typedef struct {
    const char *name;          // or NULL
    const char *old, *new;     // what was compared; either may be NULL
    const char *jdk, *profile; // the new side's, or NULL
    bool skipped;
    bool is_reused; // the new side was not run, since a capture with the same inputs was at hand
    bool is_same_program;  // both sides are known to be the same classes, JDK and flags
    bool is_threaded;      // on either side, several threads ran the hot code
    bool canary_triggered; // it is a canary, and triggered its rule
    Timing timing;
    double estimate; // of new work over old; 0 if there is none
    VEC(MethodReport) methods;
    Strings notes;
    Ints allowances_used; // their lines in jitgate.yml
    Strings errors;       // why part of it could not be checked
} CaseReport;

typedef struct {
    int index, count; // from 1; a count of 0 means that the run was not sharded
    const char *plan; // a digest of all the shards' cases
} Shard;

typedef struct {
    VEC(CaseReport) cases;
    Strings notes, errors;
    Shard shard;
    Caveats caveats;
} Report;

// The values are the exit codes.
typedef enum { VERDICT_PASS, VERDICT_REGRESSION, VERDICT_UNKNOWN } Verdict;

typedef struct {
    int findings[SEVERITY_COUNT];
    int statuses[STATUS_COUNT];
    int judged, canaries, errors, skipped, reused;
} Totals;

Totals report_totals(const Report *report);
// A run in which nothing was judged is never a pass.
Verdict report_verdict(const Report *report);
// Whether it is a pass with caveats, which must not look like a clean one.
bool report_is_qualified(const Report *report);
const char *verdict_name(Verdict verdict);
// NULL for STEP_UNKNOWN.
const char *verdict_step_name(VerdictStep step);
const char *status_name(Status status);
const char *call_fate_name(CallFate fate);
// Gives the methods that share a name the parameters that tell them apart.
void report_name_overloads(Arena *arena, Report *report);
PRINTF_LIKE(3) void case_add_note(Arena *arena, CaseReport *report, const char *format, ...);
int case_count_findings(const CaseReport *report, Severity severity);
// Whether `slower` is among its regressions.
bool case_fails_by_timing(const CaseReport *report);
const MethodReport *case_find_method(const CaseReport *report, const char *name);
// Those that it caused lose their link.
void method_drop_finding(MethodReport *method, Finding *finding);
// Whether a method in another report has the same loss. `method` may be NULL.
bool method_has_loss(const MethodReport *method, const Finding *loss);
// Whether some rule found something of a severity in the same method in both reports.
bool case_shares_finding(const CaseReport *a, const CaseReport *b, Severity severity);
// What a baseline knows a finding by: "lost-inlining K::mix".
const char *finding_key(Arena *arena, const Finding *finding);
// Copies that own all of their text.
MethodReport method_report_copy(Arena *arena, const MethodReport *method);
CaseReport case_report_copy(Arena *arena, const CaseReport *report);
