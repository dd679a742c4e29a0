#include "normalizer/read/blobs.h"

#include "normalizer/read/headers.h"

#include <stdlib.h>

static void adopt(Body *body, const Body *known) {
    body->compiler = known->compiler;
    body->compile_id = known->compile_id;
    body->osr = known->osr;
    body->osr_bci = known->osr_bci;
    body->bytecode_size = known->bytecode_size;
}

// Returns what was there before.
static Body *exchange(Blobs *blobs, Map *map, uint64_t address, Body *body) {
    void **place = map_place(blobs->arena, map, &address, sizeof address);
    Body *before = *place;
    *place = body;
    return before;
}

void blobs_meet_header(Blobs *blobs, uint64_t address, Body *header) {
    Body *copy = header->compiler ? arena_copy(blobs->arena, header, sizeof *header) : NULL;
    const Body *known = exchange(blobs, &blobs->headers, address, copy);
    if (known && !header->compiler) adopt(header, known);
}

void blobs_meet_body(Blobs *blobs, uint64_t address, Body *body) {
    if (address && !body->compile_id) exchange(blobs, &blobs->bodies, address, body);
}

void blobs_meet_tag(Blobs *blobs, const Tag *tag) {
    const char *address = tag_value(tag, "address"), *compiler = tag_value(tag, "compiler"),
               *kind = tag_value(tag, "compile_kind");
    Body known = {.compiler =
                      same(kind, "c2n") ? "native" : header_compiler(compiler ? compiler : ""),
                  .compile_id = tag_number(tag, "compile_id", 0),
                  .osr = same(kind, "osr"),
                  .bytecode_size = tag_number(tag, "bytes", 0)};
    if (!address || !known.compiler) return;
    uint64_t blob = strtoull(address, NULL, 16);
    Body *printed = exchange(blobs, &blobs->bodies, blob, NULL);
    if (printed) {
        adopt(printed, &known);
    } else {
        blobs_meet_header(blobs, blob, &known);
    }
}
