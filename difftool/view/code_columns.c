#include "difftool/view/code_columns.h"

typedef struct {
    Arena *arena;
    const CodeView *view;
    Column *columns;       // for a unified column, the hunk that is being gathered
    Column *unified;       // or NULL
    Map wanted;            // the labels that a shown instruction jumps to
    int next_block[SIDES]; // the first whose label has not been passed
    const JavaLine *last_line[SIDES];
} Setter;

static const LineKind signs[SIDES] = {LINE_REMOVED, LINE_ADDED};

static const char *target_label(const CodeView *view, SideIndex side, const CodeCell *cell) {
    if (!cell->text || cell->target == NONE) return NULL;
    const CodeBlock *target = &view->sides[side].blocks.items[cell->target];
    return target->cold ? NULL : target->label;
}

// Ends a hunk, by making the two columns equally long, or by listing one after the other.
static void level(Setter *setter) {
    Column *columns = setter->columns;
    for (SideIndex side = OLD; side < SIDES; side++) {
        if (setter->unified) {
            vec_each (item, columns[side]) vec_push(setter->arena, *setter->unified, *item);
            columns[side].count = 0;
        }
        while (!setter->unified && columns[side].count < columns[!side].count)
            vec_push(setter->arena, columns[side], (CodeItem){ITEM_BLANK, "", .sign = LINE_SAME});
    }
}

// Adds what each side has for one line; a blank item is nothing. A shared line has no sign, and a
// unified column shows it once, as the new side has it.
static void add(Setter *setter, CodeItem old, CodeItem new, bool is_shared) {
    CodeItem items[] = {old, new};
    if (!old.kind && !new.kind) return;
    if (is_shared) level(setter);
    for (SideIndex side = is_shared && setter->unified ? NEW : OLD; side < SIDES; side++) {
        items[side].sign = is_shared ? LINE_SAME : signs[side];
        Column *column = is_shared && setter->unified ? setter->unified : &setter->columns[side];
        if (items[side].kind) vec_push(setter->arena, *column, items[side]);
    }
}

static void add_heading(Setter *setter, CodeItem old, CodeItem new) {
    add(setter, old, new, setter->unified ? same(old.text, new.text) : old.kind && new.kind);
}

static CodeItem label_at(Setter *setter, SideIndex side, const Passage *passage) {
    const CodeSide *code = &setter->view->sides[side];
    int *next = &setter->next_block[side];
    while (*next < code->blocks.count && code->blocks.items[*next].row < passage->row) ++*next;
    if (*next == code->blocks.count || code->blocks.items[*next].row > passage->row)
        return (CodeItem){0};
    const CodeBlock *block = &code->blocks.items[*next];
    if (!code_block_stands_out(block) && !map_get(&setter->wanted, block->label))
        return (CodeItem){0};
    return (CodeItem){ITEM_LABEL,
                      arena_format(setter->arena, "%s:%s%s%s", block->label,
                                   *block->title ? " " : "", block->title,
                                   block->moved ? " (moved)" : ""),
                      block->label};
}

static CodeItem java_line_at(Setter *setter, SideIndex side, const CodeCell *cell) {
    if (!cell->text || cell->line == NONE) return (CodeItem){0};
    const JavaLine *line = &setter->view->sides[side].lines.items[cell->line];
    if (line == setter->last_line[side]) return (CodeItem){0};
    setter->last_line[side] = line;
    const char *folder_end = strrchr(line->file, '/');
    return (CodeItem){
        ITEM_JAVA,
        line->text ? arena_format(setter->arena, "// %d: %s", line->number, skip_blanks(line->text))
                   : arena_format(setter->arena, "// %s:%d",
                                  folder_end ? folder_end + 1 : line->file, line->number)};
}

static CodeItem instruction_at(const CodeView *view, SideIndex side, const CodeRow *row) {
    const CodeCell *cell = &row->cells[side];
    if (!cell->text) return (CodeItem){0};
    return (CodeItem){ITEM_INSTRUCTION, cell->text, target_label(view, side, cell), row->change,
                      .marked = row->marked && (side == NEW || !row->cells[NEW].text)};
}

static CodeItem summary_at(const CodeView *view, SideIndex side, const Passage *passage) {
    for (int row = passage->row; row < passage->row + passage->count; row++) {
        if (view->rows.items[row].cells[side].text)
            return (CodeItem){ITEM_SUMMARY, passage->summary};
    }
    return (CodeItem){0};
}

static void add_passage(Setter *setter, const Passage *passage) {
    const CodeView *view = setter->view;
    const CodeRow *row = &view->rows.items[passage->row];
    add_heading(setter, label_at(setter, OLD, passage), label_at(setter, NEW, passage));
    if (passage->summary) {
        add_heading(setter, summary_at(view, OLD, passage), summary_at(view, NEW, passage));
        return;
    }
    bool is_shared = setter->unified ? change_is_renaming(row->change)
                                     : row->cells[OLD].text && row->cells[NEW].text;
    add(setter, java_line_at(setter, OLD, &row->cells[OLD]),
        java_line_at(setter, NEW, &row->cells[NEW]), is_shared);
    add(setter, instruction_at(view, OLD, row), instruction_at(view, NEW, row), is_shared);
}

static void set_columns(Setter *setter, Folding folding) {
    Passages passages = code_fold(setter->arena, setter->view, folding);
    vec_each (passage, passages) {
        for (SideIndex side = OLD; !passage->summary && side < SIDES; side++) {
            const char *label = target_label(setter->view, side,
                                             &setter->view->rows.items[passage->row].cells[side]);
            if (label) map_put(setter->arena, &setter->wanted, label, passage);
        }
    }
    vec_each (passage, passages) add_passage(setter, passage);
    level(setter);
}

void code_side_by_side(Arena *arena, const CodeView *view, Folding folding, Column columns[SIDES]) {
    columns[OLD] = columns[NEW] = (Column){0};
    set_columns(&(Setter){arena, view, columns}, folding);
}

Column code_unified(Arena *arena, const CodeView *view, Folding folding) {
    Column column = {0};
    set_columns(&(Setter){arena, view, (Column[SIDES]){{0}}, &column}, folding);
    return column;
}

void code_add_diff_lines(Arena *arena, const CodeView *view, Folding folding, DiffLines *lines) {
    static const char *const prefixes[] = {
        [ITEM_LABEL] = "", [ITEM_INSTRUCTION] = "  ", [ITEM_SUMMARY] = "... "};
    Column column = code_unified(arena, view, folding);
    vec_each (item, column) {
        if (item->kind == ITEM_JAVA) continue;
        vec_push(arena, *lines,
                 (DiffLine){item->kind == ITEM_SUMMARY ? LINE_TITLE : item->sign,
                            .marked = item->marked,
                            .text = arena_format(arena, "%s%s", prefixes[item->kind], item->text)});
    }
}

void code_spell_out(Arena *arena, Report *report) {
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            if (method->code.count || method->status != STATUS_CHANGED) continue;
            vec_each (body, method->bodies)
                code_add_diff_lines(arena, body, FOLD_WHOLE, &method->code);
        }
    }
}
