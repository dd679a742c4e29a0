// Building JSON from text that may hold anything, and writing it out.
#pragma once

#include "difftool/model/report.h"

#include <jansson.h>

enum { JSON_SCHEMA = 1 };

// An object with its "schema".
json_t *json_document(void);
// null for NULL. Bytes that are not UTF-8 are replaced.
json_t *json_text(const char *text);

void json_set_text(json_t *object, const char *key, const char *text);
void json_set_texts(json_t *object, const char *key, const Strings *texts);
void json_set_number(json_t *object, const char *key, long long number);
// A percentage of samples, which is left out if it is 0.
void json_set_heat(json_t *object, double heat);
// A percentage, to two decimals.
json_t *json_share(double percent);
// These add an empty array or object, and return it as a borrowed reference.
json_t *json_add_array(json_t *object, const char *key);
json_t *json_add_object(json_t *array);
json_t *json_line(const DiffLine *line);
void json_add_lines(json_t *object, const char *key, const DiffLines *lines);
// Appends the document to `text`, and releases it.
void json_finish(json_t *document, Text *text);
// For a long array, which is far smaller as text, and can be written while its items are made.
// Each item is released. They become those of the document's first array, which must be empty.
void json_add_item(json_t *value, Text *items);
void json_finish_with_items(json_t *document, const Text *items, Text *text);
// The same, with no white space.
void json_add_compact(json_t *value, Text *text);

// Visits each item of the array at `key`, if there is one. The index is `item`_index.
#define each_item(item, object, key)                                                               \
    for (size_t item##_index = 0; item##_index < json_array_size(json_object_get(object, key));    \
         item##_index++)                                                                           \
        for (json_t *item = json_array_get(json_object_get(object, key), item##_index); item;      \
             item = NULL)

// A string of the value's compact JSON, compressed by zlib, in base 64. It releases `value`.
json_t *json_packed(json_t *value);
// A new reference, or NULL if `string` is damaged.
json_t *json_unpacked(const json_t *string);
