// Bounds checks. One is a branch that leads, often through shared blocks that only move registers,
// to a range-check trap, or to the throw that replaces the trap once the check has failed. The
// kind of branch says nothing, and a predicate before the loop is a check that was hoisted.
#include "normalizer/facts/facts.h"

#include "normalizer/names.h"

// Unrolled copies of a check share fix-up blocks, in chains as long as the unrolling.
enum { MAX_FIXUP_BLOCKS = 128 };

// The JDK's strings, buffers and lists test indexes in Java before some release and through an
// intrinsic after it. Both are the same check to the programmer.
static bool is_library_check(const Method *method, const Insn *trap) {
    const Site *site = trap->note.site;
    if (!site || !name_is_jdk(site->method) ||
        !is_one_of(trap->callee, "unstable_* unreached unloaded uninitialized reason_*"))
        return false;
    const char *name = name_method_part(site->method);
    if (same(name, "charAt"))
        return method->body->vm->release == 8 ||
               starts_with(site->method, "java.lang.StringLatin1:");
    return is_one_of(
        name,
        "checkIndex checkOffset checkBounds* checkFrom* rangeCheck* nextGetIndex nextPutIndex");
}

// C2 fuses the two tests of `i >= 0 && i < a.length` into one, with the trap of a range check. That
// branch is the source's own, and was there whatever the array.
static bool is_range_check(const Insn *trap) {
    const Site *site = trap->note.site;
    bool is_written = site && !name_is_jdk(site->method) && is_one_of(trap->note.bytecode, "if*");
    return same(trap->callee, "range_check") && !is_written;
}

static bool loads_bounds_exception(const Insn *insn) {
    return insn->note.reloc &&
           starts_with(insn->note.reloc, "oop(a 'java/lang/ArrayIndexOutOfBoundsException'");
}

static bool is_plain_store(const Insn *insn) {
    return insn->op == OP_MOVE && insn_stores_to_heap(insn) &&
           !operand_is_indexed(&insn->operands[0]);
}

// The throw reuses one exception, whose address may have been loaded before the loop. The path then
// shows itself by clearing the exception's message: a store to a field, at an array bytecode.
static const Insn *message_cleared_from(const Method *method, int block) {
    enum { MAX_BARRIER_BLOCKS = 4 };
    const Graph *graph = &method->graph;
    bool cleared = false;
    for (int steps = 0; steps < MAX_BARRIER_BLOCKS && graph->blocks.items[block].successors.count;
         steps++) {
        block_each_insn (insn, graph, block) {
            if (!cleared && insn_accesses_heap(insn) && !is_plain_store(insn)) return NULL;
            cleared |= is_plain_store(insn);
            if (cleared && insn->note.site)
                return bytecode_accesses_array(insn->note.bytecode) ? insn : NULL;
        }
        block = graph->blocks.items[block].successors.items[0];
    }
    return NULL;
}

static bool throws_bounds_exception(const Method *method) {
    vec_each (insn, method->graph.insns) {
        if (loads_bounds_exception(insn)) return true;
    }
    return false;
}

const Insn *facts_failure_from(const Method *method, int block) {
    const Graph *graph = &method->graph;
    for (int steps = 0; steps < MAX_FIXUP_BLOCKS; steps++) {
        block_each_insn (insn, graph, block) {
            if (insn->role == ROLE_TRAP || loads_bounds_exception(insn)) return insn;
        }
        if (graph->blocks.items[block].successors.count != 1) break;
        block = graph->blocks.items[block].successors.items[0];
    }
    return NULL;
}

// The instruction that shows the path from `block` to be a failed bounds check, or NULL.
static const Insn *failed_check_from(const Method *method, int block) {
    const Insn *failure = facts_failure_from(method, block);
    if (!failure || failure->role != ROLE_TRAP) return failure;
    return is_range_check(failure) || is_library_check(method, failure) ? failure : NULL;
}

// One call of list.get(i) is one access, however many tests the JDK makes inside it.
static const Site *access_site(const Site *site, const SourceLoop *loop) {
    int depth = MAX_OF(site_depth(site_in_user_code(site)), 1);
    bool loop_is_in_jdk = loop->site && site_depth(loop->site) > depth &&
                          site_at_depth(loop->site, depth) == site_at_depth(site, depth);
    return site_at_depth(site, loop_is_in_jdk ? site_depth(loop->site) : depth);
}

// An inner loop's peeled first iteration lies in the outer loop's blocks.
static bool belongs_to_inner_loop(const Method *method, int source, int block, const Site *site) {
    if (!method->loops.items[source].children.count) return false;
    Window near = graph_loops_near(&method->graph, block);
    window_each (loop, near) {
        const MachineLoop *part = &method->machine_loops[loop];
        const SourceLoop *inner = part->source == NONE ? NULL : &method->loops.items[part->source];
        if (!inner || inner->parent != source) continue;
        if (source_loop_covers(inner, site)) return true;
        if (sites_contain(&part->checks, access_site(site, inner))) return true;
    }
    return false;
}

static const Site *site_of_check(Arena *arena, const Method *method, const Insn *branch,
                                 const Insn *failure) {
    const Site *site =
        loads_bounds_exception(failure) ? method_site_of(method, branch) : failure->note.site;
    // A check whose site was not printed still counts.
    if (site) return site;
    return arena_copy(arena, &(Site){.method = method->body->name, .bci = NO_BCI}, sizeof(Site));
}

static void find_in_loop(Arena *arena, Method *method, int loop, bool throws) {
    const Graph *graph = &method->graph;
    MachineLoop *part = &method->machine_loops[loop];
    vec_each (block, graph->loops.items[loop].blocks) {
        const Insn *branch = graph_last_insn(graph, *block), *failure = NULL;
        if (branch->op != OP_BRANCH) continue;
        vec_each (to, graph->blocks.items[*block].successors) {
            if (!failure && throws) failure = message_cleared_from(method, *to);
            if (!failure) failure = failed_check_from(method, *to);
        }
        const Site *site = failure ? site_of_check(arena, method, branch, failure) : NULL;
        if (!site || belongs_to_inner_loop(method, part->source, *block, site)) continue;
        sites_add_once(arena, &part->checks, access_site(site, &method->loops.items[part->source]));
        if (part->first_branches.count < part->checks.count)
            vec_push(arena, part->first_branches, branch);
    }
    assert(part->first_branches.count == part->checks.count);
}

void facts_find_checks(Arena *arena, Method *method) {
    bool throws = throws_bounds_exception(method);
    for (int loop = 0; loop < method->graph.loops.count; loop++) {
        if (method->machine_loops[loop].part == PART_MAIN)
            find_in_loop(arena, method, loop, throws);
    }
}
