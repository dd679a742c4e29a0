// The control-flow graph of the machine code. Its passes run in this order:
//
//   blocks       splits the instructions at branches and their targets, and links the blocks
//   dominators   puts them in reverse postorder, and builds the dominator tree
//   loops        finds a loop at each edge that goes against that order, and nests the loops
//   cold         marks the blocks that lead only to a trap or a throw
//   stride       works out how far one pass moves each loop's counter
//
// Blocks and loops refer to each other by index. Each node of the two trees has an interval that
// holds those of its descendants, so "dominates" and "contains" cost two comparisons.
#pragma once

#include "normalizer/isa/insn.h"

enum { NONE = -1 }; // in place of the index of a block or a loop

// Two bounds keep the work linear in a method of any size. C2 lays the copies of a loop side by
// side, so a loop's relatives are sought among its neighbours. Real nests are under ten deep.
enum { NEARBY_LOOPS = 48, MAX_NEST_HEIGHT = 24 };

typedef struct {
    int first, end;
} Window;

static inline bool window_holds(Window outer, Window inner) {
    return outer.first <= inner.first && inner.end <= outer.end;
}

// Of `count` loops, the twice NEARBY_LOOPS that lie around `middle`.
static inline Window window_around(int middle, int count) {
    int first = MAX_OF(MIN_OF(middle - NEARBY_LOOPS, count - 2 * NEARBY_LOOPS), 0);
    return (Window){first, MIN_OF(first + 2 * NEARBY_LOOPS, count)};
}

#define window_each(index, window) for (int index = (window).first; index < (window).end; index++)

typedef struct {
    int first, end; // instructions
    Ints successors, predecessors;
    int order;     // in reverse postorder from the entry; NONE if only an exception leads here
    int dominator; // the immediate one
    Window span;   // holds those of the blocks that it dominates
    int loop;      // the innermost
    bool cold;     // reached only by an exception, or leads only to a trap or a throw
} Block;

typedef struct {
    int header;
    int latch; // of the blocks that branch back, the last in order
    int parent;
    int children;
    int height;     // how many levels of loops lie inside it
    Window span;    // holds those of the loops inside it
    Ints blocks;    // its own, without those of the loops inside it, in the order of the code
    int64_t stride; // how far one pass moves the counter, without its sign; 0 if there is none
} Loop;

typedef struct {
    Insns insns;       // without padding
    int *block_of;     // by instruction
    VEC(Block) blocks; // in the order of the code; the first is the entry
    Ints ordered;      // the reachable blocks, in reverse postorder
    Window returns;    // the least that holds the places of the blocks that return
    VEC(Loop) loops;   // a loop comes before the one around it
} Graph;

void graph_build_blocks(Arena *arena, const Body *body, Graph *graph);
// For an excerpt: lets the entry lead to each block that only code which is not shown leads to.
void graph_enter_everywhere(Arena *arena, Graph *graph);
void graph_find_dominators(Arena *arena, Graph *graph);
void graph_find_loops(Arena *arena, Graph *graph);
void graph_mark_cold(Arena *arena, Graph *graph);
void graph_measure_strides(Graph *graph);

// The block that starts at or after `address`, or NONE.
int graph_block_at(const Graph *graph, int64_t address);
// Whether control can pass from one block to the other without going round a loop.
bool graph_leads_to(const Graph *graph, int from, int to);
// Whether no pass runs both blocks.
bool graph_are_exclusive(const Graph *graph, int a, int b);
// Whether a block runs in every pass of its loop; outside loops, in every call that returns.
bool graph_always_runs(const Graph *graph, int block);
// Whether the block ends in a branch that can leave the loop for code that is not cold.
bool graph_exits_loop(const Graph *graph, int loop, int block);
// The loops whose headers are nearest to the block in order; in all but a huge method, every loop.
Window graph_loops_near(const Graph *graph, int block);
// The blocks of one way round the loop, from its header to its latch. Above MAX_NEST_HEIGHT, the
// loop's own blocks.
Ints graph_loop_path(Arena *arena, const Graph *graph, int loop);

static inline const Insn *graph_last_insn(const Graph *graph, int block) {
    return &graph->insns.items[graph->blocks.items[block].end - 1];
}

static inline bool graph_loop_contains(const Graph *graph, int loop, int block) {
    const Loop *loops = graph->loops.items;
    int inner = graph->blocks.items[block].loop;
    return inner != NONE && window_holds(loops[loop].span, loops[inner].span);
}

#define block_each_insn(insn, graph, block)                                                        \
    for (const Insn *insn = (graph)->insns.items + (graph)->blocks.items[block].first;             \
         insn <= graph_last_insn(graph, block); insn++)

// Visits the loop's own instructions. `break` leaves only the current block.
#define loop_each_insn(insn, graph, loop)                                                          \
    vec_each (insn##_block, (graph)->loops.items[loop].blocks)                                     \
        block_each_insn (insn, graph, *insn##_block)
