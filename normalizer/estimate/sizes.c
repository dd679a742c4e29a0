// How large an allocation is. An array's length is an argument of the slow path. An object's size
// is the constant by which the fast path moves the top of the thread's buffer.
#include "normalizer/estimate/steps.h"

enum { ARRAY_HEADER_BYTES = 16, MOST_STEPS = 4 };

// The largest constant that the value may have been chosen from, as in Math.max(n, 4096); or 0.
static int64_t constant_behind(const Method *method, const Dataflow *flow, const Value *value,
                               int steps) {
    if (!value || steps > MOST_STEPS) return 0;
    int64_t largest = 0;
    if (value->kind == VALUE_PHI && value->input_count == 2) {
        for (int i = 0; i < value->input_count; i++)
            largest = MAX_OF(largest, constant_behind(method, flow, value->inputs[i], steps + 2));
    }
    if (value->kind != VALUE_DEFINED) return largest;
    const Insn *insn = value->insn;
    const Operand *source = &insn->operands[1];
    if (insn->op == OP_MOVE && source->kind == OPERAND_IMMEDIATE)
        return source->symbol ? 0 : source->value;
    if (method->isa->cost(insn).kind != WORK_SELECT) return 0;
    // Math.min() selects too, and its constant is only a limit.
    const Decision *call =
        method_decision_at(method, method_site_of(method, insn), DECISION_INTRINSIC);
    if (call && ends_with(call->subject, "::min")) return 0;
    flow_each_read (use, dataflow_at(flow, insn)) {
        if (use->via != VIA_FLAGS)
            largest = MAX_OF(largest, constant_behind(method, flow, use->value, steps + 1));
    }
    return largest;
}

static int element_bytes(const char *type) {
    if (is_one_of(type, "byte[] boolean[]")) return 1;
    if (is_one_of(type, "char[] short[]")) return 2;
    return is_one_of(type, "long[] double[]") ? 8 : 4;
}

// The length may have been in its register since before the fast path, which reads it too.
static const Value *length_argument(const Method *method, const Dataflow *flow, const Insn *call) {
    const Graph *graph = &method->graph;
    Location wanted = location_of_register(method->isa->second_argument);
    int block = method_block_of(method, call);
    for (int steps = 0; steps < MOST_STEPS && block != NONE; steps++) {
        const Insn *first = &graph->insns.items[graph->blocks.items[block].first];
        const Insn *end = steps ? graph_last_insn(graph, block) + 1 : call;
        for (const Insn *insn = end; insn-- > first;) {
            flow_each_write (use, dataflow_at(flow, insn)) {
                if (use->location == wanted) return use->value;
            }
        }
        block = block ? graph->blocks.items[block].dominator : NONE;
    }
    return NULL;
}

static double array_bytes(const Method *method, const Dataflow *flow, const Insn *call) {
    const Value *length = length_argument(method, flow, call);
    int64_t elements = constant_behind(method, flow, length, 0);
    if (elements <= 0 || elements > INT32_MAX) return 0;
    const char *type = "";
    vec_each (allocation, method->allocations) {
        if (allocation->site == call->note.site) type = allocation->subject;
    }
    return ARRAY_HEADER_BYTES + (double)elements * element_bytes(type);
}

static double object_bytes(const Method *method, const Insn *call) {
    enum { ALIGNMENT = 8 };
    int fast_path = method->graph.blocks.items[method_block_of(method, call)].dominator;
    if (fast_path == NONE) return 0;
    int64_t size = 0;
    bool has_read_top = false;
    block_each_insn (insn, &method->graph, fast_path) {
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        has_read_top |= memory && memory->reg.kind == REG_THREAD;
        if (has_read_top && insn->addend > 0 && insn->addend % ALIGNMENT == 0) size = insn->addend;
    }
    return (double)size;
}

double allocation_bytes(const Method *method, const Dataflow *flow, const Insn *call) {
    double bytes = same(call->callee, "new_array") ? array_bytes(method, flow, call) : 0;
    return bytes > 0 ? bytes : object_bytes(method, call);
}
