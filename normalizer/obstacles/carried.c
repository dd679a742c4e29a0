// Values that one iteration hands to the next, apart from counters. C2 can vectorize one only if
// it is a reduction: a chain of one operation, such as a sum, that nothing else in the loop reads.
#include "normalizer/isa/sum.h"
#include "normalizer/obstacles/survey.h"

// The instructions that lead from a carried value to its next one.
typedef struct {
    Arithmetic operation; // the last one's
    const Insn *last;     // NULL if the next value does not depend on this one
    int length;
    bool is_mixed;   // of several operations, or it takes the value twice or scales it
    bool is_unknown; // some instruction is none that Java has an operator for
    bool multiplies; // on the side, in the same instructions
} Chain;

// What comes round the back edges, if that is one value.
static const Value *next_of(const Survey *survey, const Value *phi) {
    const Graph *graph = &survey->method->graph;
    const Ints *from = &graph->blocks.items[phi->block].predecessors;
    const Value *next = NULL;
    for (int i = 0; i < from->count; i++) {
        if (!graph_loop_contains(graph, survey->plain, from->items[i])) continue;
        if (next && next != phi->inputs[i]) return NULL;
        next = phi->inputs[i];
    }
    return next;
}

// An addition may scale one of its operands on the way.
static void find_scaling(const Survey *survey, Chain *chain, const Insn *insn, const Use *use) {
    Sum sum;
    if (!insn_as_sum(survey->method->body->arch, insn, &sum)) return;
    for (const Summand *summand = sum.summands; summand < sum.summands + sum.count; summand++) {
        bool is_carried = summand->operand == use->operand && summand->via == use->via;
        if (summand->factor != 1) *(is_carried ? &chain->is_mixed : &chain->multiplies) = true;
    }
}

static void extend(const Survey *survey, Chain *chain, const Insn *insn, const Use *use) {
    Arithmetic operation = survey_arithmetic(survey, insn);
    if (operation.addend) {
        chain->is_mixed |= use->operand != operation.addend;
        chain->multiplies = true;
        operation.kind = ARITHMETIC_ADD;
    }
    chain->is_unknown |= operation.kind == ARITHMETIC_OTHER;
    find_scaling(survey, chain, insn, use);
    chain->is_mixed |= chain->last == insn;
    chain->is_mixed |= chain->last && operation.kind != chain->operation.kind;
    chain->length += chain->last != insn;
    chain->operation = operation;
    chain->last = insn;
}

static Chain chain_of(const Survey *survey, const Value *phi, const Slice *slice) {
    const Graph *graph = &survey->method->graph;
    const Dataflow *flow = survey->tracer->flow;
    Chain chain = {0};
    Numbering reached = {0};
    numbering_add(survey->arena, &reached, (uintptr_t)phi);
    Ints path = graph_loop_path(survey->arena, graph, survey->plain);
    vec_each (block, path) {
        // Two ways that meet are inside one operation, such as a floating-point maximum.
        chain.is_unknown |= *block != phi->block && flow->phis[*block].count;
        block_each_insn (insn, graph, *block) {
            if (!slice_has(slice, insn)) continue;
            flow_each_read (use, dataflow_at(flow, insn)) {
                if (numbering_find(&reached, (uintptr_t)use->value) != NONE)
                    extend(survey, &chain, insn, use);
            }
            if (chain.last != insn) continue;
            flow_each_write (use, dataflow_at(flow, insn))
                numbering_add(survey->arena, &reached, (uintptr_t)use->value);
        }
    }
    return chain;
}

static bool has_min_or_max(const Survey *survey) {
    vec_each (intrinsic, survey->intrinsics) {
        if (is_one_of((*intrinsic)->reason, "_min* _max*")) return true;
    }
    return false;
}

static bool carries(const Slice *slice, const Value *phi) {
    vec_each (carried, slice->carried) {
        if (*carried == phi) return true;
    }
    return false;
}

static bool is_sum_of_counters(const Survey *survey, const Value *value) {
    Linear form = tracer_form(survey->tracer, value);
    for (const Term *term = form.terms; term < form.terms + form.count; term++) {
        if (graph_loop_contains(&survey->method->graph, survey->plain, term->value->block) &&
            !loop_step_of(survey->tracer, survey->plain, term->value))
            return false;
    }
    return true;
}

// C2 may compute `53 * i` a pass ahead, or keep the counter's last value for after the loop.
bool survey_follows_counters(const Survey *survey, const Value *value) {
    int header = survey->method->graph.loops.items[survey->plain].header;
    if (value->kind == VALUE_PHI && value->block == header) value = next_of(survey, value);
    return value && is_sum_of_counters(survey, value);
}

// C2 may compute a function of the counter, such as its square, at the end of the pass before.
static bool is_computed_ahead(const Slice *slice, const Value *phi) {
    vec_each (insn, slice->insns) {
        if (insn_accesses_heap(*insn)) return false;
    }
    return !carries(slice, phi);
}

