// Bounds checks in code that does not show C2's traps: a profiler's regions, and the code of other
// compilers. There one is an unsigned branch out of a loop whose bytecode is an array access.
#include "normalizer/facts/facts.h"

// HotSpot marks the last instruction of a bytecode, which is the branch or the access after it.
static const Note *next_mark(const Graph *graph, const Insn *branch) {
    enum { LOOK_AHEAD = 6 };
    const Insn *end = graph->insns.items + graph->insns.count;
    for (const Insn *insn = branch; insn < end && insn - branch < LOOK_AHEAD; insn++) {
        if (insn->note.site) return &insn->note;
    }
    return NULL;
}

static bool can_leave(const Graph *graph, int loop, int block) {
    vec_each (to, graph->blocks.items[block].successors) {
        if (!graph_loop_contains(graph, loop, *to)) return true;
    }
    return false;
}

static void guess_in_loop(Arena *arena, Method *method, int loop) {
    const Graph *graph = &method->graph;
    MachineLoop *part = &method->machine_loops[loop];
    vec_each (block, graph->loops.items[loop].blocks) {
        const Insn *branch = graph_last_insn(graph, *block);
        if (!isa_branch_is_unsigned(branch) || !can_leave(graph, loop, *block)) continue;
        const Note *mark = next_mark(graph, branch);
        if (!mark || !bytecode_accesses_array(mark->bytecode)) continue;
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
