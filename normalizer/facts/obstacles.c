// What a main loop does that keeps C2 from vectorizing it.
#include "normalizer/facts/facts.h"
#include "normalizer/isa/usage.h"

static bool is_inner_branch(const Method *method, int loop, int block) {
    const Graph *graph = &method->graph;
    const Insn *last = graph_last_insn(graph, block);
    // The tests on the way into an inner loop are no branches of the programmer's.
    if (graph->loops.items[loop].children || last->op != OP_BRANCH ||
        !is_one_of(last->note.bytecode, "if* tableswitch lookupswitch"))
        return false;
    vec_each (to, graph->blocks.items[block].successors) {
        if (graph->blocks.items[*to].loop != loop) return false;
    }
    return true;
}

// For each register, the store whose value it holds or was computed from.
typedef struct {
    const Insn *store;
    bool computed;
} Taint;

typedef Taint Taints[LOCATION_FLAGS];

static Taint *taint_at(Taints taints, Location location) {
    return location >= 0 && location < LOCATION_FLAGS ? &taints[location] : NULL;
}

static Taint *taint_of(Taints taints, const Operand *operand) {
    if (operand->kind != OPERAND_REGISTER) return NULL;
    return taint_at(taints, location_of_register(operand->reg));
}

static void propagate(Arch arch, Taints taints, const Insn *insn) {
    Usage usage;
    insn_usage(arch, insn, 0, &usage);
    Taint result = {0};
    for (const Access *read = usage.reads; read < usage.reads + usage.read_count; read++) {
        const Taint *source = taint_at(taints, read->location);
        bool is_data =
            read->via == VIA_OPERAND || (insn->computes_address && read->via == VIA_BASE);
        if (is_data && source && source->store) result = *source;
    }
    // Adding a constant is also how a counter moves, and storing a counter carries nothing.
    result.computed |= insn->op != OP_MOVE && insn->op != OP_STEP;
    for (const Access *write = usage.writes; write < usage.writes + usage.write_count; write++) {
        Taint *destination = taint_at(taints, write->location);
        if (destination) *destination = result;
    }
}

// Unrolling lays iterations side by side. If one store's value goes into the value of the same
// statement's next store, each iteration waits for the one before.
static const Insn *find_carried_store(const Method *method, const Ints *path) {
    Taints taints = {0};
    vec_each (block, *path) {
        block_each_insn (insn, &method->graph, *block) {
            Taint *stored = insn->op == OP_MOVE && insn_stores_to_heap(insn)
                                ? taint_of(taints, &insn->operands[1])
                                : NULL;
            if (!stored) {
                propagate(method->body->arch, taints, insn);
                continue;
            }
            const Insn *earlier = stored->store;
            if (earlier && stored->computed && insn->note.site &&
                earlier->note.site == insn->note.site && operand_is_indexed(&insn->operands[0]))
                return insn;
            *stored = (Taint){.store = insn};
        }
    }
    return NULL;
}

// So it is with `while (go)` once C2 has taken the load of `go` out of the loop.
static bool is_endless(const Graph *graph, int loop) {
    if (graph->loops.items[loop].children) return false;
    vec_each (block, graph->loops.items[loop].blocks) {
        vec_each (to, graph->blocks.items[*block].successors) {
            if (graph->blocks.items[*to].loop != loop) return false;
        }
    }
    loop_each_insn (insn, graph, loop) {
        if (insn->role == ROLE_JAVA_CALL) return false;
    }
    return true;
}

static void inspect(Arena *arena, const Method *method, SourceLoop *source) {
    const Graph *graph = &method->graph;
    Ints path = graph_loop_path(arena, graph, source->main);
    loop_each_insn (insn, graph, source->main) {
        if (!source->division && insn->op == OP_DIVIDE) source->division = insn;
        if (!source->poll && same(insn->note.reloc, "poll")) source->poll = insn;
        if (!source->inner_branch && insn->op == OP_BRANCH &&
            is_inner_branch(method, source->main, *insn_block))
            source->inner_branch = insn;
    }
    source->is_endless = !method->missing && is_endless(graph, source->main);
    source->carried_store = find_carried_store(method, &path);
}

void facts_inspect_main_loops(Arena *arena, Method *method) {
    vec_each (source, method->loops) inspect(arena, method, source);
}
