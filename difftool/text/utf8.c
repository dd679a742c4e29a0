#include "difftool/text/utf8.h"

#include <iconv.h>
#include <utf8proc.h>

// The character at `at` and its length in bytes, or -1 and 0 if what is there is not valid.
static int decode(const char *at, int32_t *code) {
    *code = (unsigned char)*at;
    if (*code < 0x80) return 1; // nearly all of a report, so it is spared the call
    int length = (int)utf8proc_iterate((const uint8_t *)at, -1, code);
    return MAX_OF(length, 0);
}

int utf8_length(const char *at) { return decode(at, &(int32_t){0}); }

uint32_t utf8_code(const char *at) {
    int32_t code = 0;
    decode(at, &code);
    return (uint32_t)code;
}

int utf8_printable_length(const char *at) {
    int32_t code = 0;
    int length = decode(at, &code);
    bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool barred_from_xml = code == 0xfffe || code == 0xffff;
    return is_control || reorders_text || barred_from_xml ? 0 : length;
}

// In a job's log, GitHub obeys "::" at the start of a line, and "##[" anywhere.
static bool would_be_command(const Text *text, const char *next) {
    int end = text->length;
    if (*next == '[') return end >= 2 && same(text->data + end - 2, "##");
    if (!starts_with(next, "::")) return false;
    while (end && (text->data[end - 1] == ' ' || (unsigned char)text->data[end - 1] >= 0x80))
        end--; // Unicode has more blanks
    return !end || text->data[end - 1] == '\n';
}

void utf8_add_visible(Text *text, const char *string) {
    while (*string) {
        int length = would_be_command(text, string) ? 0 : utf8_printable_length(string);
        if (length) {
            text_add_bytes(text, string, (size_t)length);
        } else if (*string == '\t') {
            text_add(text, "    ");
        } else {
            text_format(text, "\\x%02x", (unsigned char)*string);
        }
        string += MAX_OF(length, 1);
    }
}

const char *utf8_fit(const char *string, int room, int *columns) {
    for (*columns = 0; *string;) {
        int32_t code = 0;
        int length = decode(string, &code);
        int width = code < 0x80 ? 1 : utf8proc_charwidth(code);
        if (width > room - *columns) break;
        *columns += width;
        string += MAX_OF(length, 1);
    }
    return string;
}

const char *utf8_repaired(Arena *arena, const char *string) {
    Text text = text_new(arena);
    while (*string) {
        int length = utf8_length(string);
        text_add_bytes(&text, length ? string : "\xef\xbf\xbd", length ? (size_t)length : 3);
        string += MAX_OF(length, 1);
    }
    return text.data;
}

const char *utf8_from(Arena *arena, const char *encoding, const Text *text) {
    enum { MOST_GROWTH = 3 }; // one byte can stand for the euro sign
    if (!encoding) return text->data;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return text->data;
    size_t left = (size_t)text->length, room = MOST_GROWTH * left;
    char *converted = arena_alloc(arena, 1, room + 1), *in = text->data, *out = converted;
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    return left ? text->data : converted;
}
