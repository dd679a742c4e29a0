// Builds the values in four steps:
//
//   scan      follows each block by itself. A location that it reads before writing gets a phi.
//   connect   gives each phi its inputs, which makes more phis in the blocks that only pass it on
//   merge     finds what each phi stands for. It assumes that a loop changes nothing until it sees
//             otherwise (Simpson's optimistic numbering), so a value that is spilled and reloaded
//             around a loop stays one value.
//   publish   puts those in the phis' places
#include "normalizer/flow/dataflow.h"

#include "normalizer/canon/shape.h"
#include "normalizer/flow/frame.h"

typedef struct Node {
    Value value;         // first, so that a Value of this file's is a Node
    struct Node *leader; // what it stands for; NULL while nothing is known of a phi
    uint64_t constant;   // the same for every load of one constant; otherwise 0
} Node;

typedef VEC(Node *) Nodes;

typedef struct {
    Arena *arena, scratch;
    const Body *body;
    const Graph *graph;
    Dataflow *flow;
    Node *(*registers)[LOCATION_FLAGS + 1]; // by block
    Numbering slot_numbers;                 // of blocks and slots
    Nodes slots;
    int *continued; // by block, see continued_block()
    Map calls;      // the compile log's, by site
    Nodes *phis;    // by block
    Nodes unconnected;
    Node *unknown;
    Location parameters[MAX_ARGUMENTS];
    int parameter_count;
} Builder;

static Node *new_node(Builder *builder, ValueKind kind, int block, Location location) {
    Node *node = NEW(builder->arena, Node);
    node->value = (Value){kind, NONE, block, location, .argument = NONE};
    if (kind == VALUE_PHI) return node;
    node->value.id = builder->flow->value_count++;
    node->leader = node;
    return node;
}

static Node *new_incoming(Builder *builder, Location location) {
    Node *node = new_node(builder, VALUE_INCOMING, 0, location);
    for (int i = 0; i < builder->parameter_count; i++) {
        if (builder->parameters[i] == location) node->value.argument = i;
    }
    vec_push(builder->arena, builder->flow->incoming, &node->value);
    return node;
}

// Where the block's latest value of a location is noted. It is valid until the next call.
static inline Node **holding_of(Builder *builder, int block, Location location) {
    if (!location_is_slot(location)) return &builder->registers[block][location];
    uint64_t key = (uint64_t)block << 32 | (uint32_t)location;
    int number = numbering_add(&builder->scratch, &builder->slot_numbers, key);
    if (number == builder->slots.count) vec_push(&builder->scratch, builder->slots, NULL);
    return &builder->slots.items[number];
}

// The block's only predecessor, if that has been scanned before it. Otherwise NONE.
static int continued_block(const Builder *builder, int block) {
    const Ints *from = &builder->graph->blocks.items[block].predecessors;
    const int *rank = builder->flow->rank;
    return from->count == 1 && rank[from->items[0]] < rank[block] ? from->items[0] : NONE;
}

static Node *value_at_start(Builder *builder, int block, Location location) {
    if (!builder->graph->blocks.items[block].predecessors.count)
        return block ? builder->unknown : new_incoming(builder, location);
    Node *phi = new_node(builder, VALUE_PHI, block, location);
    vec_push(&builder->scratch, builder->phis[block], phi);
    vec_push(&builder->scratch, builder->unconnected, phi);
    return phi;
}

// What the location holds after as much of the block as has been scanned.
static Node *current(Builder *builder, int block, Location location) {
    int top = block;
    Node *node;
    while (!(node = *holding_of(builder, top, location)) && builder->continued[top] != NONE)
        top = builder->continued[top];
    if (!node) *holding_of(builder, top, location) = node = value_at_start(builder, top, location);
    for (; block != top; block = builder->continued[block])
        *holding_of(builder, block, location) = node;
    return node;
}

static Node *define(Builder *builder, int block, const Insn *insn, int index, Location location) {
    const InsnFlow *own = dataflow_at(builder->flow, insn);
    Node *node = new_node(builder, VALUE_DEFINED, block, location);
    node->value.insn = insn;
    if (own->is_constant) node->constant = hash_then(own->shape, (uint64_t)index);
    return node;
}

static void scan_insn(Builder *builder, int block, const Insn *insn, const Usage *usage) {
    Use *reads = NEW_ARRAY(builder->arena, Use, usage->read_count + usage->write_count);
    Use *writes = reads + usage->read_count;
    builder->flow->insns[insn - builder->graph->insns.items] = (InsnFlow){
        .reads = reads,
        .writes = writes,
        .read_count = (uint8_t)usage->read_count,
        .write_count = (uint8_t)usage->write_count,
        .loads = usage->loads,
        .stores = usage->stores,
        .is_copy = usage->is_copy,
        .is_spill = usage->is_spill,
        .is_ordered = usage->is_ordered,
        .is_constant = usage->write_count && !usage->read_count && !usage->loads &&
                       !usage->is_ordered && !usage->stack_step &&
                       usage->writes[0].via != VIA_FLAGS,
        .commutes = (int8_t)usage->commutes,
        .shape = usage->is_copy ? 0 : insn_shape(builder->body->arch, insn),
    };
    for (int i = 0; i < usage->read_count; i++) {
        Access read = usage->reads[i];
        Node *node = current(builder, block, read.location);
        reads[i] = (Use){&node->value, read.location, read.operand, read.via};
    }
    for (int i = 0; i < usage->write_count; i++) {
        Access write = usage->writes[i];
        Node *node = usage->is_copy ? (Node *)reads[i].value
                                    : define(builder, block, insn, i, write.location);
        *holding_of(builder, block, write.location) = node;
        writes[i] = (Use){&node->value, write.location, write.operand, write.via};
    }
}

