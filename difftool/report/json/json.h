// Results as JSON, and a comparison back again for `merge`. docs/formats.md specifies it.
//
// A shard's report holds all that any format shows, so that `merge` can write what `check` could.
// Scripts depend on the keys, and the reports of earlier releases must still be read.
#pragma once

#include "difftool/report/folding.h"
#include "difftool/report/json/values.h"
#include "difftool/report/result.h"

void json_report(Page *page, const Report *report, const char *footer);
bool json_explanation(Page *page, const Explanation *explanation, Error *error);
void json_bisection(Page *page, const BisectionReport *search);
void json_matrix(Page *page, const Matrix *matrix);
void json_jdks(Page *page, const JdkList *list);

// `path` is "-" for standard input.
bool json_read_report(Arena *arena, const char *path, Report *report, Error *error);

// A borrowed reference to a finding in the object of its method.
json_t *json_finding_in(const json_t *method, const Occurrence *occurrence);

// These return new references.
// A method's code views and inline tree, before they are packed; NULL if it has none.
json_t *json_detail(const MethodReport *method, Syntax syntax);
// null if the case was not timed.
json_t *json_timing(const Timing *timing);
json_t *json_finding(const Finding *finding);
