// The results that are one table: the matrix, and the list of JDKs.
#include "difftool/report/text/text.h"

void text_matrix(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    Strings cells = matrix_headings(arena, matrix);
    vec_each (row, matrix->rows) {
        Strings row_cells = matrix_row_cells(arena, matrix, row);
        strings_append(arena, &cells, &row_cells);
    }
    page_table(page, &cells, matrix->jdks.count + 1);
    page_end_line(page);
    Strings legend = matrix_legend(arena, matrix);
    vec_each (line, legend) page_line(page, STYLE_FAINT, "%s", *line);
    Strings losses = matrix_losses(arena, matrix);
    if (losses.count) page_end_line(page);
    vec_each (loss, losses) page_line(page, STYLE_RED, "! %s", *loss);
}

void text_jdks(Page *page, const JdkList *list) {
    Arena *arena = page->text.arena;
    Strings cells = strings_split(arena, "version,folder,found by", ",");
    vec_each (jdk, list->jdks) {
        const char *usual = same(jdk->home, list->default_home) ? ", the default" : "";
        const char *lack = jdk->javac ? "" : ", has no javac";
        vec_push(arena, cells, version_name(arena, &jdk->version));
        vec_push(arena, cells, jdk->home);
        vec_push(arena, cells, arena_format(arena, "%s%s%s", jdk->found_by, usual, lack));
    }
    page_table(page, &cells, 3);
}
