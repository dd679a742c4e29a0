// An excerpt often shows a main loop without the pre and post loops, whose strides would say how
// far it was unrolled. But unrolling copies each access, and the copies lie one step of the source
// apart:
//
//     mov [r0+r1*4+16], r2
//     mov [r0+r1*4+20], r2
//     add r1, 2              the step is 1, so a pass does two iterations
//
// Copies with one site are proof. Accesses with no site may have been unrolled by hand, which looks
// the same, so they count only where there is no better.
#include "normalizer/facts/facts.h"

#include "normalizer/names.h"

#include <stdlib.h>

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static bool uses_vector_api(const SourceLoop *source) {
    vec_each (site, source->sites) {
        if (name_is_vector_api((*site)->method)) return true;
    }
    return false;
}

int64_t facts_source_step(Arena *arena, const Method *method, const SourceLoop *source) {
    // C2 packs only neighbouring elements into a vector.
    if (method->machine_loops[source->main].vector_bits && !uses_vector_api(source)) return 1;

    Map firsts = {0}; // the first access for each site and array
    int64_t with_site = 0, without_site = 0;
    loop_each_insn (insn, &method->graph, source->main) {
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        if (!insn_accesses_heap(insn) || !operand_is_indexed(memory)) continue;
        const uintptr_t key[] = {(uintptr_t)insn->note.site, memory->reg.number,
                                 memory->index.number};
        const Insn **first = (const Insn **)map_place(arena, &firsts, key, sizeof key);
        if (!*first) *first = insn;
        int64_t bytes =
            (int64_t)(int32_t)memory->value - (int32_t)insn_operand(*first, OPERAND_MEMORY)->value;
        int element = memory->scale ? memory->scale : memory->bits / 8;
        if (!element || bytes % element) continue;
        int64_t *step = insn->note.site ? &with_site : &without_site;
        *step = common_divisor(*step, llabs(bytes / element));
    }
    int64_t step = with_site ? with_site : without_site;
    return step ? common_divisor(step, method->graph.loops.items[source->main].stride) : 0;
}
