// Results as text: the verdict, what got worse and where, why, how to fix it, then the code.
#pragma once

#include "difftool/report/result.h"

void text_report(Page *page, const Report *report, const char *footer);
bool text_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                      Error *error);
void text_bisection(Page *page, const Bisection *result, const BisectionContext *context);
void text_matrix(Page *page, const Matrix *matrix);
void text_jdks(Page *page, const JdkList *list);

// A case's findings of one severity, each under the finding that caused it.
void text_findings(Page *page, const CaseReport *entry, Severity severity);
// What a search found and what it took, without the findings of each step.
void text_bisection_summary(Page *page, const Bisection *result, const BisectionContext *context);
// The chosen methods that have no code, and the remarks on the run, a line each.
void text_gaps(Page *page, const Snapshot *snapshot);
// The source with the remarks in the margin, and with `assembly` the instructions under each line.
void text_source(Page *page, Arena *arena, const Snapshot *snapshot, const Method *method,
                 const Remarks *remarks, bool assembly);
