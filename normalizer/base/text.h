// A growing string in an arena, and small helpers for C strings.
#pragma once

#include "normalizer/base/vec.h"

#include <string.h>

typedef struct {
    Arena *arena;
    char *data; // always NUL-terminated
    int length, capacity;
} Text;

Text text_new(Arena *arena);
void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_add_char(Text *text, char c);
PRINTF_LIKE(2) void text_format(Text *text, const char *format, ...);
void text_add_hex(Text *text, const uint8_t *bytes, int size);
// Words that may hold any character, each ended by a NUL; and the reverse, which points into
// `text`.
void text_add_words(Text *text, const Strings *words);
Strings text_words(Arena *arena, const Text *text);
void text_truncate(Text *text, int length);

// Equality that takes NULL as a value.
static inline bool same(const char *a, const char *b) {
    return a == b || (a && b && *a == *b && strcmp(a, b) == 0);
}

static inline bool starts_with(const char *string, const char *prefix) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes after_prefix()'s sum for NULL
    return !*prefix || (*string == *prefix && strncmp(string, prefix, strlen(prefix)) == 0);
}

// What follows `prefix`, or NULL if `string` does not start with it.
static inline const char *after_prefix(const char *string, const char *prefix) {
    return starts_with(string, prefix) ? string + strlen(prefix) : NULL;
}

static inline const char *skip_blanks(const char *string) {
    while (*string == ' ' || *string == '\t') string++;
    return string;
}

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static inline const char *plural(long long count) { return count == 1 ? "" : "s"; }

// How many bytes at the start of the text are a terminal's code, such as that of a colour.
static inline size_t colour_length(const char *at) {
    if (!starts_with(at, "\033[")) return 0;
    size_t length = 2 + strspn(at + 2, "0123456789;");
    return is_letter(at[length]) ? length + 1 : 0;
}

const char *strings_join(Arena *arena, const Strings *strings, const char *separator);
bool ends_with(const char *string, const char *suffix);
// What follows the first `marker`, or NULL.
const char *after_marker(const char *string, const char *marker);
// The last `marker` in `string`, or NULL.
const char *find_last(const char *string, const char *marker);
// Whether `word` is one of the space-separated `words`. A listed word that ends in '*' is a prefix.
bool is_one_of(const char *word, const char *words);
char *trimmed(Arena *arena, const char *start, const char *end);
// Whether `string` matches `pattern`, in which '*' stands for any run of characters.
bool wildcard_match(const char *pattern, const char *string);

// Returns -1 for a character that is not a hexadecimal digit.
static inline int hex_digit(char c) {
    static const int8_t values_plus_one[256] = {
        ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,
        ['6'] = 7,  ['7'] = 8,  ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12,
        ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16, ['A'] = 11, ['B'] = 12,
        ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16};
    return values_plus_one[(uint8_t)c] - 1;
}
// Appends the pairs of hexadecimal digits at `at`, and returns where they end.
const char *parse_hex_bytes(Arena *arena, const char *at, Bytes *bytes);
// Reads a decimal number at `at`. Returns where it ends, or NULL if there is none that fits an int.
const char *scan_int(const char *at, int *value);
// Like scan_int, for a string that is a number and nothing else.
bool parse_int(const char *string, int *value);
