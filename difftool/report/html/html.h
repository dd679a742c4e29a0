// A report as one HTML file that needs no network. The file holds the report as JSON, and the
// scripts in web/ show it; web/types.d.ts describes that JSON.
#pragma once

#include "difftool/report/result.h"

void html_report(Page *page, const Report *report, const char *footer);
bool html_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                      Error *error);
void html_bisection(Page *page, const Bisection *result, const BisectionContext *context);
void html_matrix(Page *page, const Matrix *matrix);
