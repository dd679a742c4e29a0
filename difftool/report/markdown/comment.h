// A Markdown document that fits in a GitHub comment. It is put together from pieces; when they are
// too many, the least important are left out, and the document says so.
#pragma once

#include "difftool/report/markdown/syntax.h"

// A comment may have 65,536 characters. This counts bytes, and leaves room for the note on what
// was left out, and for a bot's marker.
enum { SHEET_BYTES = 64000 };

typedef struct {
    int rank;            // 0 is the most important. Among equals, the earlier piece is
    const char *heading; // NULL for a paragraph. Rows that share this pointer follow it as one list
    const char *noun;    // what it is, for counting those that are left out: "table row"
    const char *text;
} Piece;

typedef struct {
    Arena *arena;
    VEC(Piece) pieces;
} Sheet;

// A paragraph of the highest rank.
PRINTF_LIKE(2) void sheet_say(Sheet *sheet, const char *format, ...);
void sheet_add(Sheet *sheet, Piece piece);
void sheet_finish(const Sheet *sheet, Text *text);
