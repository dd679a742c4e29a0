// text/ handles what people wrote and will read: utf8 makes it safe to show, and suggest guesses
// what a mistyped name meant.
//
// Names, source lines and a workload's output may hold any bytes. These keep them from acting on a
// terminal or a CI runner, or spoiling a file. utf8proc says what is valid and how wide it is.
#pragma once

#include "normalizer/base/text.h"

// The bytes of the valid character at `at`, or 0 if there is none.
int utf8_length(const char *at);
// The valid character at `at`.
uint32_t utf8_code(const char *at);
// Like utf8_length(), but 0 for a control character too.
int utf8_printable_length(const char *at);
// Appends `string` with each byte that is not printable written as \xNN, and a tab as spaces.
// So is a byte that would make the line a command to a CI runner.
void utf8_add_visible(Text *text, const char *string);
// Where the most of a printable string ends that fits in `room` columns of a terminal, and how many
// columns that takes.
const char *utf8_fit(const char *string, int room, int *columns);
// A copy in which each invalid byte is U+FFFD.
const char *utf8_repaired(Arena *arena, const char *string);
// The text converted from an encoding. It stays as it is if that is NULL, or iconv cannot do it.
const char *utf8_from(Arena *arena, const char *encoding, const Text *text);
