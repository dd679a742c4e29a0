// Code is set in one pane, or in two. Each line of a pane has a gutter of marks, a margin in which
// the jumps are drawn, and then the text:
//
//   >+  ┌─   jae trap(range_check)
//
// Sampled code has a column of shares before that, or on its own instead of the gutter.
#include "difftool/report/text/code.h"

#include "difftool/report/text/jumps.h"
#include "difftool/text/utf8.h"

#include <assert.h>

enum {
    SIDE_BY_SIDE_FROM = 120, // columns; each side then holds a three-operand vector instruction
    UNKNOWN_WIDTH = 140,
    MAX_WIDTH = 180, // wider columns only take the two sides further apart
    LEAST_TEXT_WIDTH = 12,
    INDENT = 2,
    GUTTER = 4, // the mark, the side, the change and a space
    DIVIDER = 2,
    SHARE = 7, // "100.0% "
};

typedef struct {
    Column column;
    Margin margin;
    int width; // of the text alone
    bool has_shares, has_gutter;
} Pane;

Style text_line_style(LineKind kind) {
    if (kind == LINE_SAME) return STYLE_PLAIN;
    if (kind == LINE_TITLE) return STYLE_FAINT;
    return kind == LINE_ADDED ? STYLE_GREEN : STYLE_RED;
}

void text_share(Page *page, double share) {
    enum { STRIKING_PERCENT = 5 };
    static const double least_shown = 0.05; // what rounds to 0.1
    if (share < least_shown) {
        page_add(page, STYLE_PLAIN, "%*s", SHARE, "");
    } else {
        page_add(page, share >= STRIKING_PERCENT ? STYLE_RED : STYLE_PLAIN, "%5.1f%% ", share);
    }
}

static Style style_of(const CodeItem *item) {
    if (item->kind == ITEM_LABEL) return STYLE_BOLD;
    if (item->kind == ITEM_JAVA) return STYLE_CYAN;
    if (item->kind != ITEM_INSTRUCTION) return STYLE_FAINT;
    bool is_edited = item->change == CHANGE_CONSTANT || item->change == CHANGE_OPERANDS;
    return is_edited && item->sign == LINE_SAME ? STYLE_YELLOW : text_line_style(item->sign);
}

static const char *text_of(Arena *arena, Arch arch, Syntax syntax, const CodeItem *item) {
    Text text = text_new(arena);
    text_add(&text, item->kind == ITEM_LABEL ? " " : "   ");
    if (item->kind == ITEM_SUMMARY) text_add(&text, "... ");
    bool is_insn = item->kind == ITEM_INSTRUCTION;
    utf8_add_visible(&text, is_insn ? reading_spell(arena, arch, syntax, item->text) : item->text);
    return text.data;
}

static void add_gutter(Page *page, const CodeItem *item, Legend *legend) {
    // An instruction that is only added or removed has said so with its sign.
    bool is_paired = item->kind == ITEM_INSTRUCTION && (int)item->change != (int)item->sign;
    char change = (char)(is_paired ? item->change : ' ');
    legend->used[(int)change] = true;
    legend->used['>'] |= item->marked;
    page_add(page, STYLE_BOLD, "%s", item->marked ? ">" : " ");
    page_add(page, item->kind == ITEM_INSTRUCTION ? style_of(item) : STYLE_FAINT, "%c%c ",
             (char)item->sign, change);
}

// Adds as much of `*rest` as fits the pane, and returns the columns that are left. Java lines are
// cut short, since the finding quotes them. Anything else goes on in the next line.
static int add_text(Page *page, const Pane *pane, const CodeItem *item, const char **rest,
                    int indent) {
    int room = pane->width - indent, used = 0;
    const char *end = utf8_fit(*rest, room, &used);
    bool is_cut = *end && item->kind == ITEM_JAVA;
    if (is_cut) end = utf8_fit(*rest, room - 1, &used);
    page_add(page, style_of(item), "%*s%.*s%s", indent, "", (int)(end - *rest), *rest,
             is_cut ? "…" : "");
    *rest = is_cut ? "" : end;
    return room - used - is_cut;
}

