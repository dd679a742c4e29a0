#include "normalizer/facts/accesses.h"

// Keeps the work linear where many stores hang on one long chain.
enum { MAX_SLICE = 192 };

static bool is_made_in(const Graph *graph, int loop, const Value *value) {
    return value->kind != VALUE_INCOMING && graph_loop_contains(graph, loop, value->block);
}

static bool is_carried_by(const Graph *graph, int loop, const Value *value) {
    return value->kind == VALUE_PHI && value->block == graph->loops.items[loop].header;
}

int loop_plainest_part(const Method *method, const SourceLoop *loop) {
    const Loop *loops = method->graph.loops.items;
    int best = loop->main;
    vec_each (part, loop->parts) {
        if (method->machine_loops[*part].part != PART_OUTER &&
            loops[*part].stride <= loops[best].stride)
            best = *part;
    }
    return best;
}

int64_t loop_step_of(const Tracer *tracer, int machine_loop, const Value *phi) {
    const Graph *graph = &tracer->method->graph;
    if (!is_carried_by(graph, machine_loop, phi)) return 0;
    const Ints *from = &graph->blocks.items[phi->block].predecessors;
    int64_t step = 0;
    for (int i = 0; i < from->count; i++) {
        if (!graph_loop_contains(graph, machine_loop, from->items[i])) continue;
        Linear next = tracer_form(tracer, phi->inputs[i]);
        if (next.count != 1 || next.terms[0].value != phi || next.terms[0].factor != 1) return 0;
        if (!next.constant || (step && step != next.constant)) return 0;
        step = next.constant;
    }
    return step;
}

static void reach(Tracer *tracer, int loop, const Value *value, Values *reached) {
    if (!value || tracer->visits[value->id] == tracer->visit) return;
    tracer->visits[value->id] = tracer->visit;
    if (is_made_in(&tracer->method->graph, loop, value)) vec_push(tracer->arena, *reached, value);
}

Slice loop_slice(Tracer *tracer, int machine_loop, const Values *results) {
    Slice slice = {0};
    Values reached = {0};
    tracer->visit++;
    vec_each (result, *results) reach(tracer, machine_loop, *result, &reached);
    for (int next = 0; next < MIN_OF(reached.count, MAX_SLICE); next++) {
        const Value *value = reached.items[next];
        if (is_carried_by(&tracer->method->graph, machine_loop, value)) {
            vec_push(tracer->arena, slice.carried, value);
        } else if (value->kind == VALUE_PHI) {
            for (int i = 0; i < MIN_OF(value->input_count, MAX_SLICE); i++)
                reach(tracer, machine_loop, value->inputs[i], &reached);
        } else if (value->kind == VALUE_DEFINED) {
            const Insn *insn = value->insn;
            vec_push(tracer->arena, slice.insns, insn);
            flow_each_read (use, dataflow_at(tracer->flow, insn)) {
                bool is_address = use->via == VIA_BASE || use->via == VIA_INDEX;
                if (!is_address || insn->computes_address)
                    reach(tracer, machine_loop, use->value, &reached);
            }
        }
    }
    slice.is_cut = reached.count > MAX_SLICE;
    return slice;
}

// The nearest load of an array's element in the slice, or NULL.
static const Insn *slice_element_load(Tracer *tracer, const Slice *slice) {
    vec_each (insn, slice->insns) {
        if (insn_accesses_heap(*insn) && tracer_place(tracer, *insn)->kind == ORIGIN_ELEMENT)
            return *insn;
    }
    return NULL;
}

static void describe_index(Tracer *tracer, int loop, HeapAccess *access) {
    const Linear *offset = &access->offset;
    Values computed = {0};
    uint64_t stride = 0;
    for (const Term *term = offset->terms; term < offset->terms + offset->count; term++) {
        if (!is_made_in(&tracer->method->graph, loop, term->value)) continue;
        int64_t step = loop_step_of(tracer, loop, term->value);
        stride += (uint64_t)step * (uint64_t)term->factor;
        if (!step) vec_push(tracer->arena, computed, term->value);
    }
    if (computed.count) {
        Slice slice = loop_slice(tracer, loop, &computed);
        access->index = INDEX_COMPUTED;
        access->index_load = slice_element_load(tracer, &slice);
        return;
    }
    access->index = stride ? INDEX_COUNTED : INDEX_FIXED;
    access->stride = (int64_t)stride;
}

HeapAccesses loop_accesses(Tracer *tracer, int machine_loop) {
    const Graph *graph = &tracer->method->graph;
    HeapAccesses accesses = {0};
    loop_each_insn (insn, graph, machine_loop) {
        if (!insn_accesses_heap(insn) || is_one_of(insn->note.reloc, "poll*")) continue;
        const InsnFlow *flow = dataflow_at(tracer->flow, insn);
        HeapAccess access = {.insn = insn,
                             .place = tracer_place(tracer, insn),
                             .loads = flow->loads,
                             .stores = flow->stores,
                             .vector_bits = insn->vector_bits};
        if (access.place->kind == ORIGIN_VM) continue;
        access.offset = tracer_address(tracer, insn, &access.object);
        access.object_varies = access.object && is_made_in(graph, machine_loop, access.object);
        describe_index(tracer, machine_loop, &access);
        vec_push(tracer->arena, accesses, access);
    }
    return accesses;
}

static bool has_term(const Linear *form, const Term *wanted) {
    for (const Term *term = form->terms; term < form->terms + form->count; term++) {
        if (term->value == wanted->value && term->factor == wanted->factor) return true;
    }
    return false;
}

bool accesses_are_comparable(const HeapAccess *a, const HeapAccess *b) {
    if (!a->object || a->object != b->object || a->offset.count != b->offset.count) return false;
    for (int i = 0; i < a->offset.count; i++) {
        if (!has_term(&b->offset, &a->offset.terms[i])) return false;
    }
    return true;
}

Comparison loop_comparison_at(Tracer *tracer, const Insn *branch) {
    const Method *method = tracer->method;
    int loop = method->graph.blocks.items[method_block_of(method, branch)].loop;
    assert(loop != NONE);
    const Value *flags = dataflow_read(tracer->flow, branch, -1, VIA_FLAGS);
    if (!flags || flags->kind != VALUE_DEFINED) return (Comparison){0};

    // The length comes second, and may be an operand in memory.
    const Insn *compare = flags->insn;
    const Origin *bound = NULL;
    Values compared = {0};
    flow_each_read (use, dataflow_at(tracer->flow, compare)) {
        if (use->via != VIA_OPERAND) continue;
        const Origin *origin = tracer_origin(tracer, use->value);
        if (origin->kind == ORIGIN_FIELD) bound = origin;
        vec_push(tracer->arena, compared, use->value);
    }
    if (insn_accesses_heap(compare)) bound = tracer_place(tracer, compare);
    Slice slice = loop_slice(tracer, loop, &compared);
    const Insn *load = slice_element_load(tracer, &slice);
    return (Comparison){bound ? bound->holder : NULL, load ? tracer_place(tracer, load) : NULL};
}
