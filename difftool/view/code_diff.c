// Matched blocks share a label, and a branch to cold code is labelled with where it ends up, so
// that a bounds check reads "jae trap(range_check)".
#include "difftool/view/code_diff.h"

#include "difftool/view/code_sift.h"

#include <stdlib.h>
#include <xxhash.h>

enum { SOURCE_CONTEXT = 3 }; // lines kept around each one that has instructions

// What is known of one side while its view is made. The arrays are by the graph's blocks.
typedef struct {
    Arena *arena;
    const Method *method;
    const Sources *sources;
    InsnKey *keys;          // by instruction
    const char **labels;    // as operands show them
    int *partners, *places; // the block on the other side, and in the view
    Map lines;              // indexes in the view, by file and number
    CodeSide *view;
} SideBuilder;

// "new_array" if the block is the slow path of an allocation or a lock; otherwise NULL.
static const char *slow_call_in(const Graph *graph, int block) {
    block_each_insn (insn, graph, block) {
        if (insn->role == ROLE_ALLOCATE || insn->role == ROLE_LOCK) return insn->operands[0].symbol;
    }
    return NULL;
}

static const char *destination_of(const Graph *graph, int block) {
    enum { MAX_STEPS = 128 };
    if (!graph->blocks.items[block].cold) {
        const char *slow_call = slow_call_in(graph, block);
        return slow_call ? slow_call : "elsewhere";
    }
    for (int steps = 0; steps < MAX_STEPS && graph->blocks.items[block].successors.count == 1;
         steps++)
        block = graph->blocks.items[block].successors.items[0];
    const Insn *last = graph_last_insn(graph, block);
    return last->role != ROLE_NONE && last->operands[0].symbol ? last->operands[0].symbol
                                                               : "cold_path";
}

static Printer printer_for(const SideBuilder *builder) {
    return (Printer){.arena = builder->arena,
                     .isa = builder->method->isa,
                     .graph = &builder->method->graph,
                     .labels = builder->labels};
}

static uint64_t hash_of(Printer *printer, Text *text, const Insn *insn) {
    text_truncate(text, 0);
    print_insn(printer, text, insn);
    return XXH3_64bits(text->data, (size_t)text->length);
}

static bool is_vm_storage(const Operand *operand) {
    return operand_is_slot(operand) ||
           (operand->kind == OPERAND_MEMORY && operand->reg.kind == REG_THREAD);
}

static InsnKey key_of(Printer *printer, Text *text, Insn insn) {
    InsnKey key = {XXH3_64bits(insn.mnemonic, strlen(insn.mnemonic))};
    Operand *end = insn.operands + insn.operand_count;
    for (Operand *operand = insn.operands; operand < end; operand++) {
        operand->reg.number = operand->index.number = operand->mask.number = 0;
        if (is_vm_storage(operand)) operand->value = 0;
    }
    key.constants = hash_of(printer, text, &insn);
    for (Operand *operand = insn.operands; operand < end && insn.role == ROLE_NONE; operand++) {
        if (operand->kind != OPERAND_IMMEDIATE && operand->kind != OPERAND_MEMORY) continue;
        operand->value = 1;
        if (operand->symbol) operand->symbol = "1";
    }
    key.form = hash_of(printer, text, &insn);
    return key;
}

static void prepare(SideBuilder *builder, const Region *region) {
    const Graph *graph = &builder->method->graph;
    builder->partners = unpaired(builder->arena, graph->blocks.count);
    builder->places = unpaired(builder->arena, graph->blocks.count);
    builder->labels = NEW_ARRAY(builder->arena, const char *, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count; block++)
        builder->labels[block] = destination_of(graph, block);
    builder->keys = NEW_ARRAY(builder->arena, InsnKey, graph->insns.count);
    Printer printer = printer_for(builder);
    Text text = text_new(builder->arena);
    vec_each (block, region->blocks) {
        block_each_insn (insn, graph, *block)
            builder->keys[insn - graph->insns.items] = key_of(&printer, &text, *insn);
    }
}

static void pair_blocks(SideBuilder *builders, int old, int new) {
    if (builders[OLD].partners[old] != NONE || builders[NEW].partners[new] != NONE) return;
    builders[OLD].partners[old] = new;
    builders[NEW].partners[new] = old;
}

// Where a loop's title goes. C2 often enters a loop in the middle, and the reader starts at the
// top.
static int top_of(const Graph *graph, int index) {
    const Loop *loop = &graph->loops.items[index];
    return loop->children || !loop->blocks.count ? loop->header : loop->blocks.items[0];
}

// Blocks match as their instructions were aligned, so that the labels agree with what is shown.
static void find_partners(SideBuilder *builders, const Pairings *loops, const Pairings *rows) {
    const Graph *old = &builders[OLD].method->graph, *new = &builders[NEW].method->graph;
    vec_each (pair, *loops)
        pair_blocks(builders, top_of(old, pair->at[OLD]), top_of(new, pair->at[NEW]));
    vec_each (row, *rows) {
        if (row->at[OLD] != NONE && row->at[NEW] != NONE)
            pair_blocks(builders, old->block_of[row->at[OLD]], new->block_of[row->at[NEW]]);
    }
}

