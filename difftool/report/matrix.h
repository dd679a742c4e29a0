// The matrix as a table and as JSON.
#pragma once

#include "difftool/gate/matrix.h"
#include "difftool/report/page.h"

void matrix_text(Page *page, const Matrix *matrix);
void matrix_json(Page *page, const Matrix *matrix);
