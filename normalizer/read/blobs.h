// JDK 8 heads a body with only the address of its nmethod. The compiler, the id and whether it is
// OSR are in an <nmethod> tag with that address, which may come before or after the code.
#pragma once

#include "normalizer/listing.h"
#include "normalizer/read/tag.h"

// By address. An entry is used once, since the JVM gives the address to later code.
typedef struct {
    Arena *arena;
    Map headers; // those that await their code
    Map bodies;  // those that await their tag
} Blobs;

// Completes a header from an earlier tag, or keeps it for a second printing of the same code.
void blobs_meet_header(Blobs *blobs, uint64_t address, Body *header);
void blobs_meet_body(Blobs *blobs, uint64_t address, Body *body);
void blobs_meet_tag(Blobs *blobs, const Tag *tag);
