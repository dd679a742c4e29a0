#include "difftool/report/matrix.h"

#include "difftool/report/html.h"
#include "difftool/report/markdown_sheet.h"

#define LEGEND                                                                                     \
    "v vector bits, b bounds checks in loops, c calls, a allocations, l locks; ! worse and + "     \
    "better than on the JDK before"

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

static Strings row_cells(Arena *arena, const Matrix *matrix, const MatrixRow *row) {
    Strings cells = {0};
    vec_push(arena, cells, row ? row_title(arena, row) : "method");
    for (int i = 0; i < matrix->jdks.count; i++)
        vec_push(arena, cells, row ? cell_text(arena, &row->cells[i]) : matrix->jdks.items[i]);
    return cells;
}

static Strings row_losses(Arena *arena, const Matrix *matrix, const MatrixRow *row) {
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

void matrix_text(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    Strings cells = row_cells(arena, matrix, NULL), losses = {0};
    vec_each (row, matrix->rows) {
        Strings its_cells = row_cells(arena, matrix, row),
                its_losses = row_losses(arena, matrix, row);
        strings_append(arena, &cells, &its_cells);
        strings_append(arena, &losses, &its_losses);
    }
    page_table(page, &cells, matrix->jdks.count + 1);
    page_end_line(page);
    page_line(page, STYLE_FAINT, LEGEND);
    if (losses.count) page_end_line(page);
    vec_each (loss, losses) page_line(page, STYLE_RED, "! %s", *loss);
}

static Strings as_code(Arena *arena, Strings cells) {
    vec_each (cell, cells) *cell = markdown_code(arena, *cell);
    return cells;
}

void matrix_markdown(Page *page, const Matrix *matrix) {
    enum { RANK_ERROR = 1, RANK_WORSE, RANK_LOSS, RANK_STEADY };
    Arena *arena = page->text.arena;
    Sheet sheet = {arena};
    Strings titles = as_code(arena, row_cells(arena, matrix, NULL)), losses = {0};
    const char *head = markdown_table_head(arena, &titles), *list = "";
    bool is_whole = matrix->rows.count && !matrix->errors.count;
    sheet_say(&sheet, "### jitgate matrix%s", is_whole ? "" : ": ❓ not everything could be run");
    vec_each (error, matrix->errors) {
        Strings lines = strings_split(arena, *error, "\n");
        sheet_add(&sheet,
                  (Piece){RANK_ERROR, NULL, "error", markdown_block(arena, "text", &lines)});
    }
    vec_each (row, matrix->rows) {
        Strings cells = as_code(arena, row_cells(arena, matrix, row)),
                its_losses = row_losses(arena, matrix, row);
        sheet_add(&sheet, (Piece){its_losses.count ? RANK_WORSE : RANK_STEADY, head, "table row",
                                  markdown_row(arena, &cells)});
        strings_append(arena, &losses, &its_losses);
    }
    sheet_say(&sheet, LEGEND);
    vec_each (loss, losses)
        sheet_add(&sheet, (Piece){RANK_LOSS, list, "regression",
                                  arena_format(arena, "- ❌ %s\n", markdown_prose(arena, *loss))});
    sheet_finish(&sheet, &page->text);
}

void matrix_html(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    bool is_whole = matrix->rows.count && !matrix->errors.count;
    json_t *document = html_document(is_whole ? "Methods by JDKs" : "Not everything could be run",
                                     is_whole ? "plain" : "unknown");
    json_t *table = json_add_array(document, "table");
    html_add_text(document, "lines", LEGEND);
    vec_each (error, matrix->errors) html_add_text(document, "problems", *error);
    Strings titles = row_cells(arena, matrix, NULL);
    json_array_append_new(table, json_texts(&titles));
    vec_each (row, matrix->rows) {
        Strings cells = row_cells(arena, matrix, row), losses = row_losses(arena, matrix, row);
        json_array_append_new(table, json_texts(&cells));
        vec_each (loss, losses) html_add_text(document, "notes", *loss);
    }
    Page plain = html_plain_page(page);
    matrix_text(&plain, matrix);
    html_finish(page, document, &plain);
}

static json_t *json_cell(const Cell *cell, const char *jdk) {
    json_t *object =
        json_pack("{s:s,s:s}", "jdk", jdk, "state", cell->has_code ? "compiled" : cell->absence);
    if (cell->has_code) {
        json_set_number(object, "vector_bits", cell->vector_bits);
        json_set_number(object, "bounds_checks", cell->checks);
        json_set_number(object, "calls", cell->calls);
        json_set_number(object, "allocations", cell->allocations);
        json_set_number(object, "locks", cell->locks);
    }
    json_object_set_new(object, "worse", json_texts(&cell->lost));
    json_object_set_new(object, "better", json_texts(&cell->gained));
    return object;
}

void matrix_json(Page *page, const Matrix *matrix) {
    json_t *document = json_document();
    json_object_set_new(document, "jdks", json_texts(&matrix->jdks));
    json_t *methods = json_add_array(document, "methods");
    vec_each (row, matrix->rows) {
        json_t *object = json_pack("{s:o,s:o}", "method", json_text(row->method), "case",
                                   json_text(row->case_name));
        json_t *cells = json_add_array(object, "cells");
        for (int column = 0; column < matrix->jdks.count; column++)
            json_array_append_new(cells,
                                  json_cell(&row->cells[column], matrix->jdks.items[column]));
        json_array_append_new(methods, object);
    }
    json_object_set_new(document, "errors", json_texts(&matrix->errors));
    json_finish(document, &page->text);
}
