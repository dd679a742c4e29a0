// Adds the instructions up, region by region: each machine loop, and the code outside them all.
#include "normalizer/estimate/steps.h"

// How many instructions a core looks ahead, and so how far one entry of a short loop overlaps with
// the next, whose chain does not depend on it.
enum { WINDOW_SLOTS = 200, MOST_OVERLAP = 2 };
// Straight code waits for its loads and results too, where a loop has other passes to fill in.
static const double STRAIGHT_SLOWDOWN = 1.3;

// In one call of the method.
typedef struct {
    double slots, busy[UNIT_COUNT];
    double chain_latency;                   // of the instructions that are waited for
    double by_front_end, by_unit, by_chain; // its cycles, by what they are charged for
    Unit fullest;
} Load;

const char *charge_bound_name(ChargeKind kind) {
#define AS_NAME(enumerator, name) name,
    static const char *const names[] = {CHARGE_KINDS(AS_NAME)};
    return names[kind];
}

static double latency_of(const Priced *priced) {
    return (double)(priced->cost.latency + priced->cost.load_latency);
}

// A comparison and the branch after it pass the front end as one.
static double slots_of(const Graph *graph, const Priced *priced, int index) {
    const Insn *insn = &graph->insns.items[index];
    bool is_fused = insn->op == OP_BRANCH && index > 0 && insn[-1].op == OP_COMPARE;
    return is_fused ? 0 : (double)priced[index].cost.slots;
}

// The front end sets a floor. A group of units that is busy for longer, and then a chain that is
// longer still, each add the difference.
static void settle(const Method *method, int loop, double chain, Load *load) {
    load->by_front_end = load->slots / (double)method->isa->issue_width;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        if (load->busy[unit] > load->busy[load->fullest]) load->fullest = unit;
    }
    load->by_unit = MAX_OF(load->busy[load->fullest] - load->by_front_end, 0);
    if (loop == NONE) {
        load->by_front_end *= STRAIGHT_SLOWDOWN;
        return;
    }
    const MachineLoop *part = &method->machine_loops[loop];
    if (load->slots <= 0 || load->chain_latency <= 0) return;
    double overlap = MIN_OF(MAX_OF(WINDOW_SLOTS * part->entries / load->slots, 1), MOST_OVERLAP);
    load->by_chain = MAX_OF(chain * part->passes / overlap - load->by_front_end - load->by_unit, 0);
}

typedef struct {
    Arena *arena, *scratch;
    Estimate estimate;
    Map places;                           // of the charges, plus one
    double (*in_main)[CHARGE_KIND_COUNT]; // by source loop
} Tally;

static void add(Tally *tally, Charge charge, bool is_in_main_loop) {
    if (charge.cycles <= 0) return;
    tally->estimate.cycles += charge.cycles;
    if (charge.loop != NONE) tally->estimate.loops[charge.loop].cycles += charge.cycles;
    if (is_in_main_loop) tally->in_main[charge.loop][charge.kind] += charge.cycles;

    const uintptr_t key[] = {charge.kind, (uintptr_t)charge.site, (uintptr_t)charge.call};
    int **place = (int **)map_place(tally->scratch, &tally->places, key, sizeof key);
    Charges *charges = &tally->estimate.charges;
    if (charge.subject) charge.subject = arena_string(tally->arena, charge.subject);
    if (!*place) {
        *place = arena_copy(tally->scratch, &charges->count, sizeof(int));
        vec_push(tally->arena, *charges, charge);
        return;
    }
    Charge *sum = &charges->items[**place];
    sum->cycles += charge.cycles;
    sum->runs += charge.runs;
    sum->amount = MAX_OF(sum->amount, charge.amount);
    sum->loop = MAX_OF(sum->loop, charge.loop); // a peeled iteration lies outside its loop
    if (charge.subject) sum->subject = charge.subject;
}

