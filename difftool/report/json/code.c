// Views are the bulk of a report, so blocks, lines, rows and cells are arrays and not objects. The
// renderers index with what a view holds, so reading checks every index.
#include "difftool/report/json/code.h"

static const char *const side_keys[SIDES] = {"old", "new"};

static json_t *json_side(const CodeSide *side) {
    json_t *object = json_object();
    json_t *blocks = json_add_array(object, "blocks"), *lines = json_add_array(object, "lines");
    vec_each (block, side->blocks) {
        json_t *successors = json_array();
        vec_each (next, block->successors) json_array_append_new(successors, json_integer(*next));
        json_array_append_new(blocks, json_pack("[o,o,i,b,b,o]", json_text(block->label),
                                                json_text(block->title), block->row, block->cold,
                                                block->moved, successors));
    }
    vec_each (line, side->lines)
        json_array_append_new(lines, json_pack("[o,i,o]", json_text(line->file), line->number,
                                               json_text(line->text)));
    return object;
}

json_t *json_view(const CodeView *view, Syntax syntax) {
    json_t *object = json_object();
    json_set_text(object, "title", view->title);
    if (view->is_one_loop) json_object_set_new(object, "one_loop", json_true());
    json_set_text(object, "arch", arch_name(view->arch));
    for (SideIndex side = OLD; side < SIDES; side++)
        json_object_set_new(object, side_keys[side], json_side(&view->sides[side]));

    Arena scratch = {0};
    json_t *rows = json_add_array(object, "rows");
    vec_each (row, view->rows) {
        json_t *cells[SIDES] = {json_null(), json_null()};
        for (SideIndex side = OLD; side < SIDES; side++) {
            const CodeCell *cell = &row->cells[side];
            if (!cell->text) continue;
            json_t *text = json_text(reading_spell(&scratch, view->arch, syntax, cell->text));
            cells[side] = json_pack("[o,i,i,i]", text, cell->block, cell->target, cell->line);
            if (cell->heat > 0) json_array_append_new(cells[side], json_share(cell->heat));
        }
        const char change[] = {(char)row->change, 0};
        json_array_append_new(rows,
                              json_pack("[s,b,o,o]", change, row->marked, cells[OLD], cells[NEW]));
    }
    arena_free(&scratch);
    return object;
}

static bool is_index(int index, int count) { return index >= 0 && index < count; }

static bool read_block(Arena *arena, json_t *item, int blocks, int rows, CodeSide *side) {
    const char *label = NULL, *title = NULL;
    int row = 0, cold = 0, moved = 0;
    json_t *successors = NULL;
    if (json_unpack(item, "[s,s,i,b,b,o]", &label, &title, &row, &cold, &moved, &successors))
        return false;
    if (!is_index(row, rows)) return false;
    CodeBlock block = {arena_string(arena, label), arena_string(arena, title), row, cold, moved};
    for (size_t i = 0; i < json_array_size(successors); i++) {
        int next = NONE;
        if (json_unpack(json_array_get(successors, i), "i", &next) || !is_index(next, blocks))
            return false;
        vec_push(arena, block.successors, next);
    }
    vec_push(arena, side->blocks, block);
    return true;
}

static bool read_side(Arena *arena, const json_t *object, int rows, CodeSide *side) {
    int blocks = (int)json_array_size(json_object_get(object, "blocks"));
    each_item (item, object, "blocks") {
        if (!read_block(arena, item, blocks, rows, side)) return false;
    }
    each_item (item, object, "lines") {
        JavaLine line = {0};
        json_t *text = NULL;
        if (json_unpack(item, "[s,i,o]", &line.file, &line.number, &text)) return false;
        line.file = arena_string(arena, line.file);
        if (json_is_string(text)) line.text = arena_string(arena, json_string_value(text));
        vec_push(arena, side->lines, line);
    }
    return true;
}

static bool read_cell(Arena *arena, json_t *item, const CodeSide *side, CodeCell *cell) {
    if (json_is_null(item)) return true;
    if (json_unpack(item, "[s,i,i,i]", &cell->text, &cell->block, &cell->target, &cell->line))
        return false;
    cell->text = arena_string(arena, cell->text);
    cell->heat = (float)json_number_value(json_array_get(item, 4)); // 0 if there is none
    if (cell->target != NONE && !is_index(cell->target, side->blocks.count)) return false;
    if (cell->line != NONE && !is_index(cell->line, side->lines.count)) return false;
    return is_index(cell->block, side->blocks.count);
}

static bool read_row(Arena *arena, json_t *item, CodeView *view) {
    const char *change = NULL;
    int marked = 0;
    json_t *cells[SIDES] = {0};
    if (json_unpack(item, "[s,b,o,o]", &change, &marked, &cells[OLD], &cells[NEW])) return false;
    if (!*change || !strchr(" ~#!-+", *change)) return false;
    CodeRow row = {(Change)*change, marked};
    for (SideIndex side = OLD; side < SIDES; side++) {
        if (!read_cell(arena, cells[side], &view->sides[side], &row.cells[side])) return false;
    }
    vec_push(arena, view->rows, row);
    return row.cells[OLD].text || row.cells[NEW].text;
}

bool json_read_view(Arena *arena, const json_t *object, CodeView *view) {
    const char *title = json_string_value(json_object_get(object, "title"));
    const char *arch = json_string_value(json_object_get(object, "arch"));
    if (!title) return false;
    *view = (CodeView){arena_string(arena, title)};
    while (view->arch < ARCH_COUNT && !same(arch_name(view->arch), arch)) view->arch++;
    int rows = (int)json_array_size(json_object_get(object, "rows"));
    for (SideIndex side = OLD; side < SIDES; side++) {
        if (!read_side(arena, json_object_get(object, side_keys[side]), rows, &view->sides[side]))
            return false;
    }
    each_item (item, object, "rows") {
        if (!read_row(arena, item, view)) return false;
    }
    view->is_one_loop = json_is_true(json_object_get(object, "one_loop"));
    return view->arch < ARCH_COUNT;
}
