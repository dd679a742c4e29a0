// A method's findings as text, and the machine code that shows them.
#pragma once

#include "difftool/report/text/code.h"

// Those of one severity, each under the finding that caused it.
void text_method_findings(Page *page, const CaseReport *entry, const MethodReport *method,
                          Severity severity);
// The code of its regressions.
void text_method_evidence(Page *page, const MethodReport *method, Legend *legend);
