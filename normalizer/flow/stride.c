// Measures how far one pass of a loop moves its counter. C2 copies and spills the counter freely,
// so each register and stack slot is tracked as "what some location held at the header, plus a
// constant" along one way round. A location that comes back as itself plus a step is a counter.
#include "normalizer/flow/graph.h"

#include <stdlib.h>

// Frames are rarely larger than this; a counter spilled beyond it is not followed.
enum { SLOTS = 256, FIRST_SLOT = 2 * REGS_PER_KIND, LOCATIONS = FIRST_SLOT + SLOTS };

typedef struct {
    int origin; // a location, or NONE if the value is unknown
    int64_t offset;
} Value;

static int location_of(const Operand *operand, bool as_address) {
    if (operand->kind == OPERAND_REGISTER || as_address) {
        if (operand->reg.kind == REG_GENERAL) return operand->reg.number;
        return operand->reg.kind == REG_VECTOR ? REGS_PER_KIND + operand->reg.number : NONE;
    }
    bool is_tracked = operand_is_slot(operand) && operand->value >= 0 && operand->value / 4 < SLOTS;
    return is_tracked ? FIRST_SLOT + (int)(operand->value / 4) : NONE;
}

// A step inside an inner loop is taken an unknown number of times.
static void execute(Value *values, const Insn *insn, bool in_inner_loop) {
    for (int reg = 0; insn->clobbers && reg < REGS_PER_KIND; reg++) {
        if (insn->clobbers >> reg & 1) values[reg].origin = NONE;
    }
    int destination = insn->writes_first ? location_of(&insn->operands[0], false) : NONE;
    if (destination == NONE) return;
    int source =
        insn->op == OP_MOVE ? location_of(&insn->operands[1], insn->computes_address) : NONE;
    if (insn->op == OP_STEP) source = destination;
    if (in_inner_loop && insn->addend) source = NONE;
    values[destination] =
        source == NONE ? (Value){NONE, 0}
                       : (Value){values[source].origin, values[source].offset + insn->addend};
}

// Two neighbouring spills may be merged into one instruction.
static void execute_pair(Value *values, const Insn *pair) {
    bool stores = pair->operands[0].kind == OPERAND_MEMORY;
    Operand memory = pair->operands[stores ? 0 : 2];
    for (int half = 0; half < 2; half++) {
        Insn move = {.op = OP_MOVE, .writes_first = true};
        move.operands[!stores] = memory;
        move.operands[stores] = pair->operands[stores + half];
        execute(values, &move, false);
        memory.value = (int64_t)((uint64_t)memory.value + memory.bits / 8);
    }
}

static int64_t measure(Arena *scratch, const Graph *graph, int loop) {
    Value values[LOCATIONS];
    for (int i = 0; i < LOCATIONS; i++) values[i] = (Value){i, 0};
    Ints path = graph_loop_path(scratch, graph, loop), tested = {0};
    vec_each (block, path) {
        bool exits = graph_exits_loop(graph, loop, *block);
        block_each_insn (insn, graph, *block) {
            bool tests = exits && (insn->op == OP_COMPARE || insn->op == OP_BRANCH);
            for (int i = 0; tests && i < insn->operand_count; i++) {
                int location = location_of(&insn->operands[i], false);
                if (location != NONE) vec_push(scratch, tested, values[location].origin);
            }
            execute(values, insn, graph->blocks.items[*block].loop != loop);
            if (insn->moves_pair) execute_pair(values, insn);
        }
    }
    // Other values may move in step with the counter. The counter is what the last exit tests.
    while (tested.count) {
        int location = tested.items[--tested.count];
        bool is_counter = location != NONE && values[location].origin == location;
        int64_t step = is_counter ? llabs(values[location].offset) : 0;
        if (step) return step;
    }
    return 0;
}

void graph_measure_strides(Graph *graph) {
    Arena scratch = {0};
    for (int loop = 0; loop < graph->loops.count; loop++)
        graph->loops.items[loop].stride = measure(&scratch, graph, loop);
    arena_free(&scratch);
}
