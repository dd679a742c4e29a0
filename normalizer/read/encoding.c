#include "normalizer/read/encoding.h"

#include <string.h>

// Without a byte-order mark, UTF-16 shows by the zero that goes with each ASCII character.
void encoding_detect(Encoding *encoding, const char *piece, size_t size) {
    if (encoding->kind != ENCODING_UNKNOWN) return;
    encoding->kind = ENCODING_BYTES;
    encoding->ends_lines_with_cr = memchr(piece, '\r', size) && !memchr(piece, '\n', size);
    if (size < 4) return;
    if (memcmp(piece, "\xff\xfe", 2) == 0 || (piece[0] && !piece[1] && piece[2] && !piece[3]))
        encoding->kind = ENCODING_UTF16_LE;
    if (memcmp(piece, "\xfe\xff", 2) == 0 || (!piece[0] && piece[1] && !piece[2] && piece[3]))
        encoding->kind = ENCODING_UTF16_BE;
}

size_t encoding_room_for(const Encoding *encoding, size_t size) {
    return encoding->kind == ENCODING_BYTES ? size : size + size / 2 + 4;
}

static char *put_utf8(char *out, uint32_t point) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(leads[more] | point >> 6 * more);
    while (more--) *out++ = (char)(0x80 | (point >> 6 * more & 0x3f));
    return out;
}

static char *put_unit(Encoding *encoding, char *out, uint32_t unit) {
    uint32_t high = encoding->high_surrogate;
    encoding->high_surrogate = unit >> 10 == 0xd800 >> 10 ? unit : 0;
    if (encoding->high_surrogate) return out;
    if (high && unit >> 10 == 0xdc00 >> 10)
        unit = 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff));
    return put_utf8(out, unit);
}

// The input moves to the end of the room first, so that the output never overtakes it.
static size_t convert_utf16(Encoding *encoding, char *piece, size_t size) {
    const uint8_t *in = memmove(piece + encoding_room_for(encoding, size) - size, piece, size);
    char *out = piece;
    for (size_t i = 0; i < size; i++) {
        uint32_t first = encoding->odd_byte, second = in[i];
        encoding->odd_byte = in[i];
        encoding->has_odd_byte = !encoding->has_odd_byte;
        if (encoding->has_odd_byte) continue;
        bool is_little = encoding->kind == ENCODING_UTF16_LE;
        out = put_unit(encoding, out, is_little ? second << 8 | first : first << 8 | second);
    }
    return (size_t)(out - piece);
}

size_t encoding_convert(Encoding *encoding, char *piece, size_t size) {
    if (encoding->kind != ENCODING_BYTES) size = convert_utf16(encoding, piece, size);
    for (size_t i = 0; encoding->ends_lines_with_cr && i < size; i++) {
        if (piece[i] == '\r') piece[i] = '\n';
    }
    return size;
}
