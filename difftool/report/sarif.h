// The report as SARIF 2.1.0, for code scanning.
#pragma once

#include "difftool/report/page.h"

void sarif_report(Page *page, const Report *report, const char *footer);
