#include "difftool/store/record.h"

#include "difftool/text/utf8.h"

static bool is_plain(const char *word) {
    for (const char *at = word; *at; at++) {
        if (*at <= ' ' || *at >= 0x7f || strchr("\"\\=#", *at)) return false;
    }
    return *word;
}

static void add_value(Text *text, const char *value) {
    if (is_plain(value)) {
        text_add(text, value);
        return;
    }
    text_add_char(text, '"');
    while (*value) {
        int length = utf8_printable_length(value);
        if (*value == '"' || *value == '\\') text_add_char(text, '\\');
        if (length) {
            text_add_bytes(text, value, (size_t)length);
        } else {
            text_format(text, "\\x%02x", (unsigned char)*value);
        }
        value += MAX_OF(length, 1);
    }
    text_add_char(text, '"');
}

void record_add_word(Text *text, const char *word) {
    text_add_char(text, ' ');
    add_value(text, word);
}

void record_add_field(Text *text, const char *key, const char *value) {
    if (!value) return;
    text_format(text, " %s=", key);
    add_value(text, value);
}

void record_add_number(Text *text, const char *key, int number) {
    if (number) text_format(text, " %s=%d", key, number);
}

void record_add_flag(Text *text, const char *key, bool flag) {
    record_add_field(text, key, flag ? "yes" : NULL);
}

static const char *read_quoted(Arena *arena, const char *at, const char **value) {
    char *out = arena_alloc(arena, 1, strlen(at) + 1);
    for (*value = out; *at != '"'; at++) {
        bool escaped = *at == '\\';
        at += escaped;
        if (!*at) return NULL;
        bool is_hex = escaped && *at == 'x' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        *out++ = (char)(is_hex ? hex_digit(at[1]) * 16 + hex_digit(at[2]) : *at);
        at += is_hex ? 2 : 0;
    }
    return at + 1;
}

static const char *read_value(Arena *arena, const char *at, const char **value) {
    if (*at == '"') return read_quoted(arena, at + 1, value);
    const char *end = at + strcspn(at, " \t=");
    *value = arena_slice(arena, at, end);
    return end;
}

bool record_parse(Arena *arena, const char *line, Record *record) {
    record->parts.count = record->length = 0;
    line = skip_blanks(line);
    for (const char *at = line; *at && *at != '#'; at = skip_blanks(at)) {
        RecordPart part = {0};
        at = read_value(arena, at, &part.value);
        if (at && *at == '=') {
            part.key = part.value;
            at = read_value(arena, at + 1, &part.value);
        }
        if (!at) return false;
        vec_push(arena, record->parts, part);
        record->length = (int)(at - line);
    }
    return true;
}

const char *record_word(const Record *record, int position) {
    return position < record->parts.count && !record->parts.items[position].key
               ? record->parts.items[position].value
               : NULL;
}

const char *record_field(const Record *record, const char *key) {
    vec_each (part, record->parts) {
        if (same(part->key, key)) return part->value;
    }
    return NULL;
}

int record_number(const Record *record, const char *key) {
    int number = 0;
    return parse_int(record_field(record, key), &number) ? number : 0;
}
