// The result of a search, as text, Markdown, HTML and JSON.
#pragma once

#include "difftool/bisect/bisect.h"
#include "difftool/report/page.h"

typedef struct {
    bool of_commits;
    bool for_fix;         // the fixes are what was asked for
    const char *workload; // as it is written on a command line
    const char *jdk;      // a commit search's, as options
} BisectionContext;

void bisection_text(Page *page, const Bisection *result, const BisectionContext *context);
void bisection_markdown(Page *page, const Bisection *result, const BisectionContext *context);
void bisection_html(Page *page, const Bisection *result, const BisectionContext *context);
void bisection_json(Page *page, const Bisection *result, const BisectionContext *context);
