// Reports as Markdown, for a pull request's comment or a job's summary.
#pragma once

#include "difftool/report/explain.h"
#include "difftool/report/markdown_sheet.h"

void markdown_report(Page *page, const Report *report, const char *footer);
bool markdown_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                          Error *error);
// A case's findings of one severity, each with its source, reasons and machine code.
void markdown_findings(Sheet *sheet, const CaseReport *entry, Severity severity);