static void charge_insn(Tally *tally, const Method *method, const Priced *all, int index,
                        const Load *load) {
    const Priced *priced = &all[index];
    int part = method->graph.blocks.items[method->graph.block_of[index]].loop;
    Charge own = priced->charge;
    bool is_in_main_loop = own.loop != NONE && method->loops.items[own.loop].main == part;
    own.runs *= priced->runs;
    own.cycles *= priced->runs;

    double issuing = 0;
    if (load->slots > 0)
        issuing +=
            load->by_front_end * priced->runs * slots_of(&method->graph, all, index) / load->slots;
    if (load->by_unit > 0)
        issuing += load->by_unit * priced->runs * (double)priced->cost.busy[load->fullest] /
                   load->busy[load->fullest];
    double waiting = 0;
    if (priced->is_waited_for && load->by_chain > 0)
        waiting = load->by_chain * priced->runs * latency_of(priced) / load->chain_latency;

    // A division or a conversion is to blame for its own latency. A branch is not to blame for
    // being issued, since it is only the misses that a better program would avoid.
    Charge plain = {CHARGE_PLAIN, own.site, NULL, own.loop};
    Charge chain = {CHARGE_CHAIN, own.site, NULL, own.loop};
    (own.kind == CHARGE_MISPREDICTION ? &plain : &own)->cycles += issuing;
    (own.kind == CHARGE_PLAIN ? &chain : &own)->cycles += waiting;
    add(tally, own, is_in_main_loop);
    add(tally, plain, is_in_main_loop);
    add(tally, chain, is_in_main_loop);
}

static void sum_up_loops(const Method *method, Tally *tally) {
    for (int index = method->loops.count - 1; index >= 0; index--) {
        const SourceLoop *source = &method->loops.items[index];
        LoopEstimate *loop = &tally->estimate.loops[index];
        if (source->parent != NONE) tally->estimate.loops[source->parent].cycles += loop->cycles;
        const double *by_kind = tally->in_main[index];
        double cycles = 0;
        for (ChargeKind kind = 0; kind < CHARGE_KIND_COUNT; kind++) {
            cycles += by_kind[kind];
            if (by_kind[kind] > by_kind[loop->bound]) loop->bound = kind;
        }
        // A chain is charged only for what it adds, but whatever lies under it is hidden by it.
        if (loop->bound == CHARGE_PLAIN && by_kind[CHARGE_CHAIN] > 0) loop->bound = CHARGE_CHAIN;
        double passes = method->machine_loops[source->main].passes;
        bool is_known = source->unrolling || !source->vector_bits;
        double iterations = is_known ? passes * source->copies : 0;
        if (iterations > 0) loop->per_iteration = cycles / iterations;
    }
}

Estimate method_estimate(Arena *arena, const Method *method) {
    Arena scratch = {0};
    const Graph *graph = &method->graph;
    const Dataflow *flow = method_dataflow(method);
    Priced *priced = price_instructions(&scratch, method, flow);
    const double *chains = measure_chains(&scratch, method, flow, priced);

    Load *loads = NEW_ARRAY(&scratch, Load, graph->loops.count + 1) - NONE;
    for (int i = 0; i < graph->insns.count; i++) {
        Load *load = &loads[graph->blocks.items[graph->block_of[i]].loop];
        load->slots += priced[i].runs * slots_of(graph, priced, i);
        for (Unit unit = 0; unit < UNIT_COUNT; unit++)
            load->busy[unit] += priced[i].runs * (double)priced[i].cost.busy[unit];
        if (priced[i].is_waited_for) load->chain_latency += priced[i].runs * latency_of(&priced[i]);
    }
    for (int loop = NONE; loop < graph->loops.count; loop++)
        settle(method, loop, loop == NONE ? 0 : chains[loop], &loads[loop]);

    Tally tally = {arena, &scratch, {.loops = NEW_ARRAY(arena, LoopEstimate, method->loops.count)}};
    tally.in_main = arena_alloc(&scratch, (size_t)method->loops.count, sizeof *tally.in_main);
    for (int i = 0; i < graph->insns.count; i++) {
        if (priced[i].runs > 0)
            charge_insn(&tally, method, priced, i,
                        &loads[graph->blocks.items[graph->block_of[i]].loop]);
    }
    sum_up_loops(method, &tally);
    arena_free(&scratch);
    return tally.estimate;
}
