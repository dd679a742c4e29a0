// What a format writes on. Everything that goes through these functions is made visible first, so
// users' text cannot carry an escape sequence to a terminal; only the page itself writes those.
// A format that does its own escaping appends to the page's text directly.
#pragma once

#include "difftool/model/report.h"
#include "normalizer/isa/reading.h"

typedef enum { LAYOUT_AUTO, LAYOUT_SIDE, LAYOUT_UNIFIED } Layout;

// How the reader wants machine code shown. A zeroed Display is the default.
typedef struct {
    int width; // in columns; 0 if it is not known
    Layout layout;
    Syntax syntax;
} Display;

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_YELLOW,
    STYLE_CYAN,
    STYLE_ALARM,
    STYLE_SUCCESS
} Style;

typedef struct {
    Text text;
    bool colour;
    Display display;
} Page;

Style severity_style(Severity severity);
// A line break in the result is shown as \x0a. Use page_end_line() for a real one.
PRINTF_LIKE(3) void page_add(Page *page, Style style, const char *format, ...);
void page_end_line(Page *page);
// A whole line.
PRINTF_LIKE(3) void page_line(Page *page, Style style, const char *format, ...);
// A message that may have several lines.
void page_paragraph(Page *page, const char *message);
// Starts a new paragraph, unless one has just been started.
void page_gap(Page *page);
// Rows of `columns` cells each, aligned. The first row is the heading.
void page_table(Page *page, const Strings *cells, int columns);
// The lines that are not empty, for a format that quotes them.
Strings page_lines(const Page *page);

// Lines as one text, with nothing unprintable in it but the breaks between them.
const char *visible_lines(Arena *arena, const Strings *lines);
// The same for a text that may have breaks of its own.
const char *visible_paragraph(Arena *arena, const char *text);
