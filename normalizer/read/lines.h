// Reads lines from a file or from memory, holding only a window of a large file. The text may be
// gzipped, be UTF-8 or UTF-16, and end its lines in any way.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

#include <zlib.h>

#define LINES_CHANGED "it changed while it was being read"

// Some whole lines of a file.
typedef struct {
    int64_t start, end; // in bytes
    int first_line;
} Passage;

typedef struct {
    Arena *arena;
    const char *name; // for messages
    int number;       // of the line returned last
    gzFile file;
    bool is_on_disk;     // `name` is the path of a regular file
    bool reads_passages; // and then `descriptor` stands in for `file`
    int descriptor;
    int64_t passage_end;
    int64_t offset; // of the window in the file
    char *buffer;
    size_t start, end, capacity;
    const char *utf16; // iconv's name for the encoding, or NULL if the bytes need no conversion
    Text unconverted;  // the part of a character that the last piece ended in
    bool has_begun, ends_lines_with_cr;
    char *last;      // the line returned last
    Passage place;   // where that is
    int indentation; // how many spaces it starts with
    bool repeat;
    const char *problem;
} Lines;

// "-" is standard input. Close what was opened with lines_close().
bool lines_open(Lines *lines, Arena *arena, const char *path, Error *error);
void lines_from_memory(Lines *lines, Arena *arena, const char *name, const char *data, size_t size);

// Whether the file holds the lines as they are returned, so that their places can be read again.
// This is known once a line has been read.
bool lines_can_be_reread(const Lines *lines);
// Starts such a file again from its first line.
void lines_rewind(Lines *lines);
// Opens such a file again. It has no lines until lines_go_to(); `problem` says if it is gone.
void lines_reopen(Lines *lines, Arena *arena, const char *path);
// Makes the passage's lines the only ones that are left.
void lines_go_to(Lines *lines, Passage passage);

// Returns the next line without its ending, or NULL at the end. The caller may change the line,
// which lasts until the next call.
char *lines_next(Lines *lines);
// Passes over blank lines, and those that are spaces and then "0x" or ";": the rows of a body.
void lines_skip_rows(Lines *lines);
// Returns the line that lines_next() will return.
const char *lines_peek(Lines *lines);
// Returns false if the lines ended early because reading failed.
bool lines_close(Lines *lines, Error *error);
