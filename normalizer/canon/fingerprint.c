// Nothing is numbered, since any numbering would follow the layout. Places and values are named by
// how they are reached:
//
//   place    A branch gives each of its ways a hash of its own, and where ways meet, theirs are
//            added. Addition takes no account of order, nor of a block in between that only copies.
//   effect   A store, call, fence or branch has its place and its turn there. A load has the
//            turn of the last effect that could have changed what it reads.
//   value    An instruction's result is named as in expression.h. A phi is the sum of its inputs'
//            names, each times the hash of its way in. Names go round a loop once in each round.
//
// The fingerprint is the sum of the instructions' names, each mixed with its place.
#include "normalizer/canon/fingerprint.h"

#include "normalizer/canon/expression.h"
#include "normalizer/canon/symbols.h"
#include "normalizer/flow/frame.h"
#include "normalizer/isa/forms.h"

// After the second round, two counters that start alike differ by their steps. After the third, so
// do two variables that only take over those counters' values.
enum { ROUNDS = 3 };
enum { ENTRY = 0x51ed, HANDLER = 0x7a3b, LOOP = 0x1009 }; // any odd numbers
enum { RECENT_STORES = 64 };

typedef struct {
    uint64_t hash;       // 0 in an exception handler that has only copied so far
    uint64_t turn;       // how many effects have been there
    bool is_top_of_loop; // and nothing has been done since
} Place;

// An instruction that counts.
typedef struct {
    const Insn *insn;
    uint64_t shape; // for an effect or a load, with its place and turn
    uint64_t place;
    uint64_t hash;
} Step;

typedef struct {
    int64_t kind;
    uint64_t turn;
} Store;

typedef struct {
    Arena arena;
    const Dataflow *flow;
    const Graph *graph;
    uint64_t **ways;  // by block and predecessor
    int **way_index;  // by block and successor: the block's index among that one's predecessors
    uint64_t *starts; // by block: the hash of the place at its start
    Place *entering;  // by block: the sum of the ways that have been seen to lead there
    VEC(Step) steps;
    int *steps_end;    // by block
    VEC(Store) stores; // since the last effect that was no plain store
    uint64_t barrier;  // the turn of that one
    Numbering constants;
    uint64_t *names, *sums; // by Value.id; the second is a phi's name before it is mixed
    bool has_cycle;
} Hasher;

static void index_ways(Hasher *hasher) {
    const Graph *graph = hasher->graph;
    Arena *arena = &hasher->arena;
    int *seen = NEW_ARRAY(arena, int, graph->blocks.count);
    hasher->ways = NEW_ARRAY(arena, uint64_t *, graph->blocks.count);
    hasher->way_index = NEW_ARRAY(arena, int *, graph->blocks.count);
    for (int index = 0; index < graph->blocks.count; index++) {
        const Block *block = &graph->blocks.items[index];
        hasher->ways[index] = NEW_ARRAY(arena, uint64_t, block->predecessors.count);
        hasher->way_index[index] = NEW_ARRAY(arena, int, block->successors.count);
        for (int i = 0; i < block->successors.count; i++) {
            int to = block->successors.items[i];
            assert(graph->blocks.items[to].predecessors.items[seen[to]] == index);
            hasher->way_index[index][i] = seen[to]++;
        }
    }
}

// C2 keeps the order of two accesses unless they are to different fields, or to arrays of different
// types. Offset and width are the nearest that the code comes to saying so.
static int64_t kind_of_memory(const Insn *insn) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    if (!memory || memory->symbol) return 0;
    bool is_element = operand_is_indexed(memory) && memory->reg.kind != REG_HEAP_BASE;
    if (is_element) return -(int64_t)memory->bits;
    return (int64_t)(uint32_t)memory->value << 17 | memory->bits << 1 |
           (memory->reg.kind == REG_THREAD);
}

static uint64_t turn_before_load(const Hasher *hasher, const Insn *load) {
    if (!hasher->stores.count) return hasher->barrier;
    int64_t kind = kind_of_memory(load);
    for (int i = hasher->stores.count - 1; i >= MAX_OF(hasher->stores.count - RECENT_STORES, 0);
         i--) {
        if (hasher->stores.items[i].kind == kind) return hasher->stores.items[i].turn;
    }
    return hasher->barrier;
}

