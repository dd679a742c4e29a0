// A label and the jumps to it make one span, which is drawn in one lane. Spans take the first lane
// that is free, the shortest first, so an inner loop lies nearer the code than the loop around it.
// Each cell collects the directions in which lines leave it, and those choose its glyph.
#include "difftool/report/text/jumps.h"

// Beyond this many lanes a drawing hides more than it shows. Each jump still names its label.
enum { MAX_LANES = 5, MAX_WIDTH = MAX_LANES + 1 };
enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, ARROW = 16 };

typedef struct {
    int first, last;
    Ints ends; // the label's item, and then each jump's
} Span;

typedef VEC(Span) Spans;

static int shortest_first(const void *left, const void *right) {
    const Span *a = left, *b = right;
    int order = (a->last - a->first) - (b->last - b->first);
    return order ? order : a->first - b->first;
}

static Spans find_spans(Arena *arena, const Column *column) {
    Span *all = NEW_ARRAY(arena, Span, column->count); // by item; only labels use theirs
    Map by_label[SIDES] = {{0}}; // in a unified column, each side may have its own line for a label
    for (int i = 0; i < column->count; i++) {
        const CodeItem *item = &column->items[i];
        if (item->kind != ITEM_LABEL) continue;
        all[i] = (Span){i, i};
        vec_push(arena, all[i].ends, i);
        map_put(arena, &by_label[item->sign != LINE_REMOVED], item->label, &all[i]);
    }
    for (int i = 0; i < column->count; i++) {
        const CodeItem *item = &column->items[i];
        if (item->kind != ITEM_INSTRUCTION || !item->label) continue;
        SideIndex side = item->sign == LINE_REMOVED ? OLD : NEW;
        Span *span = map_get(&by_label[side], item->label);
        if (!span) span = map_get(&by_label[!side], item->label);
        if (!span) continue; // the label is folded away
        span->first = MIN_OF(span->first, i);
        span->last = MAX_OF(span->last, i);
        vec_push(arena, span->ends, i);
    }
    Spans spans = {0};
    for (int i = 0; i < column->count; i++) {
        if (all[i].ends.count > 1) vec_push(arena, spans, all[i]);
    }
    vec_sort(spans, shortest_first);
    return spans;
}

// Cell 0 touches the code, and the lanes count outwards from 1.
static uint8_t *cell_at(const Margin *margin, int item, int lane) {
    return &margin->cells[item * MAX_WIDTH + lane];
}

static bool is_free(const Margin *margin, const Span *span, int lane) {
    for (int item = span->first; item <= span->last; item++) {
        if (*cell_at(margin, item, lane) & (UP | DOWN)) return false;
    }
    return true;
}

static void draw_span(Margin *margin, const Span *span, int lane) {
    for (int item = span->first; item < span->last; item++) {
        *cell_at(margin, item, lane) |= DOWN;
        *cell_at(margin, item + 1, lane) |= UP;
    }
    vec_each (end, span->ends) {
        *cell_at(margin, *end, lane) |= RIGHT;
        for (int inner = 0; inner < lane; inner++) *cell_at(margin, *end, inner) |= LEFT | RIGHT;
    }
    *cell_at(margin, span->ends.items[0], 0) = ARROW;
    margin->width = MAX_OF(margin->width, lane + 1);
}

Margin margin_draw(Arena *arena, const Column *column) {
    Margin margin = {0, NEW_ARRAY(arena, uint8_t, column->count * MAX_WIDTH)};
    Spans spans = find_spans(arena, column);
    vec_each (span, spans) {
        int lane = 1;
        while (lane <= MAX_LANES && !is_free(&margin, span, lane)) lane++;
        if (lane <= MAX_LANES) draw_span(&margin, span, lane);
    }
    return margin;
}

const char *margin_text(Arena *arena, const Margin *margin, int item, bool is_continuation) {
    // By the set of directions, and then ARROW.
    static const char *const glyphs[] = {" ", "│", "│", "│", "─", "┘", "┐", "┤", "─",
                                         "└", "┌", "├", "─", "┴", "┬", "┼", ">"};
    Text text = text_new(arena);
    // Beside the rest of a wrapped line, only the lines that go on downwards are drawn.
    int mask = is_continuation ? DOWN : 0xff;
    for (int lane = margin->width - 1; lane >= 0; lane--)
        text_add(&text, glyphs[*cell_at(margin, item, lane) & mask]);
    return text.data;
}
