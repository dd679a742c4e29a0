// The result of a comparison, which every report format renders. It is plain text and numbers,
// with no pointers into the code, so it can outlive the snapshots and pass through JSON.
#pragma once

#include "difftool/model/code_view.h"
#include "difftool/model/rule.h"

typedef enum { LINE_SAME = ' ', LINE_REMOVED = '-', LINE_ADDED = '+', LINE_TITLE = '@' } LineKind;

typedef struct {
    LineKind kind;
    int number;  // of a source line, or 0
    bool marked; // the line that the finding is about
    const char *text;
} DiffLine;

typedef VEC(DiffLine) DiffLines;

enum { NO_CAUSE = -1 };

typedef struct {
    Rule rule;
    Severity severity;
    const char *subject; // what it is about, in a form that survives edits elsewhere
    const char *message;
    const char *file;
    const char
        *path; // the file as seen from the repository's root, or NULL if it is not found there
    int line;
    double heat; // the percentage of a profiler's samples that fell in its code, or 0
    Strings causes;
    int caused_by;        // an earlier finding of the same method, or NO_CAUSE
    const char *fix;      // or NULL
    const char *accepted; // why, if that is its severity
    DiffLines source;
    CodeView view;         // the code that shows it
    DiffLines code;        // the view's title, and then the view in brief as a plain diff
    bool depends_on_order; // of compilation; only the comparison knows this
} Finding;

typedef enum {
    STATUS_IDENTICAL,
    STATUS_CHANGED,
    STATUS_ADDED,
    STATUS_REMOVED,
    STATUS_COUNT
} Status;

typedef struct {
    const char *name; // with its signature
    Status status;
    const char *old_fingerprint, *new_fingerprint; // NULL without code
    bool judged;                                   // it was compared, or held to an expectation
    int blocks, changed_blocks;
    double heat; // as a finding's
    VEC(Finding) findings;
    Strings notes;

    // When asked for, and only for a method that changed, is new or has a finding.
    CodeViews bodies;
    DiffLines inlining; // the inline tree, indented by depth
    DiffLines code;     // the bodies as a plain diff
} MethodReport;

// One case on one JDK, or one pair of inputs.
typedef struct {
    const char *name;          // or NULL
    const char *old, *new;     // what was compared; either may be NULL
    const char *jdk, *profile; // the new side's, or NULL
    bool skipped;
    bool canary_triggered; // it is a canary, and triggered its rule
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
} Report;

// The values are the exit codes.
typedef enum { VERDICT_PASS, VERDICT_REGRESSION, VERDICT_UNKNOWN } Verdict;

typedef struct {
    int findings[SEVERITY_COUNT];
    int statuses[STATUS_COUNT];
    int judged, canaries, errors, skipped;
} Totals;

Totals report_totals(const Report *report);
// A run in which nothing was judged is never a pass.
Verdict report_verdict(const Report *report);
const char *verdict_name(Verdict verdict);
const char *status_name(Status status);
int case_count_findings(const CaseReport *report, Severity severity);
const MethodReport *case_find_method(const CaseReport *report, const char *name);
// The same finding in another report of the same code, or NULL.
const Finding *case_find_finding(const CaseReport *report, const char *method,
                                 const Finding *finding);
// Whether some rule found something of a severity in the same method in both reports.
bool case_shares_finding(const CaseReport *a, const CaseReport *b, Severity severity);
// "lost-inlining K::mix"
const char *finding_key(Arena *arena, const Finding *finding);
// Copies that own all of their text.
MethodReport method_report_copy(Arena *arena, const MethodReport *method);
CaseReport case_report_copy(Arena *arena, const CaseReport *report);
