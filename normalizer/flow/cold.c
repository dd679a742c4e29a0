// C2 turns the branches that never ran into traps, so what is left of the rarely run code is the
// paths that end in a trap or a throw. Those are cold, and so is whatever only exceptions reach.
#include "normalizer/flow/graph.h"

// Marks the blocks from which one of those in `work` can be reached.
static bool *leading_to(Arena *arena, const Graph *graph, Ints work) {
    bool *leads = NEW_ARRAY(arena, bool, graph->blocks.count);
    while (work.count) {
        int block = work.items[--work.count];
        if (leads[block]) continue;
        leads[block] = true;
        vec_each (from, graph->blocks.items[block].predecessors) vec_push(arena, work, *from);
    }
    return leads;
}

void graph_mark_cold(Arena *arena, Graph *graph) {
    Ints throwing = {0}, returning = {0};
    vec_each (block, graph->ordered) {
        if (graph_last_insn(graph, *block)->role == ROLE_THROW) vec_push(arena, throwing, *block);
    }
    const bool *throws = leading_to(arena, graph, throwing);
    vec_each (block, graph->ordered) {
        // A loop that never ended while it was profiled leaves by a trap, and is hot all the same.
        bool spins = graph->blocks.items[*block].loop != NONE && !throws[*block];
        // A method handle's wrapper ends by jumping to the method.
        const Insn *last = graph_last_insn(graph, *block);
        bool passes_on = last->op == OP_JUMP && last->operands[0].kind != OPERAND_TARGET &&
                         !last->note.reloc && !graph->blocks.items[*block].successors.count;
        if (spins || passes_on || last->op == OP_RETURN) vec_push(arena, returning, *block);
    }
    const bool *hot = leading_to(arena, graph, returning);
    // In a method that always ends by throwing, the way to the throw is the hot path.
    if (!hot[0]) hot = throws;
    for (int block = 0; block < graph->blocks.count; block++) {
        graph->blocks.items[block].cold = graph->blocks.items[block].order == NONE || !hot[block];
    }
}
