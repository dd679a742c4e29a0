// The results that are one table: the matrix, and the list of JDKs.
#include "difftool/report/text/text.h"

void text_matrix(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    Strings cells = matrix_row_cells(arena, matrix, NULL), losses = {0};
    vec_each (row, matrix->rows) {
        Strings its_cells = matrix_row_cells(arena, matrix, row),
                its_losses = matrix_row_losses(arena, matrix, row);
        strings_append(arena, &cells, &its_cells);
        strings_append(arena, &losses, &its_losses);
    }
    page_table(page, &cells, matrix->jdks.count + 1);
    page_end_line(page);
    page_line(page, STYLE_FAINT, MATRIX_LEGEND);
    if (losses.count) page_end_line(page);
    vec_each (loss, losses) page_line(page, STYLE_RED, "! %s", *loss);
}

void text_jdks(Page *page, const JdkList *list) {
    Arena *arena = page->text.arena;
    Strings cells = strings_split(arena, "version,folder,found by", ",");
    vec_each (jdk, list->jdks) {
        vec_push(arena, cells, version_name(arena, &jdk->version));
        vec_push(arena, cells, jdk->home);
        vec_push(arena, cells,
                 arena_format(arena, "%s%s%s", jdk->found_by,
                              same(jdk->home, list->default_home) ? ", the default" : "",
                              jdk->javac ? "" : ", has no javac"));
    }
    page_table(page, &cells, 3);
}
