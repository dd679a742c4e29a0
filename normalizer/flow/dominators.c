// Reverse postorder, dominators by the algorithm of Lengauer and Tarjan, and what they tell about
// the paths through a block.
#include "normalizer/flow/tree.h"

// A reachable block. Nodes refer to each other by their place in the preorder of the search.
typedef struct {
    int block, parent;
    int semidominator, dominator;
    int ancestor, best; // in the forest of finished nodes; `best` has the least semidominator
    int first_waiting, next_waiting; // a list of the nodes that this one semidominates
} Node;

typedef struct {
    Arena *arena;
    VEC(Node) nodes;
    int *node_of; // by block, or NONE
    Ints stack;
} Search;

static void discover(Search *search, int block) {
    int node = search->node_of[block] = search->nodes.count;
    int parent = search->stack.count ? vec_last(search->stack) : NONE;
    vec_push(search->arena, search->nodes,
             (Node){block, parent, node, NONE, NONE, node, NONE, NONE});
    vec_push(search->arena, search->stack, node);
}

// Returns the blocks in postorder.
static Ints search_depth_first(Search *search, const Graph *graph) {
    int *next_edge = NEW_ARRAY(search->arena, int, graph->blocks.count);
    search->node_of = NEW_ARRAY(search->arena, int, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count; block++) search->node_of[block] = NONE;
    Ints postorder = {0};
    discover(search, 0);
    while (search->stack.count) {
        int block = search->nodes.items[vec_last(search->stack)].block;
        const Ints *successors = &graph->blocks.items[block].successors;
        if (next_edge[block] == successors->count) {
            vec_push(search->arena, postorder, block);
            search->stack.count--;
            continue;
        }
        int successor = successors->items[next_edge[block]++];
        if (search->node_of[successor] == NONE) discover(search, successor);
    }
    return postorder;
}

// The node with the least semidominator on the way up the forest, which is shortened meanwhile.
static int best_above(Search *search, int start) {
    Node *nodes = search->nodes.items;
    for (int at = start; nodes[at].ancestor != NONE && nodes[nodes[at].ancestor].ancestor != NONE;
         at = nodes[at].ancestor)
        vec_push(search->arena, search->stack, at);
    while (search->stack.count) {
        Node *node = &nodes[search->stack.items[--search->stack.count]];
        const Node *above = &nodes[node->ancestor];
        if (nodes[above->best].semidominator < nodes[node->best].semidominator)
            node->best = above->best;
        node->ancestor = above->ancestor;
    }
    return nodes[start].best;
}

static void finish_node(Search *search, const Graph *graph, int index) {
    Node *nodes = search->nodes.items, *node = &nodes[index], *parent = &nodes[node->parent];
    vec_each (from, graph->blocks.items[node->block].predecessors) {
        if (search->node_of[*from] == NONE) continue;
        int through = nodes[best_above(search, search->node_of[*from])].semidominator;
        node->semidominator = MIN_OF(node->semidominator, through);
    }
    node->next_waiting = nodes[node->semidominator].first_waiting;
    nodes[node->semidominator].first_waiting = index;
    node->ancestor = node->parent;
    for (int waiting = parent->first_waiting; waiting != NONE;
         waiting = nodes[waiting].next_waiting) {
        int best = best_above(search, waiting);
        nodes[waiting].dominator =
            nodes[best].semidominator < nodes[waiting].semidominator ? best : node->parent;
    }
    parent->first_waiting = NONE;
}

static void find_spans(Arena *arena, Graph *graph, const Ints *postorder) {
    Block *blocks = graph->blocks.items;
    int count = postorder->count, *parents = NEW_ARRAY(arena, int, count);
    for (int i = 0; i < count; i++) {
        int dominator = blocks[postorder->items[i]].dominator;
        parents[i] = dominator == NONE ? NONE : count - 1 - blocks[dominator].order;
    }
    const Window *spans = tree_spans(arena, parents, count);
    graph->returns = (Window){count, 0};
    for (int i = 0; i < count; i++) {
        blocks[postorder->items[i]].span = spans[i];
        if (graph_last_insn(graph, postorder->items[i])->op != OP_RETURN) continue;
        graph->returns.first = MIN_OF(graph->returns.first, spans[i].first);
        graph->returns.end = MAX_OF(graph->returns.end, spans[i].end);
    }
}

void graph_find_dominators(Arena *arena, Graph *graph) {
    Search search = {arena};
    Ints postorder = search_depth_first(&search, graph);
    for (int i = postorder.count - 1; i >= 0; i--) {
        graph->blocks.items[postorder.items[i]].order = graph->ordered.count;
        vec_push(arena, graph->ordered, postorder.items[i]);
    }
    Node *nodes = search.nodes.items;
    for (int i = search.nodes.count - 1; i > 0; i--) finish_node(&search, graph, i);
    for (Node *node = nodes + 1; node < nodes + search.nodes.count; node++) {
        if (node->dominator != node->semidominator)
            node->dominator = nodes[node->dominator].dominator;
        graph->blocks.items[node->block].dominator = nodes[node->dominator].block;
    }
    find_spans(arena, graph, &postorder);
}

bool graph_leads_to(const Graph *graph, int from, int to) {
    const Block *blocks = graph->blocks.items;
    int start = blocks[from].order, goal = blocks[to].order;
    if (start == NONE || start > goal) return false;
    if (window_holds(blocks[from].span, blocks[to].span)) return true;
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
    const Block *blocks = graph->blocks.items;
    int loop = blocks[block].loop;
    if (loop == NONE) return window_holds(blocks[block].span, graph->returns);
    return window_holds(blocks[block].span, blocks[graph->loops.items[loop].latch].span);
}