static const char *label_of(const SideBuilder *builder, SideIndex side, int block) {
    if (side == NEW) return arena_format(builder->arena, "L%d", block);
    return builder->partners[block] == NONE
               ? arena_format(builder->arena, "L%d.old", block)
               : arena_format(builder->arena, "L%d", builder->partners[block]);
}

static const char *title_of(const SideBuilder *builder, int index) {
    const Block *block = &builder->method->graph.blocks.items[index];
    if (block->cold || block->loop == NONE || top_of(&builder->method->graph, block->loop) != index)
        return "";
    return code_loop_title(builder->arena, builder->method, block->loop);
}

static void add_blocks(SideBuilder *builder, SideIndex side, const Pairings *rows) {
    const Graph *graph = &builder->method->graph;
    int moved_loop = NONE; // only the first of its blocks says that it moved
    for (int row = 0; row < rows->count; row++) {
        if (rows->items[row].at[side] == NONE) continue;
        int block = graph->block_of[rows->items[row].at[side]];
        if (builder->places[block] != NONE) continue;
        builder->places[block] = builder->view->blocks.count;
        bool cold = graph->blocks.items[block].cold, moved = rows->items[row].moved && !cold;
        int loop = graph->blocks.items[block].loop;
        vec_push(builder->arena, builder->view->blocks,
                 (CodeBlock){label_of(builder, side, block), title_of(builder, block), row, cold,
                             moved && (loop == NONE || loop != moved_loop)});
        moved_loop = moved ? loop : NONE;
    }
    for (int block = 0; block < graph->blocks.count; block++) {
        if (builder->places[block] == NONE) continue;
        CodeBlock *shown = &builder->view->blocks.items[builder->places[block]];
        if (!shown->cold) builder->labels[block] = shown->label;
        vec_each (next, graph->blocks.items[block].successors) {
            if (builder->places[*next] != NONE)
                vec_push(builder->arena, shown->successors, builder->places[*next]);
        }
    }
}

// Where one of two matching blocks starts with instructions that the other lacks, both labels
// still stand in one row.
static void align_labels(const SideBuilder *builders, const Pairings *rows) {
    for (int old = 0; old < builders[OLD].method->graph.blocks.count; old++) {
        int new = builders[OLD].partners[old];
        if (new == NONE || builders[OLD].places[old] == NONE || builders[NEW].places[new] == NONE)
            continue;
        int *starts[] = {&builders[OLD].view->blocks.items[builders[OLD].places[old]].row,
                         &builders[NEW].view->blocks.items[builders[NEW].places[new]].row};
        SideIndex later = *starts[OLD] > *starts[NEW] ? OLD : NEW;
        int row = *starts[later];
        while (row > *starts[!later] && rows->items[row - 1].at[later] == NONE) row--;
        if (row == *starts[!later]) *starts[later] = row;
    }
}

// NONE for a neighbour whose text is not at hand.
static int add_line(SideBuilder *builder, const Site *site, const char *file, int number) {
    const char *key = arena_format(builder->arena, "%d %s", number, file);
    const int *known = map_get(&builder->lines, key);
    if (known) return *known;
    int index = builder->view->lines.count;
    const char *text = sources_line(builder->sources, site->method, number);
    if (!text && number != site->line) return NONE;
    map_put(builder->arena, &builder->lines, key, arena_copy(builder->arena, &index, sizeof index));
    vec_push(builder->arena, builder->view->lines, (JavaLine){file, number, text});
    return index;
}

// A gap in the source is where the method ends.
static void add_neighbours(SideBuilder *builder, const Site *site, const char *file, int step) {
    for (int distance = 1; distance <= SOURCE_CONTEXT; distance++) {
        int64_t number = site->line + (int64_t)step * distance;
        if (number < 1 || number > INT32_MAX || add_line(builder, site, file, (int)number) == NONE)
            return;
    }
}

static int line_of(SideBuilder *builder, Map *by_site, const Insn *insn) {
    const Site *site = site_in_user_code(method_likely_site_of(builder->method, insn));
    if (!site || !site->line) return NONE;
    void **known = map_place(builder->arena, by_site, &site, sizeof site);
    if (*known) return *(int *)*known;
    const char *file = sources_path(builder->arena, builder->sources, site->method);
    int index = add_line(builder, site, file, site->line);
    add_neighbours(builder, site, file, -1);
    add_neighbours(builder, site, file, 1);
    *known = arena_copy(builder->arena, &index, sizeof index);
    return index;
}

static int target_of(const SideBuilder *builder, const Insn *insn) {
    const Operand *target = insn_operand(insn, OPERAND_TARGET);
    int block =
        target && !target->symbol ? graph_block_at(&builder->method->graph, target->value) : NONE;
    return block == NONE ? NONE : builder->places[block];
}

