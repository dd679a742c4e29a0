// The report as workflow commands, which GitHub Actions shows as annotations on the source.
#pragma once

#include "difftool/report/page.h"

void github_report(Page *page, const Report *report, const char *footer);
