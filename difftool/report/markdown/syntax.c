#include "difftool/report/markdown/syntax.h"

#include "difftool/text/utf8.h"

// In bytes. They keep one name, sentence or listing from taking the room of all the others.
enum { MAX_SPAN = 400, MAX_PROSE = 1500, MAX_BLOCK = 12000 };

const char markdown_list_head[] = "";

static const char *visible_within(Arena *arena, const char *string, int limit) {
    Text text = text_new(arena);
    utf8_add_visible(&text, string);
    if (text.length <= limit) return text.data;
    while (!utf8_length(text.data + limit)) limit--; // to the start of a character
    text_truncate(&text, limit);
    text_add(&text, "...");
    return text.data;
}

// Longer than any run of backticks in the text.
static const char *fence_for(Arena *arena, const char *text, size_t least) {
    size_t length = least;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        length = MAX_OF(length, strspn(at, "`") + 1);
    return memset(arena_alloc(arena, length + 1, 1), '`', length);
}

static const char *code_span(Arena *arena, const char *visible) {
    if (!*visible) return "";
    // A backtick next to the fence would lengthen it. Markdown drops one space at each end.
    const char *fence = fence_for(arena, visible, 1), *gap = strchr(visible, '`') ? " " : "";
    return arena_format(arena, "%s%s%s%s%s", fence, gap, visible, gap, fence);
}

const char *markdown_code(Arena *arena, const char *text) {
    return code_span(arena, visible_within(arena, text, MAX_SPAN));
}

// "a[i - 1]" is one word, and so are `jitgate record` and "K::add(int, int)".
static const char *end_of_word(const char *word) {
    const char *at = word;
    for (; *at && *at != ' '; at++) {
        bool opens_parameters = *at == '(' && at > word;
        if (*at != '[' && *at != '`' && !opens_parameters) continue;
        const char *close = strchr(at + 1, opens_parameters ? ')' : *at == '[' ? ']' : '`');
        if (close) at = close;
    }
    return at;
}

static bool needs_code_span(const char *word) {
    // Messages set commands and keys in backticks themselves.
    const char *close = *word == '`' ? strchr(word + 1, '`') : NULL;
    bool is_code_already = close && close > word + 1 && !close[1];
    if (is_code_already) return false;
    return strpbrk(word, "\\`*_[]<>&|~$#@:!") || strstr(word, "www.");
}

static int count_of(const char *start, const char *end, char wanted) {
    int count = 0;
    for (const char *at = start; at < end; at++) count += *at == wanted;
    return count;
}

// Narrows a word to what may be code. The sentence's own punctuation stays outside, as in
// "in `a[i]`, and", "(`K::add`)" and "`K::add`'s".
static void drop_punctuation(const char **start, const char **end) {
    bool is_aside = **start == '(';
    *start += is_aside;
    int unopened = count_of(*start, *end, ')') - count_of(*start, *end, '(');
    for (; *end > *start; --*end) {
        if (*end - *start > 2 && starts_with(*end - 2, "'s")) {
            --*end;
        } else if ((*end)[-1] == ')' ? unopened-- <= 0 : !strchr(".,;:", (*end)[-1])) {
            return;
        }
    }
}

const char *markdown_prose(Arena *arena, const char *text) {
    Text prose = text_new(arena);
    const char *at = skip_blanks(visible_within(arena, text, MAX_PROSE));
    while (*at) {
        const char *end = end_of_word(at), *start = at, *punctuation = end;
        drop_punctuation(&start, &punctuation);
        const char *word = arena_slice(arena, start, punctuation);
        text_add_bytes(&prose, at, (size_t)(start - at));
        text_add(&prose, needs_code_span(word) ? code_span(arena, word) : word);
        text_add_bytes(&prose, punctuation, (size_t)(end - punctuation));
        at = skip_blanks(end);
        if (*at) text_add_char(&prose, ' ');
    }
    return prose.data;
}

const char *markdown_block(Arena *arena, const char *language, const Strings *lines) {
    Text body = text_new(arena);
    int shown = 0;
    while (shown < lines->count && body.length < MAX_BLOCK)
        text_format(&body, "%s\n", visible_within(arena, lines->items[shown++], MAX_SPAN));
    int omitted = lines->count - shown;
    if (omitted) text_format(&body, "... %d more line%s left out\n", omitted, plural(omitted));
    const char *fence = fence_for(arena, body.data, 3);
    return arena_format(arena, "%s%s\n%s%s\n", fence, language, body.data, fence);
}

const char *markdown_collapsed(Arena *arena, const char *title, const char *language,
                               const Strings *lines) {
    const char *block = markdown_block(arena, language, lines);
    return arena_format(arena, "<details><summary>%s</summary>\n\n%s\n</details>\n", title, block);
}

// A bar ends a cell even inside code, unless it has a backslash.
const char *markdown_row(Arena *arena, const Strings *cells) {
    Text row = text_new(arena);
    vec_each (cell, *cells) {
        text_add(&row, "| ");
        for (const char *at = *cell; *at; at++)
            text_format(&row, "%s%c", *at == '|' ? "\\" : "", *at);
        text_add_char(&row, ' ');
    }
    text_add(&row, "|\n");
    return row.data;
}

const char *markdown_table_head(Arena *arena, const Strings *cells) {
    Text head = text_new(arena);
    text_add(&head, markdown_row(arena, cells));
    for (int i = 0; i < cells->count; i++) text_add(&head, "|---");
    text_add(&head, "|\n");
    return head.data;
}