static void add_step(Hasher *hasher, const Insn *insn, Place *place) {
    const InsnFlow *own = dataflow_at(hasher->flow, insn);
    if (!place->hash) place->hash = HANDLER;
    place->is_top_of_loop = false;
    uint64_t shape = own->shape;
    if (own->is_ordered) {
        shape += hash_then(place->hash, ++place->turn);
        if (own->stores && insn->op < OP_FENCE) {
            vec_push(&hasher->arena, hasher->stores, (Store){kind_of_memory(insn), place->turn});
        } else {
            hasher->stores.count = 0;
            hasher->barrier = place->turn;
        }
    } else if (own->loads) {
        shape += hash_then(place->hash, turn_before_load(hasher, insn));
    }
    // A branch out of the body has only one way on, which says which of the two it is.
    if (insn->role != ROLE_NONE && insn_opposite_branch(insn)) shape++;
    vec_push(&hasher->arena, hasher->steps, (Step){insn, shape, place->hash});
}

// The first way of a branch is the one on which it is not taken.
static Place way_out(const Hasher *hasher, int block, int index, Place place) {
    const Insn *last = graph_last_insn(hasher->graph, block);
    int count = hasher->graph->blocks.items[block].successors.count;
    bool is_branch = last->op == OP_BRANCH && last->role == ROLE_NONE;
    if (count == 1 && !is_branch) return place;
    uint64_t fork = hash_then(place.hash, place.turn);
    if (count == 1) return (Place){(hash_then(fork, 0) | 1) + (hash_then(fork, 1) | 1)};
    return (Place){hash_then(fork, (uint64_t)index ^ (insn_opposite_branch(last) != NULL)) | 1};
}

static bool comes_back_to(const Hasher *hasher, int index) {
    const Block *blocks = hasher->graph->blocks.items;
    vec_each (from, blocks[index].predecessors) {
        bool is_handlers = blocks[*from].order == NONE && blocks[index].order != NONE;
        if (hasher->flow->rank[*from] >= hasher->flow->rank[index] && !is_handlers) return true;
    }
    return false;
}

// Two loops with one top are one block or two, as the outer one has copies there or has none.
static Place enter(Hasher *hasher, int block) {
    Place place = block ? hasher->entering[block] : (Place){ENTRY};
    if (!place.is_top_of_loop && comes_back_to(hasher, block))
        place = (Place){hash_then(place.hash, LOOP + place.turn) | 1, 0, true};
    if (!place.turn) hasher->barrier = (uint64_t)(hasher->stores.count = 0);
    hasher->starts[block] = place.hash;
    return place;
}

// A far call loads one, where a near call does not.
static bool is_plain_address(const Insn *insn) {
    const Operand *source = &insn->operands[1];
    return source->varies && source->symbol && !strchr(source->symbol, '(');
}

// Returns the part of the fingerprint that the ways backwards and the constants make.
static uint64_t find_places(Hasher *hasher) {
    const Dataflow *flow = hasher->flow;
    uint64_t total = 0;
    vec_each (block, flow->order) {
        Place place = enter(hasher, *block);
        block_each_insn (insn, hasher->graph, *block) {
            const InsnFlow *own = dataflow_at(flow, insn);
            if (!expression_is_incidental(flow, insn)) add_step(hasher, insn, &place);
            if (!own->is_constant) continue;
            expression_name_results(own, hash_mix(own->shape), hasher->names);
            if (!is_plain_address(insn))
                numbering_add(&hasher->arena, &hasher->constants, own->shape);
        }
        hasher->steps_end[*block] = hasher->steps.count;
        const Ints *successors = &hasher->graph->blocks.items[*block].successors;
        for (int i = 0; i < successors->count; i++) {
            int to = successors->items[i];
            Place way = way_out(hasher, *block, i, place), *sum = &hasher->entering[to];
            hasher->ways[to][hasher->way_index[*block][i]] = way.hash;
            if (flow->rank[to] <= flow->rank[*block]) {
                total += way.hash * hash_mix(hasher->starts[to]);
                hasher->has_cycle = true;
            } else if (way.hash) {
                *sum = sum->hash ? (Place){sum->hash + way.hash} : way;
            }
        }
    }
    for (int i = 0; i < hasher->constants.count; i++) total += hash_mix(hasher->constants.keys[i]);
    return total;
}

// A phi of a block that leads straight here counts as its inputs do, as if that block were not
// there.
static uint64_t sum_of_inputs(const Hasher *hasher, const Value *phi) {
    int count = hasher->graph->blocks.items[phi->block].predecessors.count;
    uint64_t sum = count < phi->input_count ? hasher->names[phi->inputs[count]->id] : 0;
    for (int i = 0; i < count; i++) {
        const Value *input = phi->inputs[i];
        uint64_t way = hasher->ways[phi->block][i];
        if (input == phi) continue;
        bool is_inside = input->kind == VALUE_PHI && hasher->starts[input->block] == way &&
                         input->block != phi->block;
        sum += is_inside ? hasher->sums[input->id] : way * hasher->names[input->id];
    }
    return sum;
}

