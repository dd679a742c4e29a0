// Results as one HTML file that needs no network. No markup is made here: the file holds the result
// as JSON, and the scripts in web/ show it; web/types.d.ts describes that JSON. The file holds the
// text report too, for viewers that run no scripts.
#pragma once

#include "difftool/report/result.h"

void html_report(Page *page, const Report *report, const char *footer);
bool html_explanation(Page *page, const Explanation *explanation, Error *error);
void html_bisection(Page *page, const BisectionReport *search);
void html_matrix(Page *page, const Matrix *matrix);
