// The results that are one table: the matrix, and the list of JDKs.
#include "difftool/report/json/json.h"

void json_matrix(Page *page, const Matrix *matrix) {
    json_t *document = json_document();
    json_set_texts(document, "jdks", &matrix->jdks);
    json_t *methods = json_add_array(document, "methods");
    vec_each (row, matrix->rows) {
        json_t *method = json_add_object(methods);
        json_set_text(method, "method", row->method);
        json_set_text(method, "case", row->case_name);
        json_t *cells = json_add_array(method, "cells");
        for (int i = 0; i < matrix->jdks.count; i++) {
            const Cell *cell = &row->cells[i];
            json_t *object = json_add_object(cells);
            json_set_text(object, "jdk", matrix->jdks.items[i]);
            json_set_text(object, "state", cell->has_code ? "compiled" : cell->state);
            if (cell->has_code) {
                json_set_number(object, "vector_bits", cell->vector_bits);
                json_set_number(object, "bounds_checks", cell->checks);
                json_set_number(object, "calls", cell->calls);
                json_set_number(object, "allocations", cell->allocations);
                json_set_number(object, "locks", cell->locks);
            }
            json_object_set_new(object, "timing", json_timing(&cell->timing));
            json_set_texts(object, "worse", &cell->lost);
            json_set_texts(object, "better", &cell->gained);
        }
    }
    json_set_texts(document, "notes", &matrix->notes);
    json_set_texts(document, "errors", &matrix->errors);
    json_finish(document, &page->text);
}

void json_jdks(Page *page, const JdkList *list) {
    json_t *document = json_document(), *array = json_add_array(document, "jdks");
    vec_each (jdk, list->jdks) {
        json_t *object = json_add_object(array);
        json_set_text(object, "version", version_name(page->text.arena, &jdk->version));
        json_set_number(object, "release", jdk_release(jdk));
        json_set_text(object, "home", jdk->home);
        json_set_text(object, "found_by", jdk->found_by);
        json_object_set_new(object, "javac", json_boolean(jdk->javac));
        json_object_set_new(object, "default", json_boolean(same(jdk->home, list->default_home)));
    }
    json_finish(document, &page->text);
}
