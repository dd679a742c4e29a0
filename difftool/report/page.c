#include "difftool/report/page.h"

#include "difftool/text/utf8.h"

static void add_styled(Page *page, Style style, const char *string) {
    static const char *const codes[] = {NULL, "1", "2", "31", "32", "33", "36", "1;31", "1;32"};
    bool styled = page->colour && style != STYLE_PLAIN && *string;
    if (styled) text_format(&page->text, "\033[%sm", codes[style]);
    utf8_add_visible(&page->text, string);
    if (styled) text_add(&page->text, "\033[0m");
}

__attribute__((format(printf, 3, 0))) static void
add_formatted(Page *page, Style style, const char *format, va_list arguments) {
    Arena scratch = {0};
    add_styled(page, style, arena_vformat(&scratch, format, arguments));
    arena_free(&scratch);
}

void page_add(Page *page, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(page, style, format, arguments);
    va_end(arguments);
}

void page_end_line(Page *page) {
    while (page->text.length && page->text.data[page->text.length - 1] == ' ')
        text_truncate(&page->text, page->text.length - 1);
    text_add_char(&page->text, '\n');
}

void page_line(Page *page, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(page, style, format, arguments);
    va_end(arguments);
    page_end_line(page);
}

void page_paragraph(Page *page, int indent, const char *message) {
    for (const char *at = message;; at++) {
        int length = (int)strcspn(at, "\n");
        page_line(page, STYLE_PLAIN, "%*s%.*s", at == message ? 0 : indent, "", length, at);
        at += length;
        if (!*at) return;
    }
}

void page_gap(Page *page) {
    int length = page->text.length;
    if (length >= 2 && !same(page->text.data + length - 2, "\n\n")) page_end_line(page);
}

void page_table(Page *page, const Strings *cells, int columns) {
    int *widths = NEW_ARRAY(page->text.arena, int, columns);
    for (int i = 0; i < cells->count; i++)
        widths[i % columns] = MAX_OF(widths[i % columns], (int)strlen(cells->items[i]));
    for (int i = 0; i < cells->count; i++) {
        page_add(page, i < columns ? STYLE_BOLD : STYLE_PLAIN, "%s", cells->items[i]);
        page_add(page, STYLE_PLAIN, "%*s", widths[i % columns] + 2 - (int)strlen(cells->items[i]),
                 "");
        if (i % columns == columns - 1) page_end_line(page);
    }
}
