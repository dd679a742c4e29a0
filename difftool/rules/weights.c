// What a loss is estimated to cost in one call of its method. weigh/ sets that against the rest.
#include "difftool/rules/detector.h"

static const double COMMON_PATH = 0.2; // a share of a loop's iterations
static const double SHALLOWER =
    0.1; // a ratio that guessed trips give only if a level of loops is gone
static const double CHECK_CYCLES = 0.7, UNKNOWN_ARRAY_CYCLES = 150;

static const Estimate *estimate_of(const RuleRun *run, const Method *method) {
    void **place =
        map_place(run->arena, &run->inspection->estimates, &method, sizeof(const Method *));
    if (*place) return *place;
    const Weighing *weighing = run->inspection->weighing;
    Error ignored; // it has been analysed before
    const Method *counted = method;
    if (weighing && !weighing->is_counted && method->body->invocations)
        counted =
            method_analyse(run->arena, body_without_profile(run->arena, method->body), &ignored);
    assert(counted && counted->loops.count == method->loops.count);
    Estimate estimate = method_estimate(run->arena, counted);
    return *place = arena_copy(run->arena, &estimate, sizeof estimate);
}

const LoopEstimate *loop_estimate(const RuleRun *run, const MatchedLoop *loop) {
    return &estimate_of(run, loop->method)->loops[loop->facts - loop->method->loops.items];
}

static double runs_of(const RuleRun *run, const Method *method, const Site *site) {
    double runs = 0;
    vec_each (charge, estimate_of(run, method)->charges) {
        bool is_operation = charge->kind == CHARGE_CALL || charge->kind == CHARGE_ALLOCATION ||
                            charge->kind == CHARGE_LOCK;
        if (is_operation && charge->site == site) runs = MAX_OF(runs, charge->runs);
    }
    return runs;
}

// A bounds check keeps a small loop from being unrolled or vectorized. Among the many instructions
// of a large one it is three more.
static bool is_tight(const MatchedLoop *loop) {
    enum { MOST_INSTRUCTIONS = 48 };
    const Method *method = loop->method;
    double instructions = 0;
    loop_each_insn (insn, &method->graph, loop->facts->main)
        instructions += method->runs[*insn_block];
    return instructions <= MOST_INSTRUCTIONS * method->machine_loops[loop->facts->main].passes *
                               loop->facts->copies;
}

// Of the loop's iterations, those that make a bounds check.
static double share_of_iterations(const MatchedLoop *loop, const Site *check) {
    const Method *method = loop->method;
    const MachineLoop *main = &method->machine_loops[loop->facts->main];
    for (int i = 0; i < main->checks.count && main->passes > 0; i++) {
        if (main->checks.items[i] == check)
            return MIN_OF(method->runs[method_block_of(method, main->first_branches.items[i])] /
                              main->passes,
                          1);
    }
    return 1;
}

static bool has_unknown_size(const RuleRun *run, const Method *method, const Loss *loss) {
    if (!loss->cost || !same(loss->cost->insn->callee, "new_array")) return false;
    vec_each (charge, estimate_of(run, method)->charges) {
        if (charge->kind == CHARGE_ALLOCATION && charge->site == loss->site)
            return charge->amount == 0;
    }
    return false;
}

static Weight weigh(const RuleRun *run, const Loss *loss) {
    const Weighing *weighing = run->inspection->weighing;
    const Detector *detector = run->detector;
    const Method *method = loss->loop ? loss->loop->method : run->worse->method;

    // The estimates take such an array to be small, which must not excuse it.
    if (has_unknown_size(run, method, loss)) {
        Weight weight = weighing_of(weighing, method->body,
                                    runs_of(run, method, loss->site) * UNKNOWN_ARRAY_CYCLES, 0);
        if (weight.ratio > 0.9) weight.ratio = MAX_OF(weight.ratio, 1 + weight.added);
        return weight;
    }
    if (loss->site && detector->costs_whole_call)
        return weighing_of(weighing, method->body,
                           weighing_cycles_under(weighing, method->body, loss->site), 0);
    if (loss->site && detector->cycles_each)
        return weighing_of(weighing, method->body,
                           runs_of(run, method, loss->site) * detector->cycles_each, 0);
    if (!loss->loop) return (Weight){0};

    const MatchedLoop *counterpart = loss->counterpart ? loss->counterpart : loss->loop->partner;
    double after = loop_estimate(run, loss->loop)->cycles;
    double before = counterpart ? loop_estimate(run, counterpart)->cycles : 0;
    double added = MAX_OF(after - before, 0);
    bool holds = detector->holds_in_hot_loop;
    if (loss->is_check) {
        double share = share_of_iterations(loss->loop, loss->site);
        holds = share >= COMMON_PATH && is_tight(loss->loop);
        if (!holds) added = MIN_OF(added, share * loss->loop->facts->iterations * CHECK_CYCLES);
    }
    return weighing_of(weighing, method->body, added, holds ? after : 0);
}

// A call that meets OSR code in a long loop goes on there, and its later loops are not counted.
static bool may_be_undercounted(const MatchedLoop *loop) {
    enum {
        ITERATIONS_BETWEEN_CHECKS = 8192,
        LONG_LOOP = 200
    }; // C1's code looks for OSR code so often
    if (loop->facts->trips < LONG_LOOP) return false;
    vec_each (other, loop->method->loops) {
        bool is_sibling = other != loop->facts && other->parent == loop->facts->parent;
        if (is_sibling && other->iterations >= ITERATIONS_BETWEEN_CHECKS / 2.0) return true;
    }
    return false;
}

Weight loss_weight(const RuleRun *run, const Loss *loss) {
    const Weighing *weighing = run->inspection->weighing;
    if (loss->gain) return loss->gain->weight;
    if (!weighing || !weighing->is_known || !run->detector) return (Weight){0};
    if (run->is_improvement) return weighing_of(weighing, run->better->method->body, 0, 0);
    Weight weight = weigh(run, loss);
    // What is only guessed excuses nothing. Without counts, any loop may have all of the work.
    bool is_guess = !weighing->is_counted || (loss->loop && may_be_undercounted(loss->loop));
    if (!is_guess || weight.ratio <= 0) return weight;
    if (loss->loop) weight.carried = 1;
    if (weight.ratio > SHALLOWER) weight.ratio = MAX_OF(weight.ratio, 1);
    return weight;
}

double loss_saving(const RuleRun *run, const Loss *loss) {
    const Weighing *weighing = run->inspection->weighing;
    if (!weighing || !weighing->is_known || !weighing->is_counted || !run->detector) return 0;
    return MIN_OF(weigh(run, loss).added, 1);
}