// Only those in registers, and as many as there is room for.
static void add_arguments(Builder *builder, const Insn *call, Usage *usage) {
    if (!builder->calls.count) {
        vec_each (decision, builder->body->decisions) {
            if (decision->kind != DECISION_CALLED) continue;
            *map_place(&builder->scratch, &builder->calls, &decision->site, sizeof decision->site) =
                decision;
        }
    }
    const Decision *decision = map_find(&builder->calls, &call->note.site, sizeof call->note.site);
    Location locations[MAX_ARGUMENTS];
    int count = frame_locate_call_arguments(builder->body->arch, call, decision, locations);
    for (int i = 0; i < count && usage->read_count < MAX_ACCESSES; i++) {
        if (locations[i] != NO_LOCATION && !location_is_slot(locations[i]))
            usage->reads[usage->read_count++] = (Access){locations[i], -1, VIA_ARGUMENT};
    }
}

static void scan(Builder *builder) {
    enum { UNSET = 1 }; // the stack pointer is always even
    const Graph *graph = builder->graph;
    Location result = frame_locate_result(builder->body);
    int *stack_at = NEW_ARRAY(&builder->scratch, int, graph->blocks.count);
    for (int block = 1; block < graph->blocks.count; block++) stack_at[block] = UNSET;
    int stack_in_calls = 0; // which is where a handler finds it
    vec_each (block, builder->flow->order) {
        int stack = stack_at[*block] == UNSET ? stack_in_calls : stack_at[*block];
        block_each_insn (insn, graph, *block) {
            Usage usage;
            insn_usage(builder->body->arch, insn, stack, &usage);
            if (insn->op == OP_CALL && insn->note.safepoint) stack_in_calls = stack;
            if (insn->op == OP_CALL && frame_survives_call(graph, insn)) usage.write_count = 0;
            if (insn->role == ROLE_JAVA_CALL) add_arguments(builder, insn, &usage);
            if (insn->op == OP_RETURN && result != NO_LOCATION) {
                usage.reads[0] = (Access){result, -1, VIA_IMPLICIT};
                usage.read_count = 1;
            }
            scan_insn(builder, *block, insn, &usage);
            int64_t moved = (int64_t)stack + usage.stack_step;
            if (moved > -FRAME_REACH && moved < FRAME_REACH) stack = (int)moved;
        }
        vec_each (next, graph->blocks.items[*block].successors) {
            if (stack_at[*next] == UNSET) stack_at[*next] = stack;
        }
    }
}

static void connect(Builder *builder) {
    while (builder->unconnected.count) {
        Value *phi = &builder->unconnected.items[--builder->unconnected.count]->value;
        const Ints *predecessors = &builder->graph->blocks.items[phi->block].predecessors;
        phi->inputs = NEW_ARRAY(builder->arena, const Value *, predecessors->count + !phi->block);
        vec_each (from, *predecessors)
            phi->inputs[phi->input_count++] = &current(builder, *from, phi->location)->value;
        if (!phi->block)
            phi->inputs[phi->input_count++] = &new_incoming(builder, phi->location)->value;
    }
}

static Node *leader_of(const Value *value) { return ((const Node *)value)->leader; }

static bool are_equal(const Node *a, const Node *b) {
    return a == b || (a && b && a->constant && a->constant == b->constant);
}

// `seen` has the block's phis that stand for themselves in this round.
static Node *find_leader(Builder *builder, Node *phi, Nodes *seen) {
    const Value *value = &phi->value;
    Node *only = NULL;
    bool differ = false;
    for (int i = 0; i < value->input_count && !differ; i++) {
        Node *input = leader_of(value->inputs[i]);
        if (!only || only == builder->unknown) only = input ? input : only;
        differ = input && !are_equal(input, only) && input != builder->unknown;
    }
    if (!differ) return only;
    vec_each (other, *seen) {
        int i = 0;
        while (i < value->input_count &&
               are_equal(leader_of(value->inputs[i]), leader_of((*other)->value.inputs[i])))
            i++;
        if (i == value->input_count) return *other;
    }
    if (seen->count < 4 * REGS_PER_KIND) vec_push(&builder->scratch, *seen, phi);
    return phi;
}

