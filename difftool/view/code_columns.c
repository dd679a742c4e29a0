#include "difftool/view/code_columns.h"

typedef struct {
    Arena *arena;
    const CodeView *view;
    Column *columns;       // for a unified column, the hunk that is being gathered
    Column *unified;       // or NULL
    Map wanted;            // the labels that a shown instruction jumps to
    int next_block[SIDES]; // the first whose label has not been passed
    const JavaLine *last_line[SIDES];
} ColumnWriter;

static const LineKind signs[SIDES] = {LINE_REMOVED, LINE_ADDED};

static const char *target_label(const CodeView *view, SideIndex side, const CodeCell *cell) {
    if (!cell->text || cell->target == NONE) return NULL;
    const CodeBlock *target = &view->sides[side].blocks.items[cell->target];
    return target->cold ? NULL : target->label;
}

// Ends a hunk, by making the two columns equally long, or by listing one after the other.
static void end_hunk(ColumnWriter *writer) {
    Column *columns = writer->columns;
    for (SideIndex side = OLD; side < SIDES; side++) {
        if (writer->unified) {
            vec_each (item, columns[side]) vec_push(writer->arena, *writer->unified, *item);
            columns[side].count = 0;
        }
        while (!writer->unified && columns[side].count < columns[!side].count)
            vec_push(writer->arena, columns[side], (CodeItem){ITEM_BLANK, "", .sign = LINE_SAME});
    }
}

// Adds what each side has for one line; a blank item is nothing. A shared line has no sign, and a
// unified column shows it once, as the new side has it.
static void add_items(ColumnWriter *writer, CodeItem old, CodeItem new, bool is_shared) {
    CodeItem items[] = {old, new};
    if (!old.kind && !new.kind) return;
    if (is_shared) end_hunk(writer);
    for (SideIndex side = is_shared && writer->unified ? NEW : OLD; side < SIDES; side++) {
        items[side].sign = is_shared ? LINE_SAME : signs[side];
        Column *column = is_shared && writer->unified ? writer->unified : &writer->columns[side];
        if (items[side].kind) vec_push(writer->arena, *column, items[side]);
    }
}

static void add_heading(ColumnWriter *writer, CodeItem old, CodeItem new) {
    add_items(writer, old, new, writer->unified ? same(old.text, new.text) : old.kind && new.kind);
}

static CodeItem label_at(ColumnWriter *writer, SideIndex side, const Segment *segment) {
    const CodeSide *code = &writer->view->sides[side];
    int *next = &writer->next_block[side];
    while (*next < code->blocks.count && code->blocks.items[*next].row < segment->row) ++*next;
    if (*next == code->blocks.count || code->blocks.items[*next].row > segment->row)
        return (CodeItem){0};
    const CodeBlock *block = &code->blocks.items[*next];
    if (!code_block_stands_out(block) && !map_get(&writer->wanted, block->label))
        return (CodeItem){0};
    return (CodeItem){ITEM_LABEL,
                      arena_format(writer->arena, "%s:%s%s%s", block->label,
                                   *block->title ? " " : "", block->title,
                                   block->moved ? " (moved)" : ""),
                      block->label};
}

static CodeItem java_line_at(ColumnWriter *writer, SideIndex side, const CodeCell *cell) {
    if (!cell->text || cell->line == NONE) return (CodeItem){0};
    const JavaLine *line = &writer->view->sides[side].lines.items[cell->line];
    if (line == writer->last_line[side]) return (CodeItem){0};
    writer->last_line[side] = line;
    const char *folder_end = strrchr(line->file, '/');
    return (CodeItem){
        ITEM_JAVA,
        line->text ? arena_format(writer->arena, "// %d: %s", line->number, skip_blanks(line->text))
                   : arena_format(writer->arena, "// %s:%d",
                                  folder_end ? folder_end + 1 : line->file, line->number)};
}

static CodeItem instruction_at(const CodeView *view, SideIndex side, const CodeRow *row) {
    const CodeCell *cell = &row->cells[side];
    if (!cell->text) return (CodeItem){0};
    return (CodeItem){ITEM_INSTRUCTION,
                      cell->text,
                      target_label(view, side, cell),
                      row->change,
                      .marked = row->marked && (side == NEW || !row->cells[NEW].text),
                      .heat = cell->heat};
}

static CodeItem summary_at(const CodeView *view, SideIndex side, const Segment *segment) {
    for (int row = segment->row; row < segment->row + segment->count; row++) {
        if (view->rows.items[row].cells[side].text)
            return (CodeItem){ITEM_SUMMARY, segment->summary,
                              .heat = code_heat(view, side, segment->row, segment->count)};
    }
    return (CodeItem){0};
}

static void add_segment(ColumnWriter *writer, const Segment *segment) {
    const CodeView *view = writer->view;
    const CodeRow *row = &view->rows.items[segment->row];
    add_heading(writer, label_at(writer, OLD, segment), label_at(writer, NEW, segment));
    if (segment->summary) {
        add_heading(writer, summary_at(view, OLD, segment), summary_at(view, NEW, segment));
        return;
    }
    bool is_shared = writer->unified ? change_is_renaming(row->change)
                                     : row->cells[OLD].text && row->cells[NEW].text;
    add_items(writer, java_line_at(writer, OLD, &row->cells[OLD]),
              java_line_at(writer, NEW, &row->cells[NEW]), is_shared);
    add_items(writer, instruction_at(view, OLD, row), instruction_at(view, NEW, row), is_shared);
}

static void set_columns(ColumnWriter *writer, Folding folding) {
    Segments segments = code_fold(writer->arena, writer->view, folding);
    vec_each (segment, segments) {
        for (SideIndex side = OLD; !segment->summary && side < SIDES; side++) {
            const char *label = target_label(writer->view, side,
                                             &writer->view->rows.items[segment->row].cells[side]);
            if (label) map_put(writer->arena, &writer->wanted, label, segment);
        }
    }
    vec_each (segment, segments) add_segment(writer, segment);
    end_hunk(writer);
}

void code_side_by_side(Arena *arena, const CodeView *view, Folding folding, Column columns[SIDES]) {
    columns[OLD] = columns[NEW] = (Column){0};
    set_columns(&(ColumnWriter){arena, view, columns}, folding);
}

Column code_unified(Arena *arena, const CodeView *view, Folding folding) {
    Column column = {0};
    set_columns(&(ColumnWriter){arena, view, (Column[SIDES]){{0}}, &column}, folding);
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
