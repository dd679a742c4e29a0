// The lines of a snapshot file: a keyword, then words and key=value fields, then perhaps a comment.
// Anything that is not a plain word is quoted, so the program's own text cannot break a line.
#pragma once

#include "normalizer/base/text.h"

// Appends " word".
void record_add_word(Text *text, const char *word);
// Appends " key=value", or nothing if the value is NULL.
void record_add_field(Text *text, const char *key, const char *value);
// Appends " key=number", or nothing if the number is 0.
void record_add_number(Text *text, const char *key, int number);
// Appends " key=yes", or nothing.
void record_add_flag(Text *text, const char *key, bool flag);

typedef struct {
    const char *key; // NULL for a word
    const char *value;
} RecordPart;

typedef struct {
    VEC(RecordPart) parts;
    int length; // of the line without its indentation and comment
} Record;

// Reuses the record's storage. Returns false if a quotation is not closed.
bool record_parse(Arena *arena, const char *line, Record *record);
// The word at a position, or NULL. The keyword is at 0.
const char *record_word(const Record *record, int position);
const char *record_field(const Record *record, const char *key);
int record_number(const Record *record, const char *key);
