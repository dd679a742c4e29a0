#include "difftool/store/packing.h"

#include "difftool/os/files.h"
#include "difftool/text/base64.h"

#include <zlib.h>

// Deflate looks back 32 KiB. That has to reach the same line in the dictionary, which lies about
// one piece before.
enum { PIECE_BYTES = 28 * 1024 };

bool packing_leaves_plain(const char *keyword) {
    return is_one_of(keyword,
                     "jitgate run jvm-arg lowered not-compiled method end-method packed end");
}

void packing_follow(Packing *packing, const Directive *directive) {
    const char *keyword = directive_word(directive, 0);
    if (same(keyword, "run")) {
        packing->heading = "run";
        packing->count = 0;
    } else if (same(keyword, "method") && directive_word(directive, 1) &&
               directive_word(directive, 2)) {
        const char *osr = directive_field(directive, "osr");
        packing->heading = arena_format(packing->arena, "%s %s %s", directive_word(directive, 1),
                                        directive_word(directive, 2), osr ? osr : "");
        packing->count = 0;
    }
}

// Where the next piece is kept. Until it is replaced, it holds that piece's dictionary.
static Text *next_place(Packing *packing) {
    assert(packing->heading);
    const char *key = arena_format(packing->arena, "%d %s", packing->count++, packing->heading);
    Text *place = map_get(&packing->pieces, key);
    if (place) return place;
    place = NEW(packing->arena, Text);
    *place = text_new(packing->arena);
    map_put(packing->arena, &packing->pieces, key, place);
    return place;
}

static void replace(Text *place, const char *piece, size_t size) {
    text_truncate(place, 0);
    text_add_bytes(place, piece, size);
}

// In an arena zlib cannot run out of memory, and has nothing to end.
static void *allocate(void *arena, unsigned count, unsigned size) {
    return arena_alloc(arena, count, size);
}

static void keep(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

static void add_piece(Packing *packing, Text *out, const char *piece, int size) {
    Arena scratch = {0};
    Text *place = next_place(packing);
    z_stream stream = {.zalloc = allocate, .zfree = keep, .opaque = &scratch};
    deflateInit(&stream, Z_BEST_COMPRESSION);
    if (place->length)
        deflateSetDictionary(&stream, (const Bytef *)place->data, (uInt)place->length);
    stream.next_in = (Bytef *)piece;
    stream.avail_in = (uInt)size;
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)size);
    uint8_t *packed = stream.next_out = NEW_ARRAY(&scratch, uint8_t, stream.avail_out);
    int status = deflate(&stream, Z_FINISH);
    assert(status == Z_STREAM_END);

    // With its padding it would be a field, and no word.
    const char *data = base64_encode(&scratch, packed, stream.total_out);
    text_format(out, "  " KEYWORD_PACKED " %.*s\n", (int)strcspn(data, "="), data);
    replace(place, piece, (size_t)size);
    arena_free(&scratch);
}

void packing_add_lines(Text *out, const char *lines) {
    Arena scratch = {0};
    Packing packing = {&scratch};
    Text waiting = text_new(&scratch);
    Directive directive = {0};
    for (const char *at = lines, *end; (end = strchr(at, '\n')); at = end + 1) {
        at = skip_blanks(at);
        if (at == end) continue;
        const char *keyword = arena_slice(&scratch, at, at + strcspn(at, " \n"));
        if (!packing_leaves_plain(keyword)) {
            text_add_bytes(&waiting, at, (size_t)(end + 1 - at));
            continue;
        }
        for (int start = 0; start < waiting.length; start += PIECE_BYTES)
            add_piece(&packing, out, waiting.data + start,
                      MIN_OF(waiting.length - start, PIECE_BYTES));
        text_truncate(&waiting, 0);

        const char *line = arena_slice(&scratch, at, end);
        directive_parse(&scratch, line, &directive);
        packing_follow(&packing, &directive);
        text_format(out, "%s%s\n", is_one_of(keyword, "run method end") ? "\n" : "", line);
    }
    assert(!waiting.length);
    arena_free(&scratch);
}

const char *packing_unpack(Packing *packing, const char *data, const Text **piece) {
    Arena scratch = {0};
    Text *place = next_place(packing);
    Bytes packed = base64_decode(&scratch, data);
    char *plain = NEW_ARRAY(&scratch, char, PIECE_BYTES);
    z_stream stream = {.next_in = packed.items,
                       .avail_in = (uInt)packed.count,
                       .next_out = (Bytef *)plain,
                       .avail_out = PIECE_BYTES,
                       .zalloc = allocate,
                       .zfree = keep,
                       .opaque = &scratch};
    inflateInit(&stream);
    int status = inflate(&stream, Z_FINISH);
    if (status == Z_NEED_DICT &&
        inflateSetDictionary(&stream, (const Bytef *)place->data, (uInt)place->length) == Z_OK)
        status = inflate(&stream, Z_FINISH);
    bool is_whole = status == Z_STREAM_END && !memchr(plain, '\0', stream.total_out);
    if (is_whole) replace(place, plain, stream.total_out);
    arena_free(&scratch);

    *piece = place;
    packing->unpacked_bytes += stream.total_out;
    if (packing->unpacked_bytes > (size_t)MAX_FILE_MIB << 20)
        return "unpacked, it is over the limit of 256 MiB for one file";
    return is_whole ? NULL : "this line cannot be unpacked, so the file was edited or merged";
}
