// The report as JUnit XML, for Jenkins and GitLab: a suite for each case, a test for each method.
#pragma once

#include "difftool/report/page.h"

void junit_report(Page *page, const Report *report, const char *footer);
