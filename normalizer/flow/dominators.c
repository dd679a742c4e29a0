// Reverse postorder, dominators by the iteration of Cooper, Harvey and Kennedy, and what they tell
// about the paths through a block.
#include "normalizer/flow/graph.h"

static void order_blocks(Arena *arena, Graph *graph) {
    int count = graph->blocks.count;
    int *next_edge = NEW_ARRAY(arena, int, count);
    bool *seen = NEW_ARRAY(arena, bool, count);
    Ints stack = {0}, postorder = {0};
    vec_push(arena, stack, 0);
    seen[0] = true;
    while (stack.count) {
        int block = vec_last(stack);
        const Ints *successors = &graph->blocks.items[block].successors;
        if (next_edge[block] == successors->count) {
            vec_push(arena, postorder, stack.items[--stack.count]);
            continue;
        }
        int successor = successors->items[next_edge[block]++];
        if (!seen[successor]) vec_push(arena, stack, successor);
        seen[successor] = true;
    }
    for (int i = postorder.count - 1; i >= 0; i--) {
        graph->blocks.items[postorder.items[i]].order = graph->ordered.count;
        vec_push(arena, graph->ordered, postorder.items[i]);
    }
}

static int common_dominator(const Block *blocks, int a, int b) {
    while (a != b) {
        while (blocks[a].order > blocks[b].order) a = blocks[a].dominator;
        while (blocks[b].order > blocks[a].order) b = blocks[b].dominator;
    }
    return a;
}

void graph_find_dominators(Arena *arena, Graph *graph) {
    order_blocks(arena, graph);
    Block *blocks = graph->blocks.items;
    blocks[0].dominator = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 1; i < graph->ordered.count; i++) {
            Block *block = &blocks[graph->ordered.items[i]];
            int dominator = NONE;
            vec_each (from, block->predecessors) {
                if (blocks[*from].dominator == NONE) continue;
                dominator = dominator == NONE ? *from : common_dominator(blocks, dominator, *from);
            }
            changed |= dominator != block->dominator;
            block->dominator = dominator;
        }
    }
    blocks[0].dominator = NONE;
}

bool graph_dominates(const Graph *graph, int dominator, int block) {
    const Block *blocks = graph->blocks.items;
    while (block != NONE && blocks[block].order > blocks[dominator].order)
        block = blocks[block].dominator;
    return block == dominator;
}

bool graph_leads_to(const Graph *graph, int from, int to) {
    const Block *blocks = graph->blocks.items;
    int start = blocks[from].order, goal = blocks[to].order;
    if (start == NONE || start > goal) return false;
    Arena scratch = {0};
    bool *reached = NEW_ARRAY(&scratch, bool, goal - start + 1);
    reached[0] = true;
    for (int order = start; order < goal; order++) {
        if (!reached[order - start]) continue;
        vec_each (next, blocks[graph->ordered.items[order]].successors) {
            if (blocks[*next].order > order && blocks[*next].order <= goal)
                reached[blocks[*next].order - start] = true;
        }
    }
    bool leads = reached[goal - start];
    arena_free(&scratch);
    return leads;
}

bool graph_are_exclusive(const Graph *graph, int a, int b) {
    return !graph_leads_to(graph, a, b) && !graph_leads_to(graph, b, a);
}

bool graph_always_runs(const Graph *graph, int block) {
    int loop = graph->blocks.items[block].loop;
    if (loop != NONE) return graph_dominates(graph, block, graph->loops.items[loop].latch);
    vec_each (other, graph->ordered) {
        if (graph_last_insn(graph, *other)->op == OP_RETURN &&
            !graph_dominates(graph, block, *other))
            return false;
    }
    return true;
}
