// The lines that start with an address, and the kinds of text that can follow it.
#pragma once

#include "normalizer/base/text.h"

typedef enum {
    ROW_OTHER,
    ROW_PLUGIN_BYTES,
    ROW_PLUGIN_CONSTANTS,
    ROW_CONSTANT, // "0x3fc00000      0x000000003fc00000"
    ROW_COMMENT,
    ROW_HEX, // "8984 2400 | c0fe ff55 |"
    ROW_TEXT,
} RowKind;

// Returns the text after "0x00007f4d6488eb20:", or NULL if the line does not start so.
const char *row_split(const char *line, uint64_t *address);
// Whether the line is what a cut within the address has left of a row.
bool row_is_start_of_address(const char *line);
// Returns the text after JITWatch's "L000c:", or NULL.
const char *row_split_label(const char *line, int *label);
RowKind row_kind(const char *text);
// Appends the bytes of a row of kind ROW_HEX, ROW_CONSTANT or ROW_PLUGIN_*. Returns where they end.
const char *row_read_bytes(Arena *arena, RowKind kind, const char *text, Bytes *bytes);
// Whether a line lacks its end, and `rest` may be that end. With `was_cut`, someone else's text
// ended the line.
bool row_is_continued_by(const char *line, bool was_cut, const char *rest);
// Whether a line that means nothing by itself looks like a piece of a row or of a comment.
bool row_is_fragment(const char *line);
