// The matrix as text, Markdown, HTML and JSON.
#pragma once

#include "difftool/gate/matrix.h"
#include "difftool/report/page.h"

void matrix_text(Page *page, const Matrix *matrix);
void matrix_markdown(Page *page, const Matrix *matrix);
void matrix_html(Page *page, const Matrix *matrix);
void matrix_json(Page *page, const Matrix *matrix);
