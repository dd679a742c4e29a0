#include "normalizer/flow/frame.h"

#include "normalizer/isa/isa.h"

static int locate_arguments(Arch arch, const char *signature, bool has_receiver,
                            Location locations[MAX_ARGUMENTS]) {
    if (!signature || *signature != '(' || !strchr(signature, ')')) return 0;
    const Convention *convention = isa_convention(arch);
    int count = 0, integers = 0, floats = 0, slots = 0;
    locations[count++] = has_receiver ? convention->integers[integers++] : NO_LOCATION;
    for (const char *at = signature + 1; *at && *at != ')' && count < MAX_ARGUMENTS;) {
        bool is_float = *at == 'F' || *at == 'D';
        if (is_float && floats < COUNT_OF(convention->floats)) {
            locations[count++] = convention->floats[floats++];
        } else if (!is_float && integers < convention->integer_count) {
            locations[count++] = convention->integers[integers++];
        } else {
            locations[count++] = convention->first_slot + 8 * slots++;
        }
        at += strspn(at, "[");
        if (*at == 'L') at += strcspn(at, ";");
        at += *at != '\0';
    }
    return count;
}

// No dump says whether a method is static. One that is not starts by checking its receiver's class,
// before it builds a frame.
static bool has_receiver(const Body *body, const Graph *graph) {
    block_each_insn (insn, graph, 0) {
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        if (insn->operands[0].reg.kind == REG_STACK) break;
        if (memory && location_of_register(memory->reg) == isa_convention(body->arch)->integers[0])
            return true;
    }
    return false;
}

int frame_locate_parameters(const Body *body, const Graph *graph,
                            Location locations[MAX_ARGUMENTS]) {
    if (body->osr || body->coverage == COVERAGE_HOT_REGIONS) return 0;
    return locate_arguments(body->arch, body->signature, has_receiver(body, graph), locations);
}

// A call through a method handle is logged as one of its target, which has other arguments.
int frame_locate_call_arguments(Arch arch, const Insn *call, const Decision *decision,
                                Location locations[MAX_ARGUMENTS]) {
    const char *bytecode = call->note.bytecode;
    const char *name = decision && decision->subject ? find_last(decision->subject, "::") : NULL;
    if (!name || !bytecode || !same(name + strlen("::"), call->callee) ||
        !is_one_of(bytecode, "invokestatic* invokevirtual* invokespecial* invokeinterface*"))
        return 0;
    return locate_arguments(arch, decision->signature, !starts_with(bytecode, "invokestatic"),
                            locations);
}

Location frame_locate_result(const Body *body) {
    const char *type = body->signature ? after_marker(body->signature, ")") : NULL;
    if (!type || !*type || *type == 'V') return NO_LOCATION;
    const Convention *convention = isa_convention(body->arch);
    return *type == 'F' || *type == 'D' ? convention->float_result : convention->integer_result;
}

static bool is_entry_barrier(const Graph *graph, int block) {
    const Ints *predecessors = &graph->blocks.items[block].predecessors;
    if (predecessors->count != 1) return false;
    const Block *guard = &graph->blocks.items[predecessors->items[0]];
    return guard->end - guard->first >= 2 &&
           same(graph->insns.items[guard->end - 2].operands[1].symbol, SYMBOL_ENTRY_GUARD);
}

// The stubs that correct a conversion of NaN take their argument on top of the stack, and leave the
// result there.
static bool passes_on_stack(const Graph *graph, const Insn *call) {
    if (call - graph->insns.items < 2 || call->role != ROLE_RUNTIME) return false;
    const Insn *reserve = call - 2, *store = call - 1;
    return reserve->op == OP_STEP && reserve->operands[0].reg.kind == REG_STACK &&
           reserve->addend == -8 && operand_is_slot(&store->operands[0]);
}

bool frame_survives_call(const Graph *graph, const Insn *call) {
    return passes_on_stack(graph, call) ||
           is_entry_barrier(graph, graph->block_of[call - graph->insns.items]);
}
