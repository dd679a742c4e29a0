// Users' text in GitHub's Markdown. Whatever could be markup, a link, an emoji or a mention is set
// as code, since a backslash does not stop the last three. Text that is too long is cut.
#pragma once

#include "normalizer/base/text.h"

const char *markdown_code(Arena *arena, const char *text);
// One line of a paragraph.
const char *markdown_prose(Arena *arena, const char *text);
// A fenced block, with a line break after it.
const char *markdown_block(Arena *arena, const char *language, const Strings *lines);
// The same, closed until it is clicked. `title` is jitgate's own text.
const char *markdown_collapsed(Arena *arena, const char *title, const char *language,
                               const Strings *lines);
// `cells` are Markdown already.
const char *markdown_row(Arena *arena, const Strings *cells);
// A table's first row, and the line under it.
const char *markdown_table_head(Arena *arena, const Strings *cells);
// A list has no head, but its items need one pointer to share.
extern const char markdown_list_head[];
