// Vectorization. Vector instructions also come from intrinsics and from zeroing new objects, but
// C2 never vectorizes a loop that calls, allocates or holds another loop. So in such a loop only
// the Vector API's instructions count.
#include "normalizer/facts/facts.h"

#include "normalizer/names.h"

static bool is_from_vector_api(const Method *method, const Insn *insn) {
    for (const Site *site = method_site_of(method, insn); site; site = site->caller) {
        if (name_is_vector_api(site->method)) return true;
    }
    return false;
}

static bool could_be_vectorized(const Graph *graph, int loop) {
    loop_each_insn (insn, graph, loop) {
        // A float-to-int conversion calls a stub for the values that the hardware gets wrong.
        if (insn->op == OP_CALL &&
            (insn->note.safepoint || !strstr(insn->callee ? insn->callee : "", "fixup")))
            return false;
    }
    return !graph->loops.items[loop].children;
}

static bool touches_heap(const Insn *insn) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    return memory && operand_is_heap(memory);
}

static int bits_moved_in_vector_register(const Insn *insn) {
    if (insn->op != OP_MOVE || !touches_heap(insn)) return 0;
    const Operand *data = insn_operand(insn, OPERAND_REGISTER);
    return data && data->reg.kind == REG_VECTOR ? insn_operand(insn, OPERAND_MEMORY)->bits : 0;
}

// Arithmetic on a short vector names a whole 128-bit register or memory operand, so there the plain
// loads and stores decide.
static int width_in_loop(const Method *method, int loop) {
    enum { SMALLEST_REGISTER = 128 };
    bool automatic = could_be_vectorized(&method->graph, loop);
    int accessed = 0, computed = 0, moved = 0;
    loop_each_insn (insn, &method->graph, loop) {
        moved = MAX_OF(moved, bits_moved_in_vector_register(insn));
        if (!insn->vector_bits || !(automatic || is_from_vector_api(method, insn))) continue;
        bool is_exact = insn->op == OP_MOVE || insn->vector_bits != SMALLEST_REGISTER;
        int *widest = touches_heap(insn) && is_exact ? &accessed : &computed;
        *widest = MAX_OF(*widest, insn->vector_bits);
    }
    // Two floats can be loaded and stored just as a double is.
    if (!accessed && computed && moved == SMALLEST_REGISTER / 2) accessed = moved;
    return accessed && computed <= SMALLEST_REGISTER ? accessed : MAX_OF(accessed, computed);
}

// With a small constant trip count the main loop runs once and is no longer a loop. Its vector
// accesses lie between the pre and post loops, and still carry the loop's sites.
static void find_unlooped(Method *method) {
    vec_each (insn, method->graph.insns) {
        if (!insn->vector_bits || !insn->note.site || !touches_heap(insn) ||
            !bytecode_accesses_array(insn->note.bytecode))
            continue;
        int block = method_block_of(method, insn);
        if (method->graph.blocks.items[block].loop != NONE) continue;
        Window near = graph_loops_near(&method->graph, block);
        window_each (loop, near) {
            int index = method->machine_loops[loop].source;
            SourceLoop *source = index == NONE ? NULL : &method->loops.items[index];
            if (source && !source->vector_bits && sites_contain(&source->sites, insn->note.site))
                source->vector_bits = insn->vector_bits;
        }
    }
}

// In bits, how much one pass moves on in the loop's widest scalable access. 0 if it has none.
static int64_t scalable_step(const Graph *graph, int loop) {
    int lane_bits = 0;
    loop_each_insn (insn, graph, loop) lane_bits = MAX_OF(lane_bits, insn->scalable_lane_bits);
    return lane_bits * graph->loops.items[loop].stride;
}

// The code does not say how wide a scalable vector is, and a dump may not have the JVM's flags. But
// the counter moves by whole vectors, and by just one in the least unrolled part of the loop.
static void measure_scalable(Method *method, SourceLoop *source) {
    enum { NARROWEST = 128, WIDEST = 2048 };
    int64_t bits = 8 * (int64_t)vm_flag_number(method->body->vm, "MaxVectorSize", WIDEST / 8);
    bool is_scalable = false;
    vec_each (loop, source->parts) {
        int64_t step = scalable_step(&method->graph, *loop);
        is_scalable |= step > 0;
        if (step) bits = MIN_OF(bits, step & -step);
    }
    if (!is_scalable || !source->vector_bits || bits < NARROWEST) return;
    source->vector_bits = (int)bits;
    vec_each (loop, source->parts) {
        MachineLoop *part = &method->machine_loops[*loop];
        if (part->vector_bits && scalable_step(&method->graph, *loop))
            part->vector_bits = (int)bits;
    }
}

void facts_find_vectors(Method *method) {
    for (int loop = 0; loop < method->graph.loops.count; loop++) {
        MachineLoop *part = &method->machine_loops[loop];
        if (part->part != PART_MAIN) continue;
        part->vector_bits = width_in_loop(method, loop);
        SourceLoop *source = &method->loops.items[part->source];
        source->vector_bits = MAX_OF(source->vector_bits, part->vector_bits);
    }
    vec_each (source, method->loops) measure_scalable(method, source);
    find_unlooped(method);
}
