#include "normalizer/read/rows.h"

#include "normalizer/isa/isa.h"
#include "normalizer/plugin_protocol.h"

#include <stdlib.h>

const char *row_split(const char *line, uint64_t *address) {
    enum { FEWEST_DIGITS = 6, MOST_DIGITS = 16 };
    if (line[0] != '0' || line[1] != 'x') return NULL;
    const char *at = line + 2;
    *address = 0;
    for (int digit; (digit = hex_digit(*at)) >= 0; at++) *address = *address << 4 | (uint64_t)digit;
    if (at - line < 2 + FEWEST_DIGITS || at - line > 2 + MOST_DIGITS || *address >> 62) return NULL;
    // Before JDK 13 a constant's row goes on with " (offset:    4):".
    if (starts_with(at, " (offset:") && strstr(at, "):")) at = strstr(at, "):") + 1;
    return *at == ':' && *address ? skip_blanks(at + 1) : NULL;
}

bool row_is_start_of_address(const char *line) {
    const char *digits = after_prefix(line, "0x");
    return digits ? !digits[strspn(digits, "0123456789abcdef")] : same(line, "0");
}

const char *row_split_label(const char *line, int *label) {
    if (*line != 'L' || strspn(line + 1, "0123456789abcdef") != 4 || line[5] != ':') return NULL;
    *label = (int)strtol(line + 1, NULL, 16);
    return skip_blanks(line + 6);
}

// Some mnemonics are made of hexadecimal digits too, such as "fadd", but have no second group.
static bool is_hex_row(const char *text) {
    for (int i = 0; i < 4; i++) {
        if (hex_digit(text[i]) < 0) return false;
    }
    bool has_second_group = text[4] == ' ' && hex_digit(text[5]) >= 0 && hex_digit(text[6]) >= 0;
    return has_second_group && !text[strspn(text, "0123456789abcdef |")];
}

RowKind row_kind(const char *text) {
    if (*text == ';') return ROW_COMMENT;
    if (starts_with(text, "0x")) return ROW_CONSTANT;
    if (starts_with(text, PLUGIN_BYTES)) return ROW_PLUGIN_BYTES;
    if (starts_with(text, PLUGIN_CONSTANTS)) return ROW_PLUGIN_CONSTANTS;
    if (is_hex_row(text)) return ROW_HEX;
    // A crash log shows memory as "48 89 e5".
    bool is_byte = hex_digit(text[0]) >= 0 && hex_digit(text[1]) >= 0 && text[2] == ' ';
    return *text && !is_digit(*text) && !is_byte ? ROW_TEXT : ROW_OTHER;
}

const char *row_read_bytes(Arena *arena, RowKind kind, const char *text, Bytes *bytes) {
    if (kind == ROW_CONSTANT) {
        uint64_t word = strtoull(text, NULL, 16);
        for (int i = 0; i < 4; i++) vec_push(arena, *bytes, (uint8_t)(word >> 8 * i));
        return text;
    }
    if (kind != ROW_HEX) return parse_hex_bytes(arena, strchr(text, ':') + 1, bytes);
    for (const char *end = NULL; text != end;) {
        while (*text == ' ' || *text == '|') text++;
        end = text;
        text = parse_hex_bytes(arena, text, bytes);
    }
    return text;
}

// Whether the line is of a kind that HotSpot or a tool starts a line with.
static bool starts_line(const char *line) {
    switch (*line) {
    case ';':
    case '<': return line[1] != 'i' && line[1] != 'c'; // not the rest of a name, as "<init>" is
    case '0': return row_split(line, &(uint64_t){0});
    case '#': return line[1] == ' ';
    case '[': return line[1] == '/' || (line[1] >= 'A' && line[1] <= 'Z' && line[2] >= 'a');
    case 'L': return row_split_label(line, &(int){0});
    default:
        return is_one_of(line, "Compiled* Decoding* Code: ---* ===* ....* ```* ImmutableOopMap* "
                               "OopMap* Fatal* Loaded*");
    }
}

static int count_of(const char *text, char c) {
    int count = 0;
    for (; *text; text++) count += *text == c;
    return count;
}

// A string constant may hold a line break of its own, and then only its first line is kept.
static bool is_open_comment(const char *comment) {
    if (strstr(comment, "oop(\"")) return false;
    return count_of(comment, '{') > count_of(comment, '}') ||
           count_of(comment, '(') > count_of(comment, ')') ||
           (starts_with(comment, "; - ") && !strchr(comment, '@'));
}

bool row_is_continued_by(const char *line, bool was_cut, const char *rest) {
    enum { QUOTES_IN_METHOD_LINE = 6 };
    if (starts_line(rest)) {
        const char *text = was_cut && *rest == ';' ? row_split(line, &(uint64_t){0}) : NULL;
        return text && !*text;
    }
    if (was_cut || (starts_with(line, "0x") && !strchr(line, ':'))) return true;
    if (starts_with(line, "# {method}")) return count_of(line, '\'') < QUOTES_IN_METHOD_LINE;
    const char *text = row_split(line, &(uint64_t){0}), *comment = strchr(line, ';');
    if (comment && (text || comment == line)) return is_open_comment(comment);
    if (!text || (*text && (row_kind(text) != ROW_TEXT || !is_letter(*text)))) return false;
    return strchr(",(+]{", *rest) || ends_with(text, ",") || !isa_text_is_code(text);
}

bool row_is_fragment(const char *line) {
    const char *text = after_marker(line, ":");
    if (starts_line(line)) return false;
    if (strpbrk(line, ";{}@|") || starts_with(line, "0x")) return true;
    return isa_text_is_code(text ? skip_blanks(text) : line);
}
