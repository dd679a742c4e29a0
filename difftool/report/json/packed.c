// Machine code is large and repeats itself, so reports hold it compressed. A browser can undo this
// with no library.
#include "difftool/report/json/values.h"

#include "difftool/text/base64.h"

#include <zlib.h>

// Far more than the largest method that HotSpot compiles; it bounds what a damaged file can cost.
enum { MAX_UNPACKED_BYTES = 256 << 20 };

json_t *json_packed(json_t *value) {
    Arena scratch = {0};
    Text plain = text_new(&scratch);
    json_add_compact(value, &plain);
    uLongf size = compressBound((uLong)plain.length);
    uint8_t *packed = NEW_ARRAY(&scratch, uint8_t, size);
    bool fits = compress2(packed, &size, (const Bytef *)plain.data, (uLong)plain.length,
                          Z_BEST_SPEED) == Z_OK;
    json_t *string =
        fits ? json_string_nocheck(base64_encode(&scratch, packed, size)) : json_null();
    arena_free(&scratch);
    return string;
}

json_t *json_unpacked(const json_t *string) {
    if (!json_is_string(string)) return NULL;
    Arena scratch = {0};
    Bytes packed = base64_decode(&scratch, json_string_value(string));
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
