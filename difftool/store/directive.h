// A line of a snapshot file, read like an assembler's directive: a keyword, then words and
// key=value fields, then perhaps a comment.
//
//     called what=K::mix bci=12 reason="too big"   # a comment
//
// Anything that is not a plain word is quoted, so the program's own text cannot break a line.
#pragma once

#include "normalizer/base/text.h"

// Appends " word".
void directive_add_word(Text *text, const char *word);
// Appends " key=value", or nothing if the value is NULL.
void directive_add_field(Text *text, const char *key, const char *value);
// Appends " key=number", or nothing if the number is 0.
void directive_add_number(Text *text, const char *key, int number);
// Appends " key=rate" to four digits, or nothing if the rate is 0.
void directive_add_rate(Text *text, const char *key, float rate);
// Appends " key=yes", or nothing.
void directive_add_flag(Text *text, const char *key, bool flag);

typedef struct {
    const char *key; // NULL for a word
    const char *value;
} DirectivePart;

typedef struct {
    VEC(DirectivePart) parts;
    int length; // of the line without its indentation and comment
} Directive;

// Reuses the directive's storage. Returns false if a quotation is not closed.
bool directive_parse(Arena *arena, const char *line, Directive *directive);
// The word at a position, or NULL. The keyword is at 0.
const char *directive_word(const Directive *directive, int position);
const char *directive_field(const Directive *directive, const char *key);
int directive_number(const Directive *directive, const char *key);
// 0 unless the field is a positive, finite number.
float directive_rate(const Directive *directive, const char *key);
