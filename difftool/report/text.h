// The report as text: the verdict, what got worse and where, why, how to mend it, then the code.
#pragma once

#include "difftool/report/page.h"

// `footer`, if not NULL, says how to accept a regression, and is shown when there is one.
void text_report(Page *page, const Report *report, const char *footer);
// A case's findings of one severity, each under the finding that caused it.
void text_findings(Page *page, const CaseReport *entry, Severity severity);
