// The rules look for what one side of a match has lost against the other.
//
// Each is run from old to new, and again from new to old, where what it finds is an improvement.
// It states what it saw: a kind, a site, amounts, and causes. It chooses no severity, and writes no
// sentence. Findings are then linked to the findings and the changes of set-up that caused them.
//
// A rule is a row in model/rule.h and a file here, written against detector.h.
#pragma once

#include "difftool/match/match.h"
#include "difftool/model/case.h"
#include "difftool/model/report.h"
#include "difftool/weigh/weigh.h"

// Where in the code a finding is. Any part but `method` may be NULL.
typedef struct {
    const char *method; // the one whose source has the finding's line
    const MatchedLoop *loops[SIDES];
    // These are on the worse side, which for an improvement is the old one.
    const Site *site;
    const Cost *cost;
    bool is_check; // the site is that of a bounds check
    bool hinders_loop;
} Anchor;

// The rules' work on one method. Set the first four fields.
typedef struct {
    Arena *arena;
    const Side *sides;
    MethodReport *report;
    const Weighing *weighing; // or NULL
    VEC(Anchor) anchors;      // parallel to the report's findings
    Map reported;
    Map estimates;      // by Method, once a loss needs one
    double muted_ratio; // the ratio of a heavy loss that a rule which is off saw, or 0
} Inspection;

// Runs the rules that the policy has switched on.
void rules_compare(Inspection *inspection, const Policy *policy);
// Reports the kinds of work that grew in the method. Follows rules_compare(), if that is called.
void rules_explain_gains(Inspection *inspection, const Policy *policy);
// Holds the new side alone to the policy's expectations.
void rules_expect(Inspection *inspection, const Policy *policy);
