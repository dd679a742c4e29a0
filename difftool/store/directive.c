#include "difftool/store/directive.h"

#include <math.h>
#include <stdlib.h>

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

void directive_add_word(Text *text, const char *word) {
    text_add_char(text, ' ');
    add_value(text, word);
}

void directive_add_field(Text *text, const char *key, const char *value) {
    if (!value) return;
    text_format(text, " %s=", key);
    add_value(text, value);
}

void directive_add_number(Text *text, const char *key, int number) {
    if (number) text_format(text, " %s=%d", key, number);
}

void directive_add_rate(Text *text, const char *key, float rate) {
    if (rate > 0) text_format(text, " %s=%.4g", key, (double)rate);
}

void directive_add_flag(Text *text, const char *key, bool flag) {
    directive_add_field(text, key, flag ? "yes" : NULL);
}

// `at` follows the opening quote. Returns what follows the closing one, or NULL if there is none.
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

bool directive_parse(Arena *arena, const char *line, Directive *directive) {
    directive->parts.count = directive->length = 0;
    line = skip_blanks(line);
    for (const char *at = line; *at && *at != '#'; at = skip_blanks(at)) {
        DirectivePart part = {0};
        at = read_value(arena, at, &part.value);
        if (at && *at == '=') {
            part.key = part.value;
            at = read_value(arena, at + 1, &part.value);
        }
        if (!at) return false;
        vec_push(arena, directive->parts, part);
        directive->length = (int)(at - line);
    }
    return true;
}

const char *directive_word(const Directive *directive, int position) {
    if (position >= directive->parts.count || directive->parts.items[position].key) return NULL;
    return directive->parts.items[position].value;
}

const char *directive_field(const Directive *directive, const char *key) {
    vec_each (part, directive->parts) {
        if (same(part->key, key)) return part->value;
    }
    return NULL;
}

int directive_number(const Directive *directive, const char *key) {
    int number = 0;
    return parse_int(directive_field(directive, key), &number) ? number : 0;
}

float directive_rate(const Directive *directive, const char *key) {
    const char *value = directive_field(directive, key);
    float rate = value ? strtof(value, NULL) : 0;
    return rate > 0 && isfinite(rate) ? rate : 0;
}
