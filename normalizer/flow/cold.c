// C2 turns the branches that never ran into traps, so what is left of the rarely run code is the
// paths that end in a trap or a throw. Those are cold, and so is whatever only exceptions reach.
#include "normalizer/flow/graph.h"

typedef bool BlockTest(const Graph *graph, int block, const bool *throws);

static bool returns(const Graph *graph, int block, const bool *throws) {
    // A loop that never ended while it was profiled leaves by a trap, and is hot all the same.
    bool spins = graph->blocks.items[block].loop != NONE && !throws[block];
    return spins || graph_last_insn(graph, block)->op == OP_RETURN;
}

static bool rethrows(const Graph *graph, int block, const bool *throws) {
    (void)throws;
    return graph_last_insn(graph, block)->role == ROLE_THROW;
}

// Marks the blocks from which some block that passes `test` can be reached.
static bool *leading_to(Arena *arena, const Graph *graph, BlockTest *test, const bool *throws) {
    bool *leads = NEW_ARRAY(arena, bool, graph->blocks.count);
    Ints work = {0};
    vec_each (block, graph->ordered) {
        if (test(graph, *block, throws)) vec_push(arena, work, *block);
    }
    while (work.count) {
        int block = work.items[--work.count];
        if (leads[block]) continue;
        leads[block] = true;
        vec_each (from, graph->blocks.items[block].predecessors) vec_push(arena, work, *from);
    }
    return leads;
}

void graph_mark_cold(Arena *arena, Graph *graph) {
    const bool *throws = leading_to(arena, graph, rethrows, NULL);
    const bool *hot = leading_to(arena, graph, returns, throws);
    // In a method that always ends by throwing, the way to the throw is the hot path.
    if (!hot[0]) hot = throws;
    for (int block = 0; block < graph->blocks.count; block++) {
        graph->blocks.items[block].cold = graph->blocks.items[block].order == NONE || !hot[block];
    }
}
