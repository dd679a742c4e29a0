// The matrix as a Markdown table. When room is short, the rows that got worse are kept.
#include "difftool/report/markdown/markdown.h"

enum { PRIORITY_ERROR = 1, PRIORITY_WORSE_ROW, PRIORITY_LOSS, PRIORITY_OTHER_ROW };

void markdown_matrix(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    Comment comment = {arena};
    bool is_whole = matrix->rows.count && !matrix->errors.count;
    const char *doubt = is_whole ? "" : ": ❓ not everything could be run";
    comment_paragraph(&comment, "### jitgate matrix%s", doubt);
    vec_each (error, matrix->errors) {
        Strings lines = strings_split(arena, *error, "\n");
        const char *block = markdown_block(arena, "text", &lines);
        comment_add(&comment, (CommentBlock){PRIORITY_ERROR, "error", block});
    }

    Strings headings = matrix_headings(arena, matrix);
    vec_each (heading, headings) *heading = markdown_code(arena, *heading);
    const char *head = markdown_table_head(arena, &headings);
    vec_each (row, matrix->rows) {
        int priority = PRIORITY_OTHER_ROW;
        for (int i = 0; i < matrix->jdks.count; i++) {
            if (row->cells[i].lost.count) priority = PRIORITY_WORSE_ROW;
        }
        Strings cells = matrix_row_cells(arena, matrix, row);
        vec_each (cell, cells) *cell = markdown_code(arena, *cell);
        comment_add(&comment,
                    (CommentBlock){priority, "table row", markdown_row(arena, &cells), head});
    }
    Strings legend = matrix_legend(arena, matrix);
    vec_each (line, legend) comment_paragraph(&comment, "%s", markdown_prose(arena, *line));

    Strings losses = matrix_losses(arena, matrix);
    vec_each (loss, losses) {
        const char *text = arena_format(arena, "- ❌ %s\n", markdown_prose(arena, *loss));
        comment_add(&comment,
                    (CommentBlock){PRIORITY_LOSS, "regression", text, markdown_list_head});
    }
    comment_write(&comment, &page->text);
}
