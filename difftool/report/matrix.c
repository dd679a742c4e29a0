#include "difftool/report/matrix.h"

#include "difftool/report/wording.h"
#include "normalizer/names.h"

static const char *cell_text(Arena *arena, const Cell *cell) {
    Text text = text_new(arena);
    if (cell->lost.count) text_add(&text, "!");
    if (cell->gained.count) text_add(&text, "+");
    if (text.length) text_add(&text, " ");
    if (!cell->has_code) return arena_format(arena, "%s%s", text.data, cell->state);

    text_add(&text, cell->vector_bits ? arena_format(arena, "v%d", cell->vector_bits) : "scalar");
    if (cell->checks) text_format(&text, " b%d", cell->checks);
    if (cell->calls) text_format(&text, " c%d", cell->calls);
    if (cell->allocations) text_format(&text, " a%d", cell->allocations);
    if (cell->locks) text_format(&text, " l%d", cell->locks);
    if (cell->timing.result == TIMING_UNCLEAR) text_add(&text, " ?x");
    if (timing_is_clear(&cell->timing)) text_format(&text, " %.2fx", cell->timing.ratio);
    return text.data;
}

Strings matrix_legend(Arena *arena, const Matrix *matrix) {
    Strings lines = {0};
    vec_push(arena, lines,
             "v vector bits, b bounds checks in loops, c calls, a allocations, l locks; ! worse "
             "and + better than on the JDK before");
    if (matrix->is_measured)
        vec_push(arena, lines,
                 "1.25x the whole case's time over that on the JDK before; ?x unclear");
    strings_append(arena, &lines, &matrix->notes);
    return lines;
}

static const char *row_title(Arena *arena, const Matrix *matrix, const MatrixRow *row) {
    size_t length = strcspn(row->method, "(");
    bool is_overloaded = false;
    vec_each (other, matrix->rows)
        is_overloaded |=
            !strncmp(other->method, row->method, length + 1) && !same(other->method, row->method);
    const char *name = is_overloaded ? name_in_java(arena, row->method)
                                     : arena_slice(arena, row->method, row->method + length);
    return arena_format(arena, "%s%s", if_any(arena, "", row->case_name, " "), name);
}

Strings matrix_headings(Arena *arena, const Matrix *matrix) {
    Strings cells = {0};
    vec_push(arena, cells, "method");
    strings_append(arena, &cells, &matrix->jdks);
    return cells;
}

Strings matrix_row_cells(Arena *arena, const Matrix *matrix, const MatrixRow *row) {
    Strings cells = {0};
    vec_push(arena, cells, row_title(arena, matrix, row));
    for (int i = 0; i < matrix->jdks.count; i++)
        vec_push(arena, cells, cell_text(arena, &row->cells[i]));
    return cells;
}

Strings matrix_losses(Arena *arena, const Matrix *matrix) {
    Strings losses = {0};
    vec_each (row, matrix->rows) {
        for (int i = 0; i < matrix->jdks.count; i++) {
            if (!row->cells[i].lost.count) continue;
            vec_push(
                arena, losses,
                arena_format(arena, "%s, JDK %s: %s%s", row_title(arena, matrix, row),
                             matrix->jdks.items[i],
                             if_any(arena, "", timing_figure(arena, &row->cells[i].timing), ": "),
                             strings_join(arena, &row->cells[i].lost, ", ")));
        }
    }
    return losses;
}
