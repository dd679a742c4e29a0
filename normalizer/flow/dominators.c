// Reverse postorder, and dominators by the iteration of Cooper, Harvey and Kennedy.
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
