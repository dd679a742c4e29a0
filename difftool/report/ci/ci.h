// A comparison in the formats that CI servers read. None of them has a verdict of "could not tell",
// and all take a report with nothing in it for a pass, so what was not checked becomes an error.
#pragma once

#include "difftool/report/page.h"

// Workflow commands, which GitHub Actions shows as annotations on the source.
void github_report(Page *page, const Report *report, const char *footer);
// GitLab's code quality report.
void gitlab_report(Page *page, const Report *report, const char *footer);
// JUnit XML, for Jenkins and GitLab: a suite for each case, a test for each method.
void junit_report(Page *page, const Report *report, const char *footer);
// SARIF 2.1.0, for code scanning.
void sarif_report(Page *page, const Report *report, const char *footer);
