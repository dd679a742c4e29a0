// Finds loops from the edges that go against the reverse postorder, innermost first. A header need
// not dominate its loop, since OSR entries make loops with two ways in.
#include "normalizer/flow/graph.h"

static int outermost_loop(const Graph *graph, int block) {
    int loop = graph->blocks.items[block].loop;
    while (loop != NONE && graph->loops.items[loop].parent != NONE)
        loop = graph->loops.items[loop].parent;
    return loop;
}

// Marks with `header` the blocks that it leads to without going back past it.
static void mark_reachable(Arena *arena, const Graph *graph, int header, int *marks) {
    const Block *blocks = graph->blocks.items;
    Ints work = {0};
    vec_push(arena, work, header);
    while (work.count) {
        const Block *block = &blocks[work.items[--work.count]];
        vec_each (to, block->successors) {
            if (marks[*to] == header || blocks[*to].order <= blocks[header].order) continue;
            marks[*to] = header;
            vec_push(arena, work, *to);
        }
    }
}

// Walks backwards from the latches, taking each loop that was found earlier as one step.
static void gather(Arena *arena, Graph *graph, int loop, Ints *work, const int *marks) {
    Block *blocks = graph->blocks.items;
    int header = graph->loops.items[loop].header;
    while (work->count) {
        int block = work->items[--work->count];
        int inner = outermost_loop(graph, block);
        if (inner == loop || blocks[block].order < blocks[header].order ||
            (marks && marks[block] != header))
            continue;
        if (inner == NONE) {
            blocks[block].loop = loop;
        } else {
            graph->loops.items[inner].parent = loop;
            graph->loops.items[loop].has_children = true;
            block = graph->loops.items[inner].header;
        }
        vec_each (from, blocks[block].predecessors) vec_push(arena, *work, *from);
    }
}

static void find_loop_at(Arena *arena, Graph *graph, int header, int *marks) {
    Block *blocks = graph->blocks.items;
    Ints latches = {0};
    int last = NONE;
    bool one_way_in = true;
    vec_each (from, blocks[header].predecessors) {
        if (blocks[*from].order < blocks[header].order) continue;
        vec_push(arena, latches, *from);
        one_way_in &= graph_dominates(graph, header, *from);
        if (last == NONE || blocks[*from].order > blocks[last].order) last = *from;
    }
    if (last == NONE || blocks[header].loop != NONE) return;
    if (!one_way_in) mark_reachable(arena, graph, header, marks);
    blocks[header].loop = graph->loops.count;
    vec_push(arena, graph->loops, (Loop){.header = header, .latch = last, .parent = NONE});
    gather(arena, graph, graph->loops.count - 1, &latches, one_way_in ? NULL : marks);
}

void graph_find_loops(Arena *arena, Graph *graph) {
    int *marks = NEW_ARRAY(arena, int, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count; block++) marks[block] = NONE;
    for (int i = graph->ordered.count - 1; i >= 0; i--)
        find_loop_at(arena, graph, graph->ordered.items[i], marks);
    for (int block = 0; block < graph->blocks.count; block++) {
        int loop = graph->blocks.items[block].loop;
        if (loop != NONE) vec_push(arena, graph->loops.items[loop].blocks, block);
    }
}

bool graph_loop_contains(const Graph *graph, int loop, int block) {
    int inner = graph->blocks.items[block].loop;
    while (inner != NONE && inner != loop) inner = graph->loops.items[inner].parent;
    return inner == loop;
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
    Ints backwards = {0}, path = {0};
    for (int block = graph->loops.items[loop].latch; block != NONE;
         block = hot_predecessor(graph, loop, block))
        vec_push(arena, backwards, block);
    while (backwards.count) vec_push(arena, path, backwards.items[--backwards.count]);
    return path;
}
