// The matrix as the cells of a table, which text, Markdown and HTML share.
#pragma once

#include "difftool/gate/matrix.h"

// What the cells mean, and then any notes.
Strings matrix_legend(Arena *arena, const Matrix *matrix);
// "method", and then each JDK.
Strings matrix_headings(Arena *arena, const Matrix *matrix);
// The method, and then a cell for each JDK, such as "! scalar b1".
Strings matrix_row_cells(Arena *arena, const Matrix *matrix, const MatrixRow *row);
// "K::add, JDK 17.0.1: lost-vectorization", for each JDK on which a method got worse.
Strings matrix_losses(Arena *arena, const Matrix *matrix);