static uint64_t name_values(Hasher *hasher) {
    const Dataflow *flow = hasher->flow;
    uint64_t total = 0;
    Step *step = hasher->steps.items;
    vec_each (block, flow->order) {
        // A block's phis take their inputs all at once.
        vec_each (phi, flow->phis[*block]) hasher->sums[(*phi)->id] = sum_of_inputs(hasher, *phi);
        vec_each (phi, flow->phis[*block])
            hasher->names[(*phi)->id] = hash_mix(hasher->sums[(*phi)->id]);
        for (; step && step < hasher->steps.items + hasher->steps_end[*block]; step++) {
            step->hash = expression_hash(flow, step->insn, step->shape, hasher->names);
            expression_name_results(dataflow_at(flow, step->insn), step->hash, hasher->names);
            total += hash_mix(step->hash + step->place);
        }
    }
    return total;
}

static void name_incoming(Hasher *hasher, bool is_excerpt) {
    const Values *incoming = &hasher->flow->incoming;
    for (int i = 0; i < incoming->count; i++) {
        const Value *value = incoming->items[i];
        hasher->names[value->id] = hash_then(ENTRY, (uint64_t)(is_excerpt ? i : value->location));
    }
}

// Others are the collector's and the runtime's, which most kinds of dump do not name.
static bool does_programs_work(const Graph *graph, const Insn *call) {
    return !strstr(call->callee, "::") && !frame_survives_call(graph, call);
}

static void add_details(Arena *arena, const Hasher *hasher, const Step *step, Fingerprint *result) {
    const Insn *call = step->insn;
    uint64_t value = 0;
    flow_each_read (use, dataflow_at(hasher->flow, call)) {
        if (use->via == VIA_ARGUMENT) value = hash_then(value, hasher->names[use->value->id]);
    }
    if (call->role == ROLE_RUNTIME && !same(call->callee, UNNAMED_RUNTIME)) {
        value = hash_string(call->callee);
        if (does_programs_work(hasher->graph, call)) result->hash += hash_then(step->hash, value);
    }
    // Handlers share a place, so there the hash would not say which call is meant.
    bool is_reached =
        hasher->graph->blocks.items[hasher->graph->block_of[call - hasher->graph->insns.items]]
            .order != NONE;
    if (value && is_reached) vec_push(arena, result->details, (Detail){step->hash, value});
}

static int by_subject(const void *left, const void *right) {
    const Detail *a = left, *b = right;
    return (a->subject > b->subject) - (a->subject < b->subject);
}

Fingerprint fingerprint_method(Arena *arena, const Dataflow *flow, bool is_excerpt) {
    const Graph *graph = flow->graph;
    Hasher hasher = {.flow = flow, .graph = graph};
    Arena *scratch = &hasher.arena;
    hasher.starts = NEW_ARRAY(scratch, uint64_t, graph->blocks.count);
    hasher.entering = NEW_ARRAY(scratch, Place, graph->blocks.count);
    hasher.steps_end = NEW_ARRAY(scratch, int, graph->blocks.count);
    hasher.names = NEW_ARRAY(scratch, uint64_t, flow->value_count);
    hasher.sums = NEW_ARRAY(scratch, uint64_t, flow->value_count);
    hasher.steps.items =
        vec_reserve(scratch, NULL, 0, &hasher.steps.capacity, graph->insns.count, sizeof(Step));
    index_ways(&hasher);
    name_incoming(&hasher, is_excerpt);
    uint64_t control = find_places(&hasher), values = 0;
    for (int round = hasher.has_cycle ? ROUNDS : 1; round > 0; round--)
        values = name_values(&hasher);

    Fingerprint result = {.common = hash_then(control, values)};
    result.hash = result.common;
    vec_each (step, hasher.steps) {
        if (step->insn->op == OP_CALL) add_details(arena, &hasher, step, &result);
    }
    vec_sort(result.details, by_subject);
    arena_free(scratch);
    return result;
}

bool fingerprints_agree(const Fingerprint *a, const Fingerprint *b) {
    if (a->common != b->common) return false;
    for (int i = 0, j = 0; i < a->details.count && j < b->details.count;) {
        const Detail *left = &a->details.items[i], *right = &b->details.items[j];
        if (left->subject == right->subject && left->value != right->value) return false;
        i += left->subject <= right->subject;
        j += right->subject <= left->subject;
    }
    return true;
}
