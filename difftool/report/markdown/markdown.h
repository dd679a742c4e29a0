// Results as Markdown, for a pull request's comment or a job's summary. A renderer adds everything
// to a Comment with a priority, and the comment keeps what fits.
#pragma once

#include "difftool/report/markdown/comment.h"
#include "difftool/report/result.h"

void markdown_report(Page *page, const Report *report, const char *footer);
bool markdown_explanation(Page *page, const Explanation *explanation, Error *error);
void markdown_bisection(Page *page, const BisectionReport *search);
void markdown_matrix(Page *page, const Matrix *matrix);

// A case's findings of one severity, each with its source, reasons and machine code.
void markdown_findings(Comment *comment, const CaseReport *entry, Severity severity);
