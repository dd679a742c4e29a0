// Results as text for a terminal. A comparison reads from the top down, and a reader may stop
// anywhere: the verdict, what got worse and where, why, how to fix it, and then the machine code.
//
// Markdown and HTML quote some of this text, so its parts are declared here too.
#pragma once

#include "difftool/report/findings.h"
#include "difftool/report/result.h"
#include "difftool/report/text/code.h"

void text_report(Page *page, const Report *report, const char *footer);
// A page for each chosen method; for a whole application, a ranked overview instead.
bool text_explanation(Page *page, const Explanation *explanation, Error *error);
void text_bisection(Page *page, const BisectionReport *search);
void text_matrix(Page *page, const Matrix *matrix);
void text_jdks(Page *page, const JdkList *list);

// The findings of one severity.
void text_findings(Page *page, const DistinctFindings *heads, Severity severity);
// The machine code that shows a finding, if it is a regression.
void text_evidence(Page *page, const DistinctFinding *head, Legend *legend);
// What a search found and what it took, without the findings of each step.
void text_bisection_summary(Page *page, const BisectionReport *search);
// The chosen methods that have no code, and the remarks on the run, a line each.
void text_gaps(Page *page, const Snapshot *snapshot);
// The source with the remarks in the margin, and with `assembly` the instructions under each line.
void text_source(Page *page, Arena *arena, const Sources *sources, const Method *method,
                 const Remarks *remarks, bool assembly);