// Item `index` of each pane, on as many lines as the longest needs.
static void add_line(Page *page, Arch arch, const Pane *panes, int count, int index,
                     Legend *legend) {
    enum { WRAP_INDENT = 5 };
    Arena scratch = {0};
    const char *rests[SIDES] = {"", ""};
    for (int i = 0; i < count; i++)
        rests[i] = text_of(&scratch, arch, page->display.syntax, &panes[i].column.items[index]);
    for (bool wrapped = false; !wrapped || *rests[OLD] || *rests[NEW]; wrapped = true) {
        page_add(page, STYLE_PLAIN, "%*s", INDENT, "");
        for (int i = 0; i < count; i++) {
            const CodeItem *item = &panes[i].column.items[index];
            if (panes[i].has_shares) text_share(page, wrapped ? 0 : item->heat);
            if (panes[i].has_gutter)
                add_gutter(page, wrapped ? &(CodeItem){.sign = LINE_SAME} : item, legend);
            page_add(page, STYLE_FAINT, "%s",
                     margin_text(&scratch, &panes[i].margin, index, wrapped));
            int left = add_text(page, &panes[i], item, &rests[i], wrapped ? WRAP_INDENT : 0);
            if (i + 1 < count) page_add(page, STYLE_FAINT, "%*s ┃", left, "");
        }
        page_end_line(page);
    }
    arena_free(&scratch);
}

void text_code(Page *page, const CodeView *view, Folding folding, Legend *legend) {
    int width = page->display.width;
    Layout layout = page->display.layout;
    if (layout == LAYOUT_AUTO) layout = width >= SIDE_BY_SIDE_FROM ? LAYOUT_SIDE : LAYOUT_UNIFIED;
    if (!view->sides[OLD].blocks.count) layout = LAYOUT_UNIFIED; // one pane would be empty

    Arena scratch = {0};
    Column columns[SIDES];
    int count = layout == LAYOUT_SIDE ? SIDES : 1;
    if (layout == LAYOUT_SIDE) {
        code_side_by_side(&scratch, view, folding, columns);
        assert(columns[OLD].count == columns[NEW].count);
        width = width ? MIN_OF(width, MAX_WIDTH) : UNKNOWN_WIDTH;
        width = (width - INDENT - DIVIDER) / SIDES;
        page_line(page, STYLE_FAINT, "%*s%-*s ┃%*safter", INDENT + GUTTER, "",
                  MAX_OF(width - GUTTER, 0), "before", GUTTER, "");
    } else {
        columns[0] = code_unified(&scratch, view, folding);
        width = width ? width - INDENT : INT32_MAX; // nothing wraps in a file or a pipe
    }

    Pane panes[SIDES];
    for (int i = 0; i < count; i++) {
        Margin margin = margin_draw(&scratch, &columns[i]);
        bool has_shares = false;
        vec_each (item, columns[i]) has_shares |= item->heat > 0;
        bool has_gutter = !has_shares || view->sides[OLD].blocks.count;
        for (int at = 0; !has_gutter && at < columns[i].count; at++)
            columns[i].items[at].sign = LINE_SAME;
        int taken = has_shares * SHARE + has_gutter * GUTTER + margin.width;
        panes[i] = (Pane){columns[i], margin, MAX_OF(width - taken, LEAST_TEXT_WIDTH), has_shares,
                          has_gutter};
    }
    for (int index = 0; index < columns[0].count; index++)
        add_line(page, view->arch, panes, count, index, legend);
    arena_free(&scratch);
}

void text_plain_code(Page *page, const DiffLines *lines) {
    vec_each (line, *lines) {
        page_add(page, STYLE_BOLD, "%*s%c", INDENT, "", line->marked ? '>' : ' ');
        page_line(page, text_line_style(line->kind), " %c %s",
                  line->kind == LINE_TITLE ? ' ' : (char)line->kind, line->text);
    }
}

void text_legend(Page *page, const Legend *legend) {
    Arena *arena = page->text.arena;
    Strings entries = {0};
    if (legend->used['>']) vec_push(arena, entries, "> the finding");
    if (legend->used[CHANGE_OPERANDS]) vec_push(arena, entries, "! other operands");
    if (legend->used[CHANGE_CONSTANT]) vec_push(arena, entries, "# another constant");
    if (legend->used[CHANGE_REGISTER]) vec_push(arena, entries, "~ only other registers or order");
    if (!entries.count) return;
    page_line(page, STYLE_FAINT, "  Gutter: %s", strings_join(arena, &entries, ", "));
}
