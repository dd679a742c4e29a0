#include "difftool/report/markdown/markdown.h"

static Strings as_code(Arena *arena, Strings cells) {
    vec_each (cell, cells) *cell = markdown_code(arena, *cell);
    return cells;
}

void markdown_matrix(Page *page, const Matrix *matrix) {
    enum { RANK_ERROR = 1, RANK_WORSE, RANK_LOSS, RANK_STEADY };
    Arena *arena = page->text.arena;
    Sheet sheet = {arena};
    Strings titles = as_code(arena, matrix_row_cells(arena, matrix, NULL)), losses = {0};
    const char *head = markdown_table_head(arena, &titles), *list = "";
    bool is_whole = matrix->rows.count && !matrix->errors.count;
    sheet_say(&sheet, "### jitgate matrix%s", is_whole ? "" : ": ❓ not everything could be run");
    vec_each (error, matrix->errors) {
        Strings lines = strings_split(arena, *error, "\n");
        sheet_add(&sheet,
                  (Piece){RANK_ERROR, NULL, "error", markdown_block(arena, "text", &lines)});
    }
    vec_each (row, matrix->rows) {
        Strings cells = as_code(arena, matrix_row_cells(arena, matrix, row)),
                its_losses = matrix_row_losses(arena, matrix, row);
        sheet_add(&sheet, (Piece){its_losses.count ? RANK_WORSE : RANK_STEADY, head, "table row",
                                  markdown_row(arena, &cells)});
        strings_append(arena, &losses, &its_losses);
    }
    sheet_say(&sheet, MATRIX_LEGEND);
    vec_each (loss, losses)
        sheet_add(&sheet, (Piece){RANK_LOSS, list, "regression",
                                  arena_format(arena, "- ❌ %s\n", markdown_prose(arena, *loss))});
    sheet_finish(&sheet, &page->text);
}
