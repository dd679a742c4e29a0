#include "difftool/text/base64.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Three bytes make four digits, and a last group that is short is padded with '='.
const char *base64_encode(Arena *arena, const uint8_t *bytes, size_t size) {
    char *text = NEW_ARRAY(arena, char, size / 3 * 4 + 5), *at = text;
    for (size_t i = 0; i < size; i += 3) {
        size_t count = MIN_OF(size - i, 3);
        uint32_t group = 0;
        for (size_t j = 0; j < count; j++) group |= (uint32_t)bytes[i + j] << (16 - 8 * j);
        for (size_t j = 0; j < 4; j++)
            *at++ = (char)(j <= count ? digits[group >> (18 - 6 * j) & 63] : '=');
    }
    return text;
}

Bytes base64_decode(Arena *arena, const char *text) {
    Bytes bytes = {0};
    uint32_t group = 0;
    int bits = 0;
    for (const char *digit; *text && (digit = strchr(digits, *text)); text++) {
        group = group << 6 | (uint32_t)(digit - digits);
        bits += 6;
        if (bits >= 8) vec_push(arena, bytes, (uint8_t)(group >> (bits -= 8)));
    }
    return bytes;
}
