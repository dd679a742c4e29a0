// Vector code outside any loop: the Vector API used once, a short loop that was unrolled away, or a
// loop of which an excerpt shows only a part. HotSpot also zeroes, copies and compares with
// vectors, in almost any method, so an instruction counts only if something ties it to the program.
#include "normalizer/facts/facts.h"

#include "normalizer/names.h"

static bool lies_in_vector_api(const Site *site) {
    for (; site; site = site->caller) {
        if (name_is_vector_api(site->method)) return true;
    }
    return false;
}

// Without line detail only traps and calls have sites, and a bare paste has none at all.
static bool may_compute_in_vectors(const Method *method) {
    if (method->has_line_detail) return false;
    vec_each (note, method->body->notes) {
        if (lies_in_vector_api(note->site)) return true;
    }
    return method->cut_loop != 0;
}

static bool is_programs(const Method *method, const Insn *insn, bool trusts_arithmetic) {
    if (trusts_arithmetic) return insn->op != OP_MOVE && insn->op != OP_ZERO && !insn->hand_written;
    if (insn_accesses_heap(insn) && bytecode_accesses_array(insn->note.bytecode)) return true;
    return insn->op != OP_ZERO && lies_in_vector_api(method_site_of(method, insn));
}

void facts_find_loose_vectors(Method *method) {
    vec_each (loop, method->loops) {
        if (loop->vector_bits) return; // what lies around a vector loop only serves it
    }
    bool trusts_arithmetic = may_compute_in_vectors(method);
    vec_each (insn, method->graph.insns) {
        if (insn->vector_bits <= (method->loose_vector ? method->loose_vector->vector_bits : 0))
            continue;
        int block = method_block_of(method, insn);
        if (method->graph.blocks.items[block].cold ||
            method->graph.blocks.items[block].loop != NONE)
            continue;
        // A region has a margin of code that may never run.
        if (method->is_hot_regions && insn->note.heat == 0) continue;
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        if (memory && operand_is_slot(memory)) continue;
        if (is_programs(method, insn, trusts_arithmetic)) method->loose_vector = insn;
    }
}
