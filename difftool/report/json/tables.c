// The results that are one table: the matrix, and the list of JDKs.
#include "difftool/report/json/json.h"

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

void json_matrix(Page *page, const Matrix *matrix) {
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

void json_jdks(Page *page, const JdkList *list) {
    json_t *document = json_document(), *array = json_add_array(document, "jdks");
    vec_each (jdk, list->jdks) {
        json_array_append_new(array,
                              json_pack("{s:s,s:i,s:o,s:s,s:b,s:b}", "version",
                                        version_name(page->text.arena, &jdk->version), "release",
                                        jdk_release(jdk), "home", json_text(jdk->home), "found_by",
                                        jdk->found_by, "javac", jdk->javac != NULL, "default",
                                        same(jdk->home, list->default_home)));
    }
    json_finish(document, &page->text);
}
