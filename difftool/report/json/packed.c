// Machine code is large and repeats itself, so reports hold it compressed. A browser can undo this
// with no library.
#include "difftool/report/json/values.h"

#include <zlib.h>

// Far more than the largest method that HotSpot compiles; it bounds what a damaged file can cost.
enum { MAX_UNPACKED_BYTES = 256 << 20 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Three bytes make four digits, and a last group that is short is padded with '='.
static const char *to_base64(Arena *arena, const uint8_t *bytes, size_t size) {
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

// It stops at the padding, or at damage, which zlib's checksum then reveals.
static Bytes from_base64(Arena *arena, const char *text) {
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

json_t *json_packed(json_t *value) {
    Arena scratch = {0};
    Text plain = text_new(&scratch);
    json_add_compact(value, &plain);
    uLongf size = compressBound((uLong)plain.length);
    uint8_t *packed = NEW_ARRAY(&scratch, uint8_t, size);
    bool fits = compress2(packed, &size, (const Bytef *)plain.data, (uLong)plain.length,
                          Z_BEST_SPEED) == Z_OK;
    json_t *string = fits ? json_string_nocheck(to_base64(&scratch, packed, size)) : json_null();
    arena_free(&scratch);
    return string;
}

json_t *json_unpacked(const json_t *string) {
    if (!json_is_string(string)) return NULL;
    Arena scratch = {0};
    Bytes packed = from_base64(&scratch, json_string_value(string));
    json_t *value = NULL;
    int status = Z_BUF_ERROR;
    // The unpacked size is not stored, so the room doubles until it is enough.
    for (uLongf room = 16 * (uLongf)packed.count;
         room && status == Z_BUF_ERROR && room <= MAX_UNPACKED_BYTES; room *= 2) {
        uLongf size = room;
        char *plain = NEW_ARRAY(&scratch, char, size);
        status = uncompress((Bytef *)plain, &size, packed.items, (uLong)packed.count);
        if (status == Z_OK) value = json_loadb(plain, size, 0, NULL);
    }
    arena_free(&scratch);
    return value;
}
