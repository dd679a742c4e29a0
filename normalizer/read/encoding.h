// Turns text as it was saved into UTF-8 whose lines end in LF or CRLF, a piece at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    ENCODING_UNKNOWN,
    ENCODING_BYTES,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE
} EncodingKind;

typedef struct {
    EncodingKind kind;
    bool ends_lines_with_cr;
    bool has_odd_byte; // a piece ended inside a UTF-16 unit
    uint8_t odd_byte;
    uint32_t high_surrogate;
} Encoding;

// Decides from the first piece, and does nothing after that.
void encoding_detect(Encoding *encoding, const char *piece, size_t size);
// How much room a piece needs to be converted. It is at most twice the size, plus 4.
size_t encoding_room_for(const Encoding *encoding, size_t size);
// Converts in place, and returns the new size.
size_t encoding_convert(Encoding *encoding, char *piece, size_t size);
