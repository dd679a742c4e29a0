// Basic blocks, dominators and the loops of the machine code.
#pragma once

#include "normalizer/isa/insn.h"

enum { NONE = -1 }; // in place of the index of a block or a loop

typedef struct {
    int first, end; // instructions
    Ints successors, predecessors;
    int order;     // in reverse postorder from the entry; NONE if only an exception leads here
    int dominator; // the immediate one
    int loop;      // the innermost
    bool cold;     // reached only by an exception, or leads only to a trap or a throw
    uint64_t fingerprint;
} Block;

typedef struct {
    int header;
    int latch; // of the blocks that branch back, the last in order
    int parent;
    bool has_children;
    Ints blocks;    // its own, without those of the loops inside it, in the order of the code
    int64_t stride; // how far one pass moves the counter, without its sign; 0 if there is none
} Loop;

typedef struct {
    Insns insns;       // without padding
    int *block_of;     // by instruction
    VEC(Block) blocks; // in the order of the code; the first is the entry
    Ints ordered;      // the reachable blocks, in reverse postorder
    VEC(Loop) loops;   // a loop comes before the one around it
} Graph;

void graph_build_blocks(Arena *arena, const Body *body, Graph *graph);
void graph_find_dominators(Arena *arena, Graph *graph);
void graph_find_loops(Arena *arena, Graph *graph);
void graph_mark_cold(Arena *arena, Graph *graph);
void graph_measure_strides(Graph *graph);

// The block that starts at or after `address`, or NONE.
int graph_block_at(const Graph *graph, int64_t address);
bool graph_dominates(const Graph *graph, int dominator, int block);
// Whether control can pass from one block to the other without going round a loop.
bool graph_leads_to(const Graph *graph, int from, int to);
// Whether no pass runs both blocks.
bool graph_are_exclusive(const Graph *graph, int a, int b);
// Whether a block runs in every pass of its loop; outside loops, in every call that returns.
bool graph_always_runs(const Graph *graph, int block);
bool graph_loop_contains(const Graph *graph, int loop, int block);
// Whether the block ends in a branch that can leave the loop for code that is not cold.
bool graph_exits_loop(const Graph *graph, int loop, int block);
// The blocks of one way round the loop, from its header to its latch.
Ints graph_loop_path(Arena *arena, const Graph *graph, int loop);

static inline const Insn *graph_last_insn(const Graph *graph, int block) {
    return &graph->insns.items[graph->blocks.items[block].end - 1];
}

#define block_each_insn(insn, graph, block)                                                        \
    for (const Insn *insn = (graph)->insns.items + (graph)->blocks.items[block].first;             \
         insn <= graph_last_insn(graph, block); insn++)

// Visits the loop's own instructions. `break` leaves only the current block.
#define loop_each_insn(insn, graph, loop)                                                          \
    vec_each (insn##_block, (graph)->loops.items[loop].blocks)                                     \
        block_each_insn (insn, graph, *insn##_block)
