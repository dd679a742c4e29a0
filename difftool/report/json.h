// The report as JSON, and back again for `merge`. docs/formats.md specifies it.
#pragma once

#include "difftool/model/report.h"
#include "normalizer/base/error.h"
#include "normalizer/isa/reading.h"

#include <jansson.h>

enum { JSON_SCHEMA = 1 };

// These return new references.
json_t *json_report(const Report *report);
// A method's code views and inline tree, before they are packed; NULL if it has none.
json_t *json_detail(const MethodReport *method, Syntax syntax);
json_t *json_finding(const Finding *finding);
// An object with its "schema".
json_t *json_document(void);
// null for NULL. Bytes that are not UTF-8 are replaced.
json_t *json_text(const char *text);
json_t *json_texts(const Strings *texts);

void json_set_text(json_t *object, const char *key, const char *text);
void json_set_number(json_t *object, const char *key, long long number);
// Adds an empty array, and returns it as a borrowed reference.
// A percentage of samples, which is left out if it is 0.
void json_set_heat(json_t *object, double heat);
json_t *json_add_array(json_t *object, const char *key);
void json_add_lines(json_t *object, const char *key, const DiffLines *lines);
// Appends the document to `text`, and releases it.
void json_finish(json_t *document, Text *text);
// The same, with no white space.
void json_add_compact(json_t *value, Text *text);

#define each_item(item, object, key)                                                               \
    for (size_t item##_index = 0; item##_index < json_array_size(json_object_get(object, key));    \
         item##_index++)                                                                           \
        for (json_t *item = json_array_get(json_object_get(object, key), item##_index); item;      \
             item = NULL)

bool json_read_report(Arena *arena, const char *path, Report *report, Error *error);
