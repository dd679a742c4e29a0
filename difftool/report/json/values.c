#include "difftool/report/json/values.h"

#include "difftool/text/utf8.h"

json_t *json_text(const char *text) {
    if (!text) return json_null();
    Arena scratch = {0};
    json_t *string = json_string(utf8_repaired(&scratch, text));
    arena_free(&scratch);
    return string;
}

void json_set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_text(text));
}

void json_set_texts(json_t *object, const char *key, const Strings *texts) {
    json_t *array = json_add_array(object, key);
    vec_each (text, *texts) json_array_append_new(array, json_text(*text));
}

void json_set_number(json_t *object, const char *key, long long number) {
    json_object_set_new(object, key, json_integer(number));
}

json_t *json_share(double percent) { return json_real((int)(percent * 100 + 0.5) / 100.0); }

void json_set_heat(json_t *object, double heat) {
    if (heat > 0) json_object_set_new(object, "heat", json_share(heat));
}

json_t *json_add_array(json_t *object, const char *key) {
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

json_t *json_add_object(json_t *array) {
    json_array_append_new(array, json_object());
    return json_array_get(array, json_array_size(array) - 1);
}

json_t *json_document(void) { return json_pack("{s:i}", "schema", JSON_SCHEMA); }

static int append(const char *buffer, size_t size, void *text) {
    text_add_bytes(text, buffer, size);
    return 0;
}

// JSON lets a string hold what a terminal or a CI runner would act on. As escapes they mean the
// same: "##[error]" becomes "##\u005B" and the rest.
static void add_inert(Text *text, const char *json) {
    const char *start = json, *at = json;
    for (int length; *at; at += length) {
        bool is_command = *at == '[' && at - json >= 2 && starts_with(at - 2, "##");
        bool is_ascii = (unsigned char)*at < 0x7f;
        length = is_ascii ? 1 : utf8_length(at);
        if (!is_command && (is_ascii || utf8_printable_length(at))) continue;
        text_add_bytes(text, start, (size_t)(at - start));
        text_format(text, "\\u%04X", utf8_code(at));
        start = at + length;
    }
    text_add(text, start);
}

void json_finish(json_t *document, Text *text) {
    Arena scratch = {0};
    Text json = text_new(&scratch);
    json_dump_callback(document, append, &json, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    add_inert(text, json.data);
    arena_free(&scratch);
    text_add_char(text, '\n');
    json_decref(document);
}

void json_add_item(json_t *value, Text *items) {
    Arena scratch = {0};
    Text item = text_new(&scratch);
    json_finish(value, &item);
    if (items->length) text_add_char(items, ',');
    for (const char *line = item.data, *end; (end = strchr(line, '\n')); line = end + 1) {
        text_add(items, "\n    ");
        text_add_bytes(items, line, (size_t)(end - line));
    }
    arena_free(&scratch);
}

void json_finish_with_items(json_t *document, const Text *items, Text *text) {
    Arena scratch = {0};
    Text frame = text_new(&scratch);
    json_finish(document, &frame);
    const char *inside = after_marker(frame.data, "[");
    assert(inside && *inside == ']');
    text_add_bytes(text, frame.data, (size_t)(inside - frame.data));
    text_add_bytes(text, items->data, (size_t)items->length);
    text_format(text, "%s%s", items->length ? "\n  " : "", inside);
    arena_free(&scratch);
}

void json_add_compact(json_t *value, Text *text) {
    json_dump_callback(value, append, text, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(value);
}

json_t *json_line(const DiffLine *line) {
    json_t *object = json_object();
    json_set_text(object, "kind", (char[]){(char)line->kind, 0});
    json_set_text(object, "text", line->text);
    if (line->number) json_set_number(object, "line", line->number);
    if (line->marked) json_object_set_new(object, "marked", json_true());
    json_set_heat(object, line->heat);
    return object;
}

void json_add_lines(json_t *object, const char *key, const DiffLines *lines) {
    json_t *array = json_add_array(object, key);
    vec_each (line, *lines) json_array_append_new(array, json_line(line));
}
