// Bounds checks in code that does not show C2's traps: a profiler's regions, and the code of other
// compilers. There one is an unsigned branch out of a loop that guards an array access.
#include "normalizer/facts/facts.h"

// HotSpot marks the last instruction of a bytecode, which is the branch or the access after it.
static const Note *mark_of(const Graph *graph, const Insn *branch, int next) {
    if (branch->note.site) return &branch->note;
    block_each_insn (insn, graph, next) {
        if (insn->note.site) return &insn->note;
    }
    return NULL;
}

// A load that is folded into arithmetic has the arithmetic's bytecode.
static bool guards_an_index(const Graph *graph, const Insn *branch, int next) {
    if (branch == graph->insns.items || branch[-1].op != OP_COMPARE) return false;
    const Operand *compared = branch[-1].operands;
    block_each_insn (insn, graph, next) {
        if (!insn_accesses_heap(insn) || insn->op == OP_JUMP) continue;
        Reg index = insn_operand(insn, OPERAND_MEMORY)->index;
        if (reg_same(index, compared[0].reg) || reg_same(index, compared[1].reg)) return true;
    }
    return false;
}

// Where the loop goes on after a block that can also leave it, or NONE.
static int way_on(const Graph *graph, int loop, int block) {
    int inside = NONE;
    bool leaves = false;
    vec_each (to, graph->blocks.items[block].successors) {
        leaves |= !graph_loop_contains(graph, loop, *to);
        if (graph_loop_contains(graph, loop, *to)) inside = *to;
    }
    return leaves ? inside : NONE;
}

static void guess_in_loop(Arena *arena, Method *method, int loop) {
    const Graph *graph = &method->graph;
    MachineLoop *part = &method->machine_loops[loop];
    vec_each (block, graph->loops.items[loop].blocks) {
        const Insn *branch = graph_last_insn(graph, *block);
        int next = isa_branch_is_unsigned(branch) ? way_on(graph, loop, *block) : NONE;
        const Note *mark = next == NONE ? NULL : mark_of(graph, branch, next);
        if (!mark ||
            !(bytecode_accesses_array(mark->bytecode) || guards_an_index(graph, branch, next)))
            continue;
        sites_add_once(arena, &part->checks, site_in_user_code(mark->site));
        if (part->first_branches.count < part->checks.count)
            vec_push(arena, part->first_branches, branch);
    }
}

void facts_guess_checks(Arena *arena, Method *method) {
    for (int loop = 0; loop < method->graph.loops.count; loop++) {
        if (method->machine_loops[loop].part == PART_MAIN) guess_in_loop(arena, method, loop);
    }
}
