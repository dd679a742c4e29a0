// The questions that the passes ask of a method while they are still filling it in.
#include "normalizer/method.h"

#include "normalizer/names.h"

int method_block_of(const Method *method, const Insn *insn) {
    ptrdiff_t index = insn - method->graph.insns.items;
    assert(index >= 0 && index < method->graph.insns.count); // not a copy, nor the other side's
    return method->graph.block_of[index];
}

const Site *method_site_of(const Method *method, const Insn *insn) {
    const Insn *insns = method->graph.insns.items;
    const Block *block = &method->graph.blocks.items[method_block_of(method, insn)];
    int at = (int)(insn - insns);
    while (at < block->end - 1 && !insns[at].note.site) at++;
    while (at > block->first && !insns[at].note.site) at--;
    return insns[at].note.site;
}

const Site *method_likely_site_of(const Method *method, const Insn *insn) {
    enum { MAX_STEPS = 8 };
    const Site *site = method_site_of(method, insn);
    if (!method->body->is_sampled) return site;
    int block = method_block_of(method, insn);
    for (int steps = 0; !site && steps < MAX_STEPS; steps++) {
        block = method->graph.blocks.items[block].dominator;
        if (block == NONE) break;
        site = method_site_of(method, graph_last_insn(&method->graph, block));
    }
    return site;
}

int method_loop_of(const Method *method, int block) {
    int loop = method->graph.blocks.items[block].loop;
    while (loop != NONE && method->machine_loops[loop].source == NONE)
        loop = method->graph.loops.items[loop].parent;
    return loop == NONE ? NONE : method->machine_loops[loop].source;
}

const Branch *method_branch_at(const Method *method, const Site *site) {
    return map_find(&method->branches_by_site, &site, sizeof site);
}

const Decision *method_decision_at(const Method *method, const Site *site, DecisionKind kind) {
    const uintptr_t key[] = {(uintptr_t)site, kind};
    return map_find(&method->decisions_by_site, key, sizeof key);
}

// The classes of lambdas share a name, so two that are inlined at one call share their sites too.
static const Decision *of_that_name(const Method *method, const Insn *call, const Decision *first) {
    if (!name_is_hidden(first->site->method)) return first;
    vec_each (other, method->body->decisions) {
        if (other->site != first->site || other->kind != DECISION_CALLED) continue;
        if (same(name_method_part(other->subject), call->callee)) return other;
    }
    return first;
}

// At a virtual call the log lists the declared method first, then the receivers' that it inlined.
const Decision *method_decision_for_call(const Method *method, const Insn *call) {
    const Decision *called = method_decision_at(method, call->note.site, DECISION_CALLED);
    if (called) return of_that_name(method, call, called);
    const Decision *given_up = method_decision_at(method, call->note.site, DECISION_INLINED);
    return given_up ? given_up : method_decision_at(method, call->note.site, DECISION_INTRINSIC);
}
