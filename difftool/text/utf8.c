#include "difftool/text/utf8.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

// Returns the length, and 0 for an overlong form, a surrogate or a value beyond Unicode (RFC 3629).
static int decode(const char *at, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)at;
    *code = bytes[0];
    if (*code < 0x80) return 1;
    if (*code < 0xc2 || *code > 0xf4) return 0;
    int length = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    return *code >= least[length] && *code <= 0x10ffff && (*code & ~0x7ffU) != 0xd800 ? length : 0;
}

int utf8_length(const char *at) { return decode(at, &(uint32_t){0}); }

uint32_t utf8_code(const char *at) {
    uint32_t code = 0;
    decode(at, &code);
    return code;
}

int utf8_printable_length(const char *at) {
    uint32_t code = 0;
    int length = decode(at, &code);
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool barred_from_xml = code == 0xfffe || code == 0xffff;
    return code < ' ' || (code >= 0x7f && code < 0xa0) || reorders_text || barred_from_xml ? 0
                                                                                           : length;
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

static locale_t unicode;

static void load_unicode(void) { unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0); }

// Reports are UTF-8 whatever the user's locale is, so that is not asked.
static int columns_of(uint32_t code) {
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    if (code < 0x80) return 1;
    pthread_once(&loaded, load_unicode);
    locale_t before = uselocale(unicode);
    int columns = wcwidth((wchar_t)code);
    uselocale(before);
    return columns < 0 ? 1 : columns;
}

const char *utf8_fit(const char *string, int room, int *columns) {
    for (*columns = 0; *string;) {
        uint32_t code = 0;
        int length = decode(string, &code), width = columns_of(code);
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
