// Bounds checks that C2 hoisted out of an inner loop, and that the loop around it runs in every
// pass. Such a check tests the first and the last index, and fails to the trap of a predicate at
// the inner loop's head. While the inner loop is there, that is the good outcome. Once it has been
// unrolled away, the checks are simply those of the outer loop.
#include "normalizer/facts/facts.h"
#include "normalizer/facts/origins.h"

static const Site *predicate_failed_by(const Method *method, int block) {
    const Graph *graph = &method->graph;
    if (!isa_branch_is_unsigned(graph_last_insn(graph, block))) return NULL;
    vec_each (to, graph->blocks.items[block].successors) {
        const Insn *trap = graph->blocks.items[*to].cold ? facts_failure_from(method, *to) : NULL;
        if (trap && is_one_of(trap->callee, "predicate profile_predicate")) return trap->note.site;
    }
    return NULL;
}

static bool is_same_frame(const Site *a, const Site *b) {
    return a && b && a->caller == b->caller && same(a->method, b->method);
}

static SourceLoop *inner_loop_at(Method *method, const SourceLoop *outer, const Site *head) {
    for (int i = 0; i < MIN_OF(outer->children.count, 2 * NEARBY_LOOPS); i++) {
        SourceLoop *inner = &method->loops.items[outer->children.items[i]];
        if (source_loop_covers(inner, head) || !inner->site) return inner;
        if (is_same_frame(inner->site, head) && inner->site->line == head->line) return inner;
    }
    return NULL;
}

// The trap does not say which access it is for. But the first use of an array is marked on the load
// of its length, as that doubles as the null check. Failing that, the inner loop's head stands in.
static const Site *access_checked_by(const Tracer *tracer, const Insn *branch, const Site *head) {
    const Value *flags = dataflow_read(tracer->flow, branch, -1, VIA_FLAGS);
    if (!flags || flags->kind != VALUE_DEFINED) return head;
    flow_each_read (use, dataflow_at(tracer->flow, flags->insn)) {
        Linear form = tracer_form(tracer, use->value);
        const Value *length = form.count == 1 ? form.terms[0].value : NULL;
        if (!length || length->kind != VALUE_DEFINED) continue;
        const Note *note = &length->insn->note;
        if (!note->faults_to || !bytecode_accesses_array(note->bytecode)) continue;
        // An index that was loaded from an array is marked too, but before the inner loop.
        const Site *seen = site_at_depth(note->site, site_depth(head));
        if (is_same_frame(seen, head) && seen->bci > head->bci) return note->site;
    }
    return head;
}

void facts_find_predicates(Arena *arena, Method *method) {
    const Graph *graph = &method->graph;
    const Tracer *tracer = NULL; // few methods need one
    for (int loop = 0; loop < graph->loops.count; loop++) {
        MachineLoop *part = &method->machine_loops[loop];
        if (part->part != PART_MAIN) continue;
        const SourceLoop *outer = &method->loops.items[part->source];
        vec_each (block, graph->loops.items[loop].blocks) {
            const Site *head = predicate_failed_by(method, *block);
            if (!head || head == outer->site) continue;
            SourceLoop *inner = inner_loop_at(method, outer, head);
            if (inner) {
                inner->entry_tests++;
                continue;
            }
            if (!tracer) tracer = tracer_new(arena, method);
            const Insn *branch = graph_last_insn(graph, *block);
            const Site *access = site_in_user_code(access_checked_by(tracer, branch, head));
            sites_add_once(arena, &part->checks, access);
            if (part->first_branches.count < part->checks.count)
                vec_push(arena, part->first_branches, branch);
        }
    }
}
