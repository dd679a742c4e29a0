// Splits the code into basic blocks and links them. The JVM does not print where a call's
// exceptions go, so handlers are blocks that nothing reaches.
#include "normalizer/canon/notes.h"
#include "normalizer/canon/resolve.h"
#include "normalizer/canon/symbols.h"
#include "normalizer/flow/graph.h"

static bool is_indirect_jump(const Insn *insn) {
    return insn->op == OP_JUMP && insn->operands[0].kind != OPERAND_TARGET;
}

static const Operand *table_operand(const Insn *insn) {
    for (int i = 0; i < insn->operand_count; i++) {
        if (same(insn->operands[i].symbol, SYMBOL_JUMP_TABLE)) return &insn->operands[i];
    }
    return NULL;
}

typedef struct {
    const Body *body;
    const Insns *insns;
    Numbering table_starts;
} Code;

// A table's address is loaded just before its jump. It runs to the start of the next table.
static void add_table_targets(Arena *arena, const Code *code, int jump, Ints *targets) {
    const Operand *table = NULL;
    for (int i = jump; i >= 0 && code->table_starts.count && !table; i--)
        table = table_operand(&code->insns->items[i]);
    if (!table) return;
    int64_t entry = 0;
    for (int64_t at = table->value;
         at < (int64_t)code->body->address && body_read_pointer(code->body, at, &entry) &&
         body_has_code_at(code->body, entry);
         at += 8) {
        if (at > table->value && numbering_find(&code->table_starts, (uint64_t)at) >= 0) break;
        vec_push(arena, *targets, insn_index_at(code->insns, (uint64_t)entry));
    }
}

// The instructions that a branch can go to, other than the next.
static Ints branch_targets(Arena *arena, const Code *code, int index) {
    const Insns *insns = code->insns;
    const Insn *insn = &insns->items[index];
    Ints targets = {0};
    if (is_indirect_jump(insn)) {
        add_table_targets(arena, code, index, &targets);
    } else if ((insn->op == OP_BRANCH || insn->op == OP_JUMP) && insn->role == ROLE_NONE) {
        vec_push(arena, targets, insn_index_at(insns, (uint64_t)insn->operands[0].value));
    }
    return targets;
}

static void split(Arena *arena, const Code *code, Graph *graph) {
    const Insns *insns = &graph->insns;
    bool *starts_block = NEW_ARRAY(arena, bool, insns->count + 1);
    starts_block[0] = true;
    for (int i = 0; i < insns->count; i++) {
        Ints targets = branch_targets(arena, code, i);
        vec_each (target, targets) starts_block[*target] = true;
        if (insns->items[i].op == OP_BRANCH || !insn_falls_through(&insns->items[i]))
            starts_block[i + 1] = true;
    }
    graph->block_of = NEW_ARRAY(arena, int, insns->count);
    for (int i = 0; i < insns->count; i++) {
        if (i == 0 || starts_block[i])
            vec_push(arena, graph->blocks,
                     (Block){.first = i, .order = NONE, .dominator = NONE, .loop = NONE});
        vec_last(graph->blocks).end = i + 1;
        graph->block_of[i] = graph->blocks.count - 1;
    }
}

static void link_to_insn(Arena *arena, Graph *graph, int from, int insn) {
    if (insn == graph->insns.count) return;
    int to = graph->block_of[insn];
    const Ints *known = &graph->blocks.items[to].predecessors;
    if (known->count && vec_last(*known) == from) return;
    vec_push(arena, graph->blocks.items[from].successors, to);
    vec_push(arena, graph->blocks.items[to].predecessors, from);
}

// JDK 8 may not print a jump table. Its cases are then the blocks that nothing else leads to.
static void link_unknown_tables(Arena *arena, Graph *graph) {
    int jump = NONE;
    for (int block = 0; block < graph->blocks.count; block++) {
        const Block *here = &graph->blocks.items[block];
        if (jump != NONE && !here->predecessors.count)
            link_to_insn(arena, graph, jump, here->first);
        const Insn *last = graph_last_insn(graph, block);
        if (is_indirect_jump(last) && last->operands[0].index.kind != REG_NONE &&
            !here->successors.count)
            jump = block;
    }
}

void graph_build_blocks(Arena *arena, const Body *body, Graph *graph) {
    assert(graph->insns.count > 0);
    Code code = {body, &graph->insns};
    for (int i = 0; body->pool.count && i < graph->insns.count; i++) {
        const Operand *table = table_operand(&graph->insns.items[i]);
        if (table) numbering_add(arena, &code.table_starts, (uint64_t)table->value);
    }
    split(arena, &code, graph);
    for (int block = 0; block < graph->blocks.count; block++) {
        int last = graph->blocks.items[block].end - 1;
        if (insn_falls_through(&graph->insns.items[last]))
            link_to_insn(arena, graph, block, last + 1);
        Ints targets = branch_targets(arena, &code, last);
        vec_each (target, targets) link_to_insn(arena, graph, block, *target);
    }
    if (!body->pool.count) link_unknown_tables(arena, graph);
}

// A way into the middle of a loop that was reached before would hide the loop, so it is turned to
// the last block, which stands for the code that is not shown.
static void reach_from(Arena *arena, Graph *graph, int start, int *round_of) {
    Ints work = {0};
    vec_push(arena, work, start);
    round_of[start] = start + 1;
    while (work.count) {
        Ints *successors = &graph->blocks.items[work.items[--work.count]].successors;
        int kept = 0;
        vec_each (to, *successors) {
            if (!round_of[*to]) vec_push(arena, work, *to);
            if (!round_of[*to]) round_of[*to] = start + 1;
            if (round_of[*to] != start + 1) *to = graph->blocks.count - 1;
            if (!ints_contain(&(Ints){successors->items, kept}, *to))
                successors->items[kept++] = *to;
        }
        successors->count = kept;
    }
}

void graph_enter_everywhere(Arena *arena, Graph *graph) {
    int *round_of = NEW_ARRAY(arena, int, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count - 1; block++) {
        if (round_of[block]) continue;
        reach_from(arena, graph, block, round_of);
        if (block) vec_push(arena, graph->blocks.items[0].successors, block);
    }
    for (int block = 0; block < graph->blocks.count; block++)
        graph->blocks.items[block].predecessors.count = 0;
    for (int block = 0; block < graph->blocks.count; block++) {
        vec_each (to, graph->blocks.items[block].successors)
            vec_push(arena, graph->blocks.items[*to].predecessors, block);
    }
}

int graph_block_at(const Graph *graph, int64_t address) {
    int index = insn_index_at(&graph->insns, (uint64_t)address);
    return index < graph->insns.count ? graph->block_of[index] : NONE;
}
