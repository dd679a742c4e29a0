// One edit gives the same finding in every method that inlines it, in every case and on every JDK,
// and often several findings on one line. A reviewer wants to read it once. So findings are folded
// twice, and then ranked:
//
//   sites      those of one rule, line and subject are one, and the gravest stands for them
//   followers  one goes under its cause, or else under the gravest on its line. A warning or an
//              improvement also goes under the gravest in its loop
//   rank       by severity, and then by cost: measured, sampled, estimated, or guessed by rule
//
// Only what JSON keeps of a finding is used, so a merged report folds as a whole run does.
#pragma once

#include "difftool/model/report.h"

typedef struct {
    const CaseReport *entry;
    const MethodReport *method;
    const Finding *finding;
} Occurrence;

typedef struct DistinctFinding DistinctFinding;
typedef VEC(DistinctFinding *) DistinctFindings;

struct DistinctFinding {
    // The one that is shown, with the weight and the reasons that its case has for any of them.
    Finding finding;
    VEC(Occurrence) occurrences; // that one first
    DistinctFinding *head;       // which it goes under, or NULL
    DistinctFindings followers;  // of a head, in their rank. None is graver than it
    bool is_effect;              // it goes under its cause
    bool is_brief;               // a head that costs too little to get more than a line
    int number;                  // from 1: the heads in their rank, each before its followers
};

// The heads, in their rank.
DistinctFindings distinct_findings(Arena *arena, const Report *report);
DistinctFindings distinct_findings_of_case(Arena *arena, const CaseReport *entry);
int distinct_count(const DistinctFindings *heads, Severity severity);
// The estimated work that it adds, as a share of the old: negative for an improvement, and 0 if it
// is not known.
double distinct_work(const DistinctFinding *distinct);
bool distinct_is_weighed(const DistinctFinding *distinct);
// A head, and then its followers.
DistinctFindings distinct_members(Arena *arena, DistinctFinding *head);

// The file in the repository, or else as the finding knows it.
const char *finding_path(const Finding *finding);
