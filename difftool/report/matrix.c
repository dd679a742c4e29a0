#include "difftool/report/matrix.h"

static const char *cell_text(Arena *arena, const Cell *cell) {
    Text text = text_new(arena);
    text_format(&text, "%s%s%s", cell->lost.count ? "!" : "", cell->gained.count ? "+" : "",
                cell->lost.count || cell->gained.count ? " " : "");
    if (!cell->has_code) return arena_format(arena, "%s%s", text.data, cell->absence);
    text_add(&text, cell->vector_bits ? arena_format(arena, "v%d", cell->vector_bits) : "scalar");
    const int counts[] = {cell->checks, cell->calls, cell->allocations, cell->locks};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        if (counts[i]) text_format(&text, " %c%d", "bcal"[i], counts[i]);
    }
    return text.data;
}

static const char *row_title(Arena *arena, const MatrixRow *row) {
    return arena_format(arena, "%s%s%.*s", row->case_name ? row->case_name : "",
                        row->case_name ? " " : "", (int)strcspn(row->method, "("), row->method);
}

Strings matrix_row_cells(Arena *arena, const Matrix *matrix, const MatrixRow *row) {
    Strings cells = {0};
    vec_push(arena, cells, row ? row_title(arena, row) : "method");
    for (int i = 0; i < matrix->jdks.count; i++)
        vec_push(arena, cells, row ? cell_text(arena, &row->cells[i]) : matrix->jdks.items[i]);
    return cells;
}

Strings matrix_row_losses(Arena *arena, const Matrix *matrix, const MatrixRow *row) {
    Strings losses = {0};
    for (int i = 0; i < matrix->jdks.count; i++) {
        if (row->cells[i].lost.count)
            vec_push(arena, losses,
                     arena_format(arena, "%s, JDK %s: %s", row_title(arena, row),
                                  matrix->jdks.items[i],
                                  strings_join(arena, &row->cells[i].lost, ", ")));
    }
    return losses;
}
