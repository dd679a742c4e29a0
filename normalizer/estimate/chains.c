// A core runs many passes of a loop side by side, unless each needs a result of the one before. To
// find how long that wait is, a few passes are played on a core with no limits: each value is ready
// one latency after its last input. What the latest value gains in a pass is the loop's chain.
//
// A value also goes round through a field, or an array element whose address does not change.
#include "normalizer/estimate/steps.h"

enum { PASSES_PLAYED = 4 };

// When a value is ready, and the instruction that it last had to wait for.
typedef struct {
    double time;
    const Insn *after;
} Ready;

typedef struct {
    Arena *arena;
    const Method *method;
    const Dataflow *flow;
    Priced *priced;
    Ready *values;           // by id
    const Insn **waited_for; // by instruction
    int loop;
    Ready last_store;
    Map places; // Ready, by address
} Player;

static Ready ready_of(const Player *player, const Value *value) {
    const Graph *graph = &player->method->graph;
    bool is_own = value && graph->blocks.items[value->block].loop == player->loop;
    return is_own ? player->values[value->id] : (Ready){0};
}

static Ready later(Ready a, Ready b) { return b.time > a.time ? b : a; }

// NULL unless the instruction accesses the same place in the heap in every pass.
static Ready *place_of(Player *player, const Insn *insn) {
    if (!insn_accesses_heap(insn)) return NULL;
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    uintptr_t key[3] = {(uintptr_t)memory->value};
    int parts = 1;
    flow_each_read (use, dataflow_at(player->flow, insn)) {
        if (use->operand != memory - insn->operands || parts == COUNT_OF(key)) continue;
        if (!value_is_invariant(&player->method->graph, player->loop, use->value)) return NULL;
        key[parts++] = (uintptr_t)use->value;
    }
    void **place = map_place(player->arena, &player->places, key, sizeof key);
    if (!*place) *place = NEW(player->arena, Ready);
    return *place;
}

static void play_insn(Player *player, const Insn *insn, double share) {
    ptrdiff_t index = insn - player->method->graph.insns.items;
    const InsnFlow *flow = dataflow_at(player->flow, insn);
    if (flow->is_copy) return;
    const InsnCost *cost = &player->priced[index].cost;
    Ready start = {0};
    flow_each_read (use, flow) {
        Ready input = ready_of(player, use->value);
        bool is_address = use->operand >= 0 && operand_is_heap(&insn->operands[use->operand]);
        if (is_address && flow->loads) input.time += (double)cost->load_latency;
        start = later(start, input);
    }
    Ready *place = place_of(player, insn);
    if (place && flow->loads && place->after)
        start =
            later(start, (Ready){place->time + (double)player->method->isa->store_forward_cycles,
                                 place->after});
    player->waited_for[index] = start.after;
    Ready done = {start.time + (double)cost->latency, insn};
    if (place && flow->stores)
        *place = (Ready){place->time + share * (done.time - place->time), insn};
    if (flow->stores) player->last_store = later(player->last_store, done);
    flow_each_write (use, flow) {
        if (use->value->insn == insn) player->values[use->value->id] = done;
    }
}

// Each way into the block counts as often as it is taken. At the header, only the ways round do.
static Ready ready_of_phi(const Player *player, const Value *phi) {
    const Method *method = player->method;
    const Block *block = &method->graph.blocks.items[phi->block];
    Ready mean = {0};
    double total = 0, heaviest = 0;
    for (int i = 0; i < block->predecessors.count; i++) {
        int from = block->predecessors.items[i];
        if (!graph_loop_contains(&method->graph, player->loop, from)) continue;
        // A block that branches sends here only what the other ways in leave over.
        double weight = method->runs[from];
        for (int j = 0; method->graph.blocks.items[from].successors.count == 2 && j < 2; j++) {
            int other = method->graph.blocks.items[from].successors.items[j];
            if (other != phi->block && method->graph.blocks.items[other].predecessors.count == 1)
                weight = MAX_OF(weight - method->runs[other], weight / 100);
        }
        Ready input = ready_of(player, phi->inputs[i]);
        mean.time += weight * input.time;
        total += weight;
        if (weight > heaviest) mean.after = input.after;
        heaviest = MAX_OF(heaviest, weight);
    }
    return total > 0 ? (Ready){mean.time / total, mean.after} : (Ready){0};
}

// Returns the value that is ready last for the next pass.
static Ready play_pass(Player *player, const Ints *blocks) {
    const Method *method = player->method;
    int header = method->graph.loops.items[player->loop].header;
    vec_each (block, *blocks) {
        if (*block != header) {
            vec_each (phi, player->flow->phis[*block])
                player->values[(*phi)->id] = ready_of_phi(player, *phi);
        }
        double share = MIN_OF(method->runs[*block] / method->runs[header], 1);
        block_each_insn (insn, &method->graph, *block) play_insn(player, insn, share);
    }

    // The header's phis may feed each other, so all are read before any is written.
    const Values *phis = &player->flow->phis[header];
    Ready *next = NEW_ARRAY(player->arena, Ready, phis->count), last = {0};
    for (int i = 0; i < phis->count; i++) next[i] = ready_of_phi(player, phis->items[i]);
    for (int i = 0; i < phis->count; i++) {
        player->values[phis->items[i]->id] = next[i];
        last = later(last, next[i]);
    }
    size_t position = 0;
    for (const Ready *place; (place = map_next(&player->places, &position));) {
        if (place->time > last.time || (place->time == last.time && place->after > last.after))
            last = *place;
    }
    return last;
}

static double measure(Player *player, const Ints *blocks) {
    const Insn *insns = player->method->graph.insns.items;
    Ready before = {0}, last = {0}, first_store = {0};
    for (int pass = 0; pass < PASSES_PLAYED; pass++) {
        last = play_pass(player, blocks);
        if (pass == PASSES_PLAYED - 3) before = last;
        if (!pass) first_store = player->last_store;
    }
    double chain = MAX_OF(last.time - before.time, 0) / 2;
    // Within a pass C2 hands a stored element on in a register, and the next pass loads it.
    const Method *method = player->method;
    int source = method->machine_loops[player->loop].source;
    if (source != NONE && method->loops.items[source].carried_store && first_store.time > chain) {
        chain = first_store.time;
        last = first_store;
    }
    for (const Insn *insn = last.after; insn && !player->priced[insn - insns].is_waited_for;
         insn = player->waited_for[insn - insns])
        player->priced[insn - insns].is_waited_for = true;
    return chain;
}

double *measure_chains(Arena *arena, const Method *method, const Dataflow *flow, Priced *priced) {
    const Graph *graph = &method->graph;
    Player player = {arena,
                     method,
                     flow,
                     priced,
                     NEW_ARRAY(arena, Ready, flow->value_count),
                     NEW_ARRAY(arena, const Insn *, graph->insns.count)};
    Ints *blocks = NEW_ARRAY(arena, Ints, graph->loops.count);
    vec_each (block, graph->ordered) {
        int loop = graph->blocks.items[*block].loop;
        if (loop != NONE && method->runs[*block] > 0) vec_push(arena, blocks[loop], *block);
    }
    double *chains = NEW_ARRAY(arena, double, graph->loops.count);
    for (int loop = 0; loop < graph->loops.count; loop++) {
        player.loop = loop;
        player.places = (Map){0};
        player.last_store = (Ready){0};
        if (method->runs[graph->loops.items[loop].header] > 0)
            chains[loop] = measure(&player, &blocks[loop]);
    }
    return chains;
}
