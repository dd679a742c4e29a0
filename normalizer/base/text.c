#include "normalizer/base/text.h"

#include <limits.h>
#include <stdio.h>

static void reserve(Text *text, size_t extra) {
    int room = (int)MIN_OF(extra + 1, (size_t)INT_MAX);
    text->data = vec_reserve(text->arena, text->data, text->length, &text->capacity, room, 1);
}

Text text_new(Arena *arena) {
    Text text = {.arena = arena};
    reserve(&text, 63);
    return text;
}

void text_add_bytes(Text *text, const char *bytes, size_t size) {
    reserve(text, size);
    memcpy(text->data + text->length, bytes, size);
    text_truncate(text, text->length + (int)size);
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_add_char(Text *text, char c) { text_add_bytes(text, &c, 1); }

void text_format(Text *text, const char *format, ...) {
    for (;;) {
        size_t room = (size_t)(text->capacity - text->length);
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(text->data + text->length, room, format, arguments);
        va_end(arguments);
        if (length < 0 || (size_t)length < room) {
            text_truncate(text, text->length + MAX_OF(length, 0));
            return;
        }
        reserve(text, (size_t)length);
    }
}

void text_add_hex(Text *text, const uint8_t *bytes, int size) {
    static const char digits[] = "0123456789abcdef";
    for (int i = 0; i < size; i++)
        text_add_bytes(text, (char[]){digits[bytes[i] >> 4], digits[bytes[i] & 15]}, 2);
}

void text_truncate(Text *text, int length) {
    text->length = length;
    text->data[length] = '\0';
}

const char *strings_join(Arena *arena, const Strings *strings, const char *separator) {
    Text text = text_new(arena);
    for (int i = 0; i < strings->count; i++)
        text_format(&text, "%s%s", i ? separator : "", strings->items[i]);
    return text.data;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

const char *after_marker(const char *string, const char *marker) {
    const char *found = strstr(string, marker);
    return found ? found + strlen(marker) : NULL;
}

const char *find_last(const char *string, const char *marker) {
    const char *last = NULL;
    for (const char *at = string; (at = strstr(at, marker)); at++) last = at;
    return last;
}

bool is_one_of(const char *word, const char *words) {
    for (const char *at = words; word && *at; at = skip_blanks(at)) {
        const char *rest = word;
        while (*rest && *rest != ' ' && *at == *rest && *at != '*') {
            at++;
            rest++;
        }
        if (*at == '*' || (!*rest && (*at == ' ' || !*at))) return true;
        at = strchrnul(at, ' ');
    }
    return false;
}

char *trimmed(Arena *arena, const char *start, const char *end) {
    while (start < end && strchr(" \t\r\n", *start)) start++;
    while (end > start && strchr(" \t\r\n", end[-1])) end--;
    return arena_slice(arena, start, end);
}

bool wildcard_match(const char *pattern, const char *string) {
    const char *after_star = NULL, *retry = NULL;
    while (*string) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = string;
        } else if (*pattern == *string) {
            pattern++;
            string++;
        } else if (after_star) {
            pattern = after_star;
            string = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

const char *parse_hex_bytes(Arena *arena, const char *at, Bytes *bytes) {
    for (; hex_digit(at[0]) >= 0 && hex_digit(at[1]) >= 0; at += 2) {
        vec_push(arena, *bytes, (uint8_t)(hex_digit(at[0]) * 16 + hex_digit(at[1])));
    }
    return at;
}

const char *scan_int(const char *at, int *value) {
    bool negative = *at == '-';
    at += negative;
    if (!is_digit(*at)) return NULL;
    long long number = 0;
    for (; is_digit(*at); at++) {
        number = number * 10 + (*at - '0');
        if (number > INT_MAX) return NULL;
    }
    *value = (int)(negative ? -number : number);
    return at;
}

bool parse_int(const char *string, int *value) {
    const char *end = string ? scan_int(string, value) : NULL;
    return end && !*end;
}

void text_add_words(Text *text, const Strings *words) {
    vec_each (word, *words) text_add_bytes(text, *word, strlen(*word) + 1);
}

Strings text_words(Arena *arena, const Text *text) {
    Strings words = {0};
    for (int at = 0; at < text->length; at += (int)strlen(text->data + at) + 1)
        vec_push(arena, words, text->data + at);
    return words;
}
