// Machine code on a terminal: side by side if the page is wide enough, and otherwise unified.
#pragma once

#include "difftool/report/page.h"
#include "difftool/view/code_fold.h"

// The marks that the gutters have used, so that one legend can explain those and no others.
typedef struct {
    bool used[128]; // by character
} Legend;

void text_code(Page *page, const CodeView *view, Folding folding, Legend *legend);
// The plain diff that stands in for a view in a report from an earlier release.
void text_plain_code(Page *page, const DiffLines *lines);
void text_legend(Page *page, const Legend *legend);
// A percentage of a sampled run in a column of its own, which stays blank for next to nothing.
void text_share(Page *page, double share);
Style text_line_style(LineKind kind);
