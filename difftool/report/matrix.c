#include "difftool/report/matrix.h"

#include "difftool/report/json.h"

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

void matrix_text(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    Strings cells = strings_split(arena, "method", " "), losses = {0};
    strings_append(arena, &cells, &matrix->jdks);
    vec_each (row, matrix->rows) {
        vec_push(arena, cells, row_title(arena, row));
        for (int column = 0; column < matrix->jdks.count; column++) {
            const Cell *cell = &row->cells[column];
            vec_push(arena, cells, cell_text(arena, cell));
            if (cell->lost.count)
                vec_push(arena, losses,
                         arena_format(arena, "%s, JDK %s: %s", row_title(arena, row),
                                      matrix->jdks.items[column],
                                      strings_join(arena, &cell->lost, ", ")));
        }
    }
    page_table(page, &cells, matrix->jdks.count + 1);
    page_end_line(page);
    page_line(page, STYLE_FAINT,
              "v vector bits, b bounds checks in loops, c calls, a allocations, l locks; ! worse "
              "and + better than on the JDK before");
    if (losses.count) page_end_line(page);
    vec_each (loss, losses) page_line(page, STYLE_RED, "! %s", *loss);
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
