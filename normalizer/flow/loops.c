// Finds loops from the edges that go against the reverse postorder, innermost first. A header need
// not dominate its loop, since OSR entries make loops with two ways in.
#include "normalizer/flow/tree.h"

// `around` holds, for each loop, one that contains it, or itself if none does yet.
static int outermost_loop(int *around, int loop) {
    while (loop != NONE && around[loop] != loop) loop = around[loop] = around[around[loop]];
    return loop;
}

static void nest(Graph *graph, int *around, int inner, int outer) {
    Loop *child = &graph->loops.items[inner], *parent = &graph->loops.items[outer];
    assert(child->parent == NONE);
    around[inner] = child->parent = outer;
    parent->children++;
    parent->height = MAX_OF(parent->height, child->height + 1);
}

// Walks backwards from the latches, taking each loop that was found earlier as one step. A block
// that is met without going below the header's order descends from the header in the search, so
// the header leads to it.
static void gather(Arena *arena, Graph *graph, int *around, int loop, Ints *work) {
    Block *blocks = graph->blocks.items;
    int header = graph->loops.items[loop].header;
    while (work->count) {
        int block = work->items[--work->count];
        int inner = outermost_loop(around, blocks[block].loop);
        if (inner == loop || blocks[block].order < blocks[header].order) continue;
        if (inner == NONE) {
            blocks[block].loop = loop;
        } else {
            nest(graph, around, inner, loop);
            block = graph->loops.items[inner].header;
        }
        vec_each (from, blocks[block].predecessors) vec_push(arena, *work, *from);
    }
}

static void find_loop_at(Arena *arena, Graph *graph, int *around, int header) {
    Block *blocks = graph->blocks.items;
    Ints latches = {0};
    int last = NONE, loop = graph->loops.count;
    vec_each (from, blocks[header].predecessors) {
        if (blocks[*from].order < blocks[header].order) continue;
        vec_push(arena, latches, *from);
        if (last == NONE || blocks[*from].order > blocks[last].order) last = *from;
    }
    if (last == NONE || blocks[header].loop != NONE) return;
    blocks[header].loop = around[loop] = loop;
    vec_push(arena, graph->loops, (Loop){.header = header, .latch = last, .parent = NONE});
    gather(arena, graph, around, loop, &latches);
}

static void find_spans(Arena *arena, Graph *graph) {
    int *parents = NEW_ARRAY(arena, int, graph->loops.count);
    for (int i = 0; i < graph->loops.count; i++) parents[i] = graph->loops.items[i].parent;
    const Window *spans = tree_spans(arena, parents, graph->loops.count);
    for (int i = 0; i < graph->loops.count; i++) graph->loops.items[i].span = spans[i];
}

void graph_find_loops(Arena *arena, Graph *graph) {
    int *around = NEW_ARRAY(arena, int, graph->blocks.count);
    for (int i = graph->ordered.count - 1; i >= 0; i--)
        find_loop_at(arena, graph, around, graph->ordered.items[i]);
    for (int block = 0; block < graph->blocks.count; block++) {
        int loop = graph->blocks.items[block].loop;
        if (loop != NONE) vec_push(arena, graph->loops.items[loop].blocks, block);
    }
    find_spans(arena, graph);
}

// The later a loop's header is in order, the earlier the loop was found.
Window graph_loops_near(const Graph *graph, int block) {
    const Block *blocks = graph->blocks.items;
    int low = 0, high = graph->loops.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (blocks[graph->loops.items[middle].header].order > blocks[block].order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return window_around(low, graph->loops.count);
}

bool graph_exits_loop(const Graph *graph, int loop, int block) {
    vec_each (to, graph->blocks.items[block].successors) {
        if (!graph->blocks.items[*to].cold && !graph_loop_contains(graph, loop, *to)) return true;
    }
    return false;
}

// Slow paths are laid out after the code that they serve, so the earliest predecessor is hot.
static int hot_predecessor(const Graph *graph, int loop, int block) {
    const Block *blocks = graph->blocks.items;
    vec_each (from, blocks[block].predecessors) {
        bool goes_forward =
            blocks[*from].order != NONE && blocks[*from].order < blocks[block].order;
        if (goes_forward && graph_loop_contains(graph, loop, *from)) return *from;
    }
    return NONE;
}

Ints graph_loop_path(Arena *arena, const Graph *graph, int loop) {
    if (graph->loops.items[loop].height > MAX_NEST_HEIGHT) return graph->loops.items[loop].blocks;
    Ints backwards = {0}, path = {0};
    for (int block = graph->loops.items[loop].latch; block != NONE;
         block = hot_predecessor(graph, loop, block))
        vec_push(arena, backwards, block);
    while (backwards.count) vec_push(arena, path, backwards.items[--backwards.count]);
    return path;
}
