#include "normalizer/canon/expression.h"

#include "normalizer/isa/forms.h"

static uint64_t weight_of(int operand, Via via, int rank) {
    return hash_mix(1 + (uint64_t)(operand + 1) + ((uint64_t)via << 8) + ((uint64_t)rank << 16)) |
           1;
}

// The inputs are weighted and added, so those with one weight can be exchanged.
uint64_t expression_hash(const Dataflow *flow, const Insn *insn, uint64_t shape,
                         const uint64_t *names) {
    const InsnFlow *own = dataflow_at(flow, insn);
    if (insn->op == OP_CALL && insn->role == ROLE_RUNTIME) return hash_mix(shape);
    Sum sum;
    bool is_sum = insn_is_sum(flow->arch, insn, &sum);
    uint64_t total = shape;
    int rank = 0; // among the registers of a list, or those that are not named
    flow_each_read (use, own) {
        if (use->via == VIA_ARGUMENT) break;
        rank = use > own->reads && use[-1].operand == use->operand && use[-1].via == use->via
                   ? rank + 1
                   : 0;
        uint64_t weight;
        if (use->via == VIA_BASE || use->via == VIA_INDEX) {
            // A narrower index is extended, and so cannot change places with the base.
            const Operand *memory = &insn->operands[use->operand];
            bool is_plain = use->via == VIA_BASE || memory->index.bits == 64;
            weight = use->via == VIA_INDEX ? MAX_OF(memory->scale, 1) : 1;
            if (!is_plain) weight *= weight_of(use->operand, VIA_INDEX, 0);
        } else if (is_sum) {
            weight = (uint64_t)sum.factor;
        } else {
            bool is_second = own->commutes != NONE && use->operand == own->commutes + 1;
            weight = weight_of(use->operand - is_second, use->via, rank);
        }
        total += weight * names[use->value->id];
    }
    return hash_mix(total);
}

void expression_name_results(const InsnFlow *flow, uint64_t hash, uint64_t *names) {
    if (flow->is_copy) return;
    for (int i = 0; i < flow->write_count; i++) {
        const Use *write = &flow->writes[i];
        bool is_flags = write->via == VIA_FLAGS;
        names[write->value->id] =
            i || is_flags ? hash_then(hash, is_flags ? 0 : (uint64_t)i) : hash;
    }
}

bool expression_is_incidental(const Dataflow *flow, const Insn *insn) {
    const InsnFlow *own = dataflow_at(flow, insn);
    const Operand *first = &insn->operands[0];
    if (own->is_copy || own->is_constant) return true;
    if (insn->op == OP_STEP) return first->kind == OPERAND_REGISTER && first->reg.kind == REG_STACK;
    return insn->op == OP_JUMP && insn->role == ROLE_NONE && first->kind == OPERAND_TARGET;
}

// A constant is an instruction of its block only if it is put there for a call or another block.
static uint64_t hash_block(const Dataflow *flow, int block, const bool *is_read, uint64_t *names) {
    uint64_t total = 0, effects = 0;
    block_each_insn (insn, flow->graph, block) {
        const InsnFlow *own = dataflow_at(flow, insn);
        if (own->is_constant && !is_read[own->writes[0].value->id]) total += hash_mix(own->shape);
        if (expression_is_incidental(flow, insn)) continue;
        uint64_t shape = own->shape + (insn_opposite_branch(insn) != NULL);
        uint64_t hash = expression_hash(flow, insn, shape, names);
        expression_name_results(own, hash, names);
        if (own->is_ordered) effects = hash_then(effects, hash);
        total += hash;
    }
    block_each_insn (insn, flow->graph, block) {
        const InsnFlow *own = dataflow_at(flow, insn);
        if (own->is_copy || own->is_constant) continue;
        flow_each_write (use, own) names[use->value->id] = 1;
    }
    return hash_then(total, effects);
}

const uint64_t *expression_hash_blocks(Arena *arena, const Dataflow *flow) {
    const Graph *graph = flow->graph;
    Arena scratch = {0};
    uint64_t *names = NEW_ARRAY(&scratch, uint64_t, flow->value_count);
    bool *is_read = NEW_ARRAY(&scratch, bool, flow->value_count);
    for (int i = 0; i < flow->value_count; i++) names[i] = 1;
    vec_each (insn, graph->insns) {
        const InsnFlow *own = dataflow_at(flow, insn);
        if (own->is_constant) expression_name_results(own, hash_mix(own->shape), names);
        flow_each_read (use, own)
            is_read[use->value->id] |= !own->is_copy && use->via != VIA_ARGUMENT;
    }
    uint64_t *hashes = NEW_ARRAY(arena, uint64_t, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count; block++)
        hashes[block] = hash_block(flow, block, is_read, names);
    arena_free(&scratch);
    return hashes;
}

const uint64_t *expression_name_values(Arena *arena, const Dataflow *flow) {
    uint64_t *names = NEW_ARRAY(arena, uint64_t, flow->value_count);
    vec_each (value, flow->incoming)
        names[(*value)->id] = hash_then(0, (uint64_t)(*value)->location);
    vec_each (block, flow->order) {
        vec_each (phi, flow->phis[*block]) {
            const Ints *from = &flow->graph->blocks.items[*block].predecessors;
            uint64_t total = 1;
            for (int i = 0; i < from->count; i++) {
                if (flow->rank[from->items[i]] < flow->rank[*block])
                    total += names[(*phi)->inputs[i]->id];
            }
            names[(*phi)->id] = hash_mix(total);
        }
        block_each_insn (insn, flow->graph, *block) {
            const InsnFlow *own = dataflow_at(flow, insn);
            expression_name_results(own, expression_hash(flow, insn, own->shape, names), names);
        }
    }
    return names;
}