// Returns whether a store needs the running value, as that of a prefix sum does.
static bool find_stored(Survey *survey, const Value *phi, const Value *next) {
    vec_each (result, survey->results) {
        if (!result->store || !carries(&result->slice, phi)) continue;
        const Insn *store = result->store->insn;
        // C2 itself keeps `a[i - 1]` in a register, and a field that it sums in.
        bool is_next = dataflow_read(survey->tracer->flow, store, 1, VIA_OPERAND) == next;
        ObstacleKind kind = is_next ? OBSTACLE_RECURRENCE : OBSTACLE_CARRIED;
        survey_add(survey, &survey->found,
                   (Obstacle){kind, method_site_of(survey->method, store), .amount = 1});
        return true;
    }
    return false;
}

static bool does_other_work(const Survey *survey, const Slice *slice, const Chain *chain) {
    // Of a long that is cast to an int, C2 loads only half, and the cast leaves no instruction.
    vec_each (decision, survey->arrays) {
        if (same((*decision)->subject, "long") && !chain->operation.is_float &&
            chain->operation.bits < 64 && survey->arrays.count == chain->length)
            return true;
    }
    // A sum that is unrolled by hand may be reassociated into additions of vectors.
    if (chain->length > MAX_OF(survey->iterations, 1)) return true;
    int operations = 0;
    vec_each (insn, slice->insns)
        operations += survey_arithmetic(survey, *insn).kind != ARITHMETIC_NONE;
    return chain->multiplies || operations > chain->length;
}

// A minimum or maximum takes many instructions on x86-64, so there the log has to count.
static bool has_one_load_and_intrinsic(const Survey *survey, const Slice *slice) {
    vec_each (insn, slice->insns) {
        ArithmeticKind kind = survey_arithmetic(survey, *insn).kind;
        if (kind >= ARITHMETIC_WIDEN && kind < ARITHMETIC_COMPARE) return false;
    }
    return survey->intrinsics.count == 1 && survey->accesses.count == survey->iterations;
}

// Returns whether the reduction takes its input straight from an array.
static bool judge_reduction(Survey *survey, const Slice *slice, const Chain *chain,
                            bool is_extreme) {
    Arithmetic operation = chain->operation;
    const Site *site = chain->last ? method_site_of(survey->method, chain->last) : NULL;
    bool is_long = !operation.is_float && operation.bits == 64;
    survey_require(survey, &survey->found, "reduction", site);
    if (is_long) survey_require(survey, &survey->found, "long-reduction", site);
    if (is_long && is_extreme) survey_require(survey, &survey->found, "long-extreme", site);
    if (is_long && operation.kind == ARITHMETIC_MULTIPLY)
        survey_require(survey, &survey->found, "long-product", site);

    bool is_bare = is_extreme ? has_one_load_and_intrinsic(survey, slice)
                              : !does_other_work(survey, slice, chain);
    // x86-64 and SVE add the lanes one by one, which pays only beside other work. NEON does not
    // try.
    bool is_tried = !survey_has_neon_only(survey) || survey_is_until(survey, JDK_17);
    if (operation.is_float && !is_extreme && (is_bare || !is_tried))
        survey_add(survey, is_tried ? &survey->suspected : &survey->found,
                   (Obstacle){OBSTACLE_ORDERED, site});
    // The width of a minimum's instructions is not that of its values.
    vec_push(survey->arena, survey->results,
             (Result){NULL, is_extreme ? 0 : operation.bits, *slice});
    return is_bare;
}

static bool is_reducing(ArithmeticKind kind) {
    return kind == ARITHMETIC_ADD || kind == ARITHMETIC_MULTIPLY || kind == ARITHMETIC_AND ||
           kind == ARITHMETIC_OR || kind == ARITHMETIC_XOR;
}

void survey_carried(Survey *survey) {
    enum { MAX_CARRIED = 32 };
    int header = survey->method->graph.loops.items[survey->plain].header;
    const Values *phis = &survey->tracer->flow->phis[header];
    int bare_reductions = 0;
    for (int i = 0; i < MIN_OF(phis->count, MAX_CARRIED); i++) {
        const Value *phi = phis->items[i], *next = next_of(survey, phi);
        if (!next || next == phi || survey_follows_counters(survey, phi)) continue;
        Slice slice = loop_slice(survey->tracer, survey->plain, &(Values){&next, 1});
        if (is_computed_ahead(&slice, phi) || find_stored(survey, phi, next)) continue;

        Chain chain = chain_of(survey, phi, &slice);
        bool is_plain =
            chain.last && !chain.is_mixed && !chain.is_unknown && is_reducing(chain.operation.kind);
        bool selects = chain.operation.kind == ARITHMETIC_SELECT;
        if (slice.is_cut || !carries(&slice, phi)) continue;
        if (is_plain || (has_min_or_max(survey) && (selects || chain.is_unknown))) {
            bare_reductions += judge_reduction(survey, &slice, &chain, !is_plain);
        } else if (selects) {
            // Without the log, that may be Math.max.
            if (survey->is_plain_java) survey_require(survey, &survey->found, "select", NULL);
        } else if (chain.last && (chain.is_mixed || !chain.is_unknown)) {
            survey_found(survey, OBSTACLE_CARRIED, chain.last);
        }
    }
    // C2 wants more vector operations than reductions, and counts a load as one.
    if (bare_reductions && bare_reductions == survey->results.count &&
        survey_is_until(survey, JDK_25))
        survey_add(survey, &survey->suspected, (Obstacle){OBSTACLE_ONLY_REDUCES});
}
