// Spills and reloads in one pass of a main loop. C2 spills to the stack, and also parks integers in
// vector registers and floats in general ones. But a move between the two kinds of register may be
// work as well: the first step of a conversion or a broadcast, the last of a reduction, or all of
// floatToRawIntBits. A parked value only waits where it is, and nothing computes with it there.
#include "normalizer/facts/facts.h"
#include "normalizer/flow/dataflow.h"

typedef struct {
    Arena *arena;
    const Method *method;
    // Few loops have such a move, so these are NULL until one is met.
    const Dataflow *flow;
    uint8_t *used_in; // by value, a bit for each kind of register
} Spills;

static void find_uses(Spills *spills) {
    const Dataflow *flow = method_dataflow(spills->method);
    spills->flow = flow;
    spills->used_in = NEW_ARRAY(spills->arena, uint8_t, flow->value_count);
    vec_each (insn, spills->method->graph.insns) {
        const InsnFlow *at = dataflow_at(flow, insn);
        if (at->is_copy) continue;
        flow_each_read (use, at) {
            if (use->operand >= 0)
                spills->used_in[use->value->id] |=
                    (uint8_t)(1 << insn->operands[use->operand].reg.kind);
        }
    }
}

// A phi may lie wherever its inputs were parked, so it is the first of them that tells.
static const Value *origin_of(const Value *value) {
    enum { MAX_PHIS = 8 };
    for (int steps = 0; value->kind == VALUE_PHI && steps < MAX_PHIS; steps++)
        value = value->inputs[0];
    return value;
}

static bool is_parked(Spills *spills, const Insn *move) {
    if (!spills->used_in) find_uses(spills);
    const Value *value = dataflow_read(spills->flow, move, 1, VIA_OPERAND);
    if (!value) return false;
    const Value *origin = origin_of(value);
    if (origin->kind == VALUE_DEFINED && origin->insn->vector_bits) return false;
    bool is_float = origin->location / REGS_PER_KIND == REG_VECTOR - REG_GENERAL;
    return !(spills->used_in[value->id] >> (is_float ? REG_GENERAL : REG_VECTOR) & 1);
}

static bool is_spill(Spills *spills, const Insn *insn) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    if (memory) return operand_is_slot(memory) && insn->op != OP_FENCE && !insn->computes_address;
    RegKind to = insn->operands[0].reg.kind, from = insn->operands[1].reg.kind;
    bool changes_kind =
        (to == REG_GENERAL && from == REG_VECTOR) || (to == REG_VECTOR && from == REG_GENERAL);
    if (insn->op != OP_MOVE || !changes_kind) return false;
    return !is_one_of(insn->note.bytecode, "invoke*") && is_parked(spills, insn);
}

void facts_count_spills(Arena *arena, Method *method) {
    const Graph *graph = &method->graph;
    Spills spills = {arena, method};
    vec_each (source, method->loops) {
        Ints path = graph_loop_path(arena, graph, source->main);
        vec_each (block, path) {
            if (graph->blocks.items[*block].loop != source->main) continue;
            block_each_insn (insn, graph, *block)
                source->spills += is_spill(&spills, insn) * (1 + insn->moves_pair);
        }
    }
}
