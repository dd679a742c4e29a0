#include "difftool/report/markdown/comment.h"

void sheet_add(Sheet *sheet, Piece piece) { vec_push(sheet->arena, sheet->pieces, piece); }

void sheet_say(Sheet *sheet, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(sheet->arena, format, arguments);
    va_end(arguments);
    sheet_add(sheet,
              (Piece){.noun = "paragraph", .text = arena_format(sheet->arena, "%s\n", text)});
}

static int compare_importance(const void *left, const void *right) {
    const Piece *a = *(const Piece *const *)left, *b = *(const Piece *const *)right;
    return a->rank != b->rank ? a->rank - b->rank : (a > b) - (a < b);
}

// It stops at the first piece that does not fit, so nothing is shown without what it belongs to.
static bool *choose(const Sheet *sheet) {
    VEC(const Piece *) order = {0};
    vec_each (piece, sheet->pieces) vec_push(sheet->arena, order, piece);
    vec_sort(order, compare_importance);
    bool *kept = NEW_ARRAY(sheet->arena, bool, order.count);
    const char *heading = NULL;
    size_t size = 0;
    for (int i = 0; i < order.count; i++) {
        const Piece *piece = order.items[i];
        size += strlen(piece->text) + !piece->heading;
        if (piece->heading && piece->heading != heading) size += strlen(piece->heading) + 1;
        if (size > SHEET_BYTES) break;
        heading = piece->heading;
        kept[piece - sheet->pieces.items] = true;
    }
    return kept;
}

static void add_omissions(const Sheet *sheet, const bool *kept, Text *text) {
    Strings nouns = {0}, counts = {0};
    for (int i = 0; i < sheet->pieces.count; i++) {
        if (!kept[i]) strings_add_once(sheet->arena, &nouns, sheet->pieces.items[i].noun);
    }
    vec_each (noun, nouns) {
        int count = 0;
        for (int i = 0; i < sheet->pieces.count; i++)
            count += !kept[i] && same(sheet->pieces.items[i].noun, *noun);
        vec_push(sheet->arena, counts,
                 arena_format(sheet->arena, "%d %s%s", count, *noun, plural(count)));
    }
    if (nouns.count)
        text_format(text,
                    "\n**Left out to stay under GitHub's 65,536 characters:** %s. The JSON report "
                    "has them all.\n",
                    strings_join(sheet->arena, &counts, ", "));
}

void sheet_finish(const Sheet *sheet, Text *text) {
    const bool *kept = choose(sheet);
    const char *heading = NULL;
    for (int i = 0; i < sheet->pieces.count; i++) {
        const Piece *piece = &sheet->pieces.items[i];
        if (!kept[i]) continue;
        if (!piece->heading || piece->heading != heading)
            text_format(text, "%s%s", text->length ? "\n" : "",
                        piece->heading ? piece->heading : "");
        heading = piece->heading;
        text_add(text, piece->text);
    }
    add_omissions(sheet, kept, text);
}