static void fill_cells(SideBuilder *builder, SideIndex side, const Pairings *rows,
                       const Insn *focus, CodeRow *filled) {
    const Graph *graph = &builder->method->graph;
    Printer printer = printer_for(builder);
    Text text = text_new(builder->arena);
    Map by_site = {0};
    for (int row = 0; row < rows->count; row++) {
        int index = rows->items[row].at[side];
        if (index == NONE) continue;
        const Insn *insn = &graph->insns.items[index];
        text_truncate(&text, 0);
        print_insn(&printer, &text, insn);
        filled[row].marked |= insn == focus;
        filled[row].cells[side] = (CodeCell){
            arena_string(builder->arena, text.data), builder->places[graph->block_of[index]],
            target_of(builder, insn), line_of(builder, &by_site, insn),
            builder->method->body->is_sampled ? insn->note.heat : 0};
    }
}

static const char *target_label(const SideBuilder *builder, const CodeCell *cell) {
    const CodeBlock *block =
        cell->target == NONE ? NULL : &builder->view->blocks.items[cell->target];
    return block && !block->cold ? block->label : NULL;
}

static Change change_in(const SideBuilder *builders, const Pairing *pair, const CodeCell *cells) {
    if (!builders[OLD].keys || !cells[OLD].text) return CHANGE_ADDED;
    if (!cells[NEW].text) return CHANGE_REMOVED;
    if (same(cells[OLD].text, cells[NEW].text)) return CHANGE_NONE;
    const InsnKey *old = &builders[OLD].keys[pair->at[OLD]],
                  *new = &builders[NEW].keys[pair->at[NEW]];
    if (old->form != new->form ||
        !same(target_label(&builders[OLD], &cells[OLD]), target_label(&builders[NEW], &cells[NEW])))
        return CHANGE_OPERANDS;
    return old->constants == new->constants ? CHANGE_REGISTER : CHANGE_CONSTANT;
}

// The row that has the focus, and on which side; or NONE.
static int row_of_focus(const CodeRequest *request, const Pairings *rows, SideIndex *side) {
    for (*side = OLD; *side < SIDES; ++*side) {
        const Method *method = request->regions[*side].method;
        for (int row = 0; method && row < rows->count; row++) {
            int index = rows->items[row].at[*side];
            if (index != NONE && &method->graph.insns.items[index] == request->focus) return row;
        }
    }
    return NONE;
}

// From the focus in one direction, the last row of its hunk: a few rows on, and further until a
// few have had an instruction of `side`, if any near enough do.
static int end_of_hunk(const Pairings *rows, SideIndex side, int focus, int step) {
    enum { WANTED = 3, FEW = 4, FARTHEST = 400 };
    int end = focus, found = 0;
    for (int row = focus + step; row >= 0 && row < rows->count; row += step) {
        int distance = abs(row - focus);
        if (distance > FARTHEST || (distance > FEW && found >= WANTED)) break;
        bool has_side = rows->items[row].at[side] != NONE;
        found += has_side;
        if (has_side || distance <= FEW) end = row;
    }
    return end;
}

// The focus, and as much around it as it takes to see what the other side has there.
static Pairings rows_near_focus(const CodeRequest *request, Pairings rows) {
    SideIndex side;
    int focus = row_of_focus(request, &rows, &side);
    if (focus == NONE) return rows;
    int first = end_of_hunk(&rows, !side, focus, -1);
    int last = end_of_hunk(&rows, !side, focus, 1);
    return (Pairings){rows.items + first, last + 1 - first};
}

const char *code_loop_title(Arena *arena, const Method *method, int machine_loop) {
    const char *plain = method_describe_part(arena, method, machine_loop),
               *times = strstr(plain, " x ");
    return times ? arena_format(arena, "%.*s × %s", (int)(times - plain), plain,
                                times + strlen(" x "))
                 : plain;
}

CodeView code_diff(Arena *arena, const CodeRequest *request) {
    CodeView view = {request->title, .arch = request->regions[NEW].method->body->arch};
    SideIndex first = request->regions[OLD].method ? OLD : NEW;
    SideBuilder builders[SIDES] = {{0}};
    for (SideIndex side = first; side < SIDES; side++) {
        builders[side] = (SideBuilder){arena, request->regions[side].method, request->sources[side],
                                       .view = &view.sides[side]};
        prepare(&builders[side], &request->regions[side]);
    }
    Pairings rows =
        code_align(arena, request->regions, (InsnKey *[]){builders[OLD].keys, builders[NEW].keys},
                   &request->loops);
    if (first == OLD) find_partners(builders, &request->loops, &rows);
    if (request->only_near_focus) rows = rows_near_focus(request, rows);
    view.rows.items = NEW_ARRAY(arena, CodeRow, rows.count);
    view.rows.count = view.rows.capacity = rows.count;
    for (SideIndex side = first; side < SIDES; side++) {
        add_blocks(&builders[side], side, &rows);
        fill_cells(&builders[side], side, &rows, request->focus, view.rows.items);
    }
    if (first == OLD) align_labels(builders, &rows);
    for (int row = 0; row < rows.count; row++)
        view.rows.items[row].change =
            change_in(builders, &rows.items[row], view.rows.items[row].cells);
    if (first == OLD)
        code_sift((const Method *[]){builders[OLD].method, builders[NEW].method},
                  builders[OLD].partners, &rows, view.rows.items);
    return view;
}