// A block's phis take their inputs all at once, so none sees another's new leader.
static bool merge_once(Builder *builder, Nodes *seen, Nodes *leaders) {
    bool changed = false;
    vec_each (block, builder->flow->order) {
        const Nodes *phis = &builder->phis[*block];
        seen->count = leaders->count = 0;
        vec_each (phi, *phis)
            vec_push(&builder->scratch, *leaders, find_leader(builder, *phi, seen));
        for (int i = 0; i < phis->count; i++) {
            changed |= !are_equal(phis->items[i]->leader, leaders->items[i]);
            phis->items[i]->leader = leaders->items[i];
        }
    }
    return changed;
}

// It takes a round for each level of loops. Code that never settles keeps all its phis.
static void merge(Builder *builder) {
    Nodes seen = {0}, leaders = {0};
    for (int round = 0; round < 2 * MAX_NEST_HEIGHT; round++) {
        if (!merge_once(builder, &seen, &leaders)) return;
    }
    vec_each (block, builder->flow->order) {
        vec_each (phi, builder->phis[*block]) (*phi)->leader = *phi;
    }
}

// A loop that nothing enters leaves its phis without a leader that stands for itself.
static const Value *published(const Builder *builder, const Value *value) {
    const Node *leader = leader_of(value);
    return &(leader && leader->leader == leader ? leader : builder->unknown)->value;
}

static void publish(Builder *builder) {
    Dataflow *flow = builder->flow;
    vec_each (block, builder->flow->order) {
        vec_each (node, builder->phis[*block]) {
            if ((*node)->leader != *node) continue;
            Value *phi = &(*node)->value;
            phi->id = flow->value_count++;
            for (int i = 0; i < phi->input_count; i++)
                phi->inputs[i] = published(builder, phi->inputs[i]);
            vec_push(builder->arena, flow->phis[*block], phi);
        }
    }
    for (InsnFlow *insn = flow->insns; insn < flow->insns + builder->graph->insns.count; insn++) {
        for (Use *use = insn->reads; use < insn->writes + insn->write_count; use++)
            use->value = published(builder, use->value);
    }
}

// A handler's block follows all that lead to it, unless they are in a loop.
static void order_blocks(Builder *builder) {
    const Graph *graph = builder->graph;
    Dataflow *flow = builder->flow;
    int count = graph->blocks.count, *passed = NEW_ARRAY(&builder->scratch, int, count);
    flow->order = (Ints){NEW_ARRAY(builder->arena, int, count), graph->ordered.count, count};
    memcpy(flow->order.items, graph->ordered.items, (size_t)graph->ordered.count * sizeof(int));
    flow->rank = NEW_ARRAY(builder->arena, int, count);
    for (int block = 0; block < count; block++)
        flow->rank[block] = graph->blocks.items[block].order;
    for (int pass = 0; pass < 2; pass++) {
        for (int root = 0; root < count; root++) {
            if (flow->rank[root] != NONE || (!pass && graph->blocks.items[root].predecessors.count))
                continue;
            flow->order.items[flow->rank[root] = flow->order.count++] = root;
            for (int next = flow->rank[root]; next < flow->order.count; next++) {
                vec_each (to, graph->blocks.items[flow->order.items[next]].successors) {
                    if (flow->rank[*to] == NONE &&
                        ++passed[*to] == graph->blocks.items[*to].predecessors.count)
                        flow->order.items[flow->rank[*to] = flow->order.count++] = *to;
                }
            }
        }
    }
}

const Dataflow *dataflow_build(Arena *arena, const Body *body, const Graph *graph) {
    Dataflow *flow = NEW(arena, Dataflow);
    *flow = (Dataflow){.graph = graph,
                       .arch = body->arch,
                       .insns = NEW_ARRAY(arena, InsnFlow, graph->insns.count),
                       .phis = NEW_ARRAY(arena, Values, graph->blocks.count)};
    Builder builder = {.arena = arena, .body = body, .graph = graph, .flow = flow};
    builder.phis = NEW_ARRAY(&builder.scratch, Nodes, graph->blocks.count);
    builder.unknown = new_node(&builder, VALUE_UNKNOWN, 0, NO_LOCATION);
    builder.parameter_count = frame_locate_parameters(body, graph, builder.parameters);
    order_blocks(&builder);
    builder.registers =
        arena_alloc(&builder.scratch, (size_t)graph->blocks.count, sizeof *builder.registers);
    builder.continued = NEW_ARRAY(&builder.scratch, int, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count; block++)
        builder.continued[block] = continued_block(&builder, block);
    scan(&builder);
    connect(&builder);
    merge(&builder);
    publish(&builder);
    arena_free(&builder.scratch);
    return flow;
}

const Value *dataflow_read(const Dataflow *flow, const Insn *insn, int operand, Via via) {
    flow_each_read (use, dataflow_at(flow, insn)) {
        if (use->operand == operand && use->via == via) return use->value;
    }
    return NULL;
}

const Value *dataflow_result(const Dataflow *flow, const Insn *insn) {
    flow_each_write (use, dataflow_at(flow, insn)) {
        if (use->via != VIA_FLAGS) return use->value;
    }
    return NULL;
}
