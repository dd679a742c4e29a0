#include "difftool/report/page.h"

#include "difftool/text/utf8.h"

#include <assert.h>

__attribute__((format(printf, 3, 0))) static void
add_styled(Page *page, Style style, const char *format, va_list arguments) {
    // The terminal's SGR parameters, in the order of Style.
    static const char *const codes[] = {NULL, "1", "2", "31", "32", "33", "36", "1;31", "1;32"};
    Arena scratch = {0};
    const char *string = arena_vformat(&scratch, format, arguments);
    bool styled = page->colour && style != STYLE_PLAIN && *string;
    if (styled) text_format(&page->text, "\033[%sm", codes[style]);
    utf8_add_visible(&page->text, string);
    if (styled) text_add(&page->text, "\033[0m");
    arena_free(&scratch);
}

Style severity_style(Severity severity) {
    static const Style styles[SEVERITY_COUNT] = {STYLE_ALARM, STYLE_YELLOW, STYLE_CYAN,
                                                 STYLE_GREEN};
    return styles[severity];
}

void page_add(Page *page, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_styled(page, style, format, arguments);
    va_end(arguments);
}

// Padding and empty gutters would otherwise leave blanks at the ends of lines.
void page_end_line(Page *page) {
    while (page->text.length && page->text.data[page->text.length - 1] == ' ')
        text_truncate(&page->text, page->text.length - 1);
    text_add_char(&page->text, '\n');
}

void page_line(Page *page, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_styled(page, style, format, arguments);
    va_end(arguments);
    page_end_line(page);
}

void page_paragraph(Page *page, const char *message) {
    for (const char *at = message;; at++) {
        int length = (int)strcspn(at, "\n");
        page_line(page, STYLE_PLAIN, "%.*s", length, at);
        at += length;
        if (!*at) return;
    }
}

void page_gap(Page *page) {
    int length = page->text.length;
    if (length >= 2 && !same(page->text.data + length - 2, "\n\n")) page_end_line(page);
}

void page_table(Page *page, const Strings *cells, int columns) {
    assert(columns > 0 && cells->count % columns == 0);
    int *widths = NEW_ARRAY(page->text.arena, int, columns);
    for (int i = 0; i < cells->count; i++)
        widths[i % columns] = MAX_OF(widths[i % columns], (int)strlen(cells->items[i]));
    for (int i = 0; i < cells->count; i++) {
        page_add(page, i < columns ? STYLE_BOLD : STYLE_PLAIN, "%s", cells->items[i]);
        int padding = widths[i % columns] + 2 - (int)strlen(cells->items[i]);
        page_add(page, STYLE_PLAIN, "%*s", padding, "");
        if (i % columns == columns - 1) page_end_line(page);
    }
}

Strings page_lines(const Page *page) {
    return strings_split(page->text.arena, page->text.data, "\n");
}

const char *visible_lines(Arena *arena, const Strings *lines) {
    Text text = text_new(arena);
    vec_each (line, *lines) {
        if (line != lines->items) text_add_char(&text, '\n');
        utf8_add_visible(&text, *line);
    }
    return text.data;
}

const char *visible_paragraph(Arena *arena, const char *text) {
    Strings lines = strings_split(arena, text, "\n");
    return visible_lines(arena, &lines);
}
