// Rows are aligned by their text, so a change that the fingerprint ignores can look large, and one
// of dependency looks like a mere change of registers. The data flow puts both right:
//
//   moved       an instruction that stands elsewhere in the same block is no change
//   incidental  nor is a copy, or a known constant, unless it stands among real changes. Spills in
//               loops cost time, and always count.
//   rewired     an instruction that makes something new of values which both sides have is one
#include "difftool/view/code_sift.h"

#include "difftool/match/similarity.h"
#include "normalizer/canon/expression.h"

typedef enum { REAL, INCIDENTAL, MOVED } Fate;

typedef struct {
    const Dataflow *flow;
    const uint64_t *names; // by value
    Numbering known;       // those names, and the hashes of its instructions
    Fate *fates;           // by row
} Sifted;

static uint64_t hash_of(const Sifted *side, const Insn *insn) {
    return expression_hash(side->flow, insn, dataflow_at(side->flow, insn)->shape, side->names);
}

static Sifted prepare(Arena *arena, const Method *method, int rows) {
    const Dataflow *flow = method_dataflow(method);
    Sifted side = {flow, expression_name_values(arena, flow),
                   .fates = NEW_ARRAY(arena, Fate, rows)};
    for (int i = 0; i < flow->value_count; i++) numbering_add(arena, &side.known, side.names[i]);
    vec_each (insn, method->graph.insns) numbering_add(arena, &side.known, hash_of(&side, insn));
    return side;
}

static bool knows(const Sifted *side, uint64_t name) {
    return numbering_find(&side->known, name) >= 0;
}

static bool spills_in_loop(const Graph *graph, int index) {
    const Block *block = &graph->blocks.items[graph->block_of[index]];
    const Operand *memory = insn_operand(&graph->insns.items[index], OPERAND_MEMORY);
    return block->loop != NONE && !block->cold && memory && operand_is_slot(memory);
}

static bool is_incidental(const Sifted *side, const Sifted *other, int index) {
    const Graph *graph = side->flow->graph;
    const Block *block = &graph->blocks.items[graph->block_of[index]];
    const Insn *insn = &graph->insns.items[index];
    const InsnFlow *own = dataflow_at(side->flow, insn);
    if (own->is_spill) return block->loop == NONE || block->cold;
    if (own->is_constant) return knows(other, hash_of(side, insn));
    return insn->op != OP_JUMP && expression_is_incidental(side->flow, insn);
}

// By instruction: how many effects of its block come before it, plus one; 0 if it is none itself.
static const int *number_effects(Arena *arena, const Dataflow *flow) {
    int *turns = NEW_ARRAY(arena, int, flow->graph->insns.count);
    vec_each (block, flow->graph->blocks) {
        for (int i = block->first, turn = 0; i < block->end; i++)
            turns[i] = flow->insns[i].is_ordered ? ++turn : 0;
    }
    return turns;
}

static void find_fates(Arena *arena, Sifted sides[SIDES], const int *partners,
                       const Pairings *pairs, const CodeRow *rows) {
    Buckets removed = {0};
    for (SideIndex side = OLD; side < SIDES; side++) {
        const Dataflow *flow = sides[side].flow;
        const int *turns = number_effects(arena, flow);
        for (int row = 0; row < pairs->count; row++) {
            int index = pairs->items[row].at[side];
            if (index == NONE) sides[side].fates[row] = MOVED;
            if (index == NONE || change_is_renaming(rows[row].change)) continue;
            if (is_incidental(&sides[side], &sides[!side], index))
                sides[side].fates[row] = INCIDENTAL;
            if (sides[side].fates[row] == INCIDENTAL || flow->insns[index].is_copy ||
                insn_transfers_control(&flow->graph->insns.items[index]))
                continue;
            int block = flow->graph->block_of[index];
            uint64_t key = hash_then(flow->insns[index].shape + spills_in_loop(flow->graph, index),
                                     (uint64_t)(side == OLD ? partners[block] : block) << 32 |
                                         (uint64_t)turns[index]);
            if (side == OLD) buckets_add(arena, &removed, key, row);
            int from = side == NEW ? buckets_take(&removed, key) : NONE;
            if (from != NONE) sides[OLD].fates[from] = sides[NEW].fates[row] = MOVED;
        }
    }
}

static bool is_rewired(const Sifted sides[SIDES], const Pairing *pair) {
    for (SideIndex side = OLD; side < SIDES; side++) {
        const Insn *insn = &sides[side].flow->graph->insns.items[pair->at[side]];
        const InsnFlow *own = dataflow_at(sides[side].flow, insn);
        if (own->is_copy || own->is_constant || knows(&sides[!side], hash_of(&sides[side], insn)))
            return false;
        flow_each_read (use, own) {
            if (!knows(&sides[!side], sides[side].names[use->value->id])) return false;
        }
    }
    return true;
}

void code_sift(const Method *const methods[SIDES], const int *partners, const Pairings *pairs,
               CodeRow *rows) {
    Arena scratch = {0};
    Sifted sides[SIDES] = {prepare(&scratch, methods[OLD], pairs->count),
                           prepare(&scratch, methods[NEW], pairs->count)};
    find_fates(&scratch, sides, partners, pairs, rows);
    for (int first = 0, end = 0; first < pairs->count; first = end) {
        if (change_is_renaming(rows[end].change)) {
            if (rows[end].change == CHANGE_REGISTER && is_rewired(sides, &pairs->items[end]))
                rows[end].change = CHANGE_OPERANDS;
            end++;
            continue;
        }
        bool has_real = false;
        for (; end < pairs->count && !change_is_renaming(rows[end].change); end++)
            has_real |= sides[OLD].fates[end] == REAL || sides[NEW].fates[end] == REAL;
        for (int row = first; row < end; row++) {
            Fate fate = MIN_OF(sides[OLD].fates[row], sides[NEW].fates[row]);
            if (fate == MOVED || !has_real) rows[row].change = CHANGE_REGISTER;
        }
    }
    arena_free(&scratch);
}
