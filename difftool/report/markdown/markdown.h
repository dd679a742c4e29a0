// Results as Markdown, for a pull request's comment or a job's summary.
#pragma once

#include "difftool/report/markdown/comment.h"
#include "difftool/report/result.h"

void markdown_report(Page *page, const Report *report, const char *footer);
bool markdown_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                          Error *error);
void markdown_bisection(Page *page, const Bisection *result, const BisectionContext *context);
void markdown_matrix(Page *page, const Matrix *matrix);

// A case's findings of one severity, each with its source, reasons and machine code.
void markdown_findings(Sheet *sheet, const CaseReport *entry, Severity severity);
