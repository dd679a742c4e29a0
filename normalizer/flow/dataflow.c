// Builds the values in four steps:
//
//   scan      follows each block by itself. A location that it reads before writing gets a phi.
//   connect   gives each phi its inputs, which makes more phis in the blocks that only pass it on
//   merge     finds what each phi stands for. It assumes that a loop changes nothing until it sees
//             otherwise (Simpson's optimistic numbering), so a value that is spilled and reloaded
//             around a loop stays one value.
//   publish   puts those in the phis' places
#include "normalizer/flow/dataflow.h"

#include "normalizer/flow/frame.h"

typedef struct Node {
    Value value;         // first, so that a Value of this file's is a Node
    struct Node *leader; // what it stands for; NULL while nothing is known of a phi
} Node;

typedef VEC(Node *) Nodes;

typedef struct {
    Node *at_start, *at_end; // the second is NULL unless the block writes there
} Holding;

typedef struct {
    Arena *arena, scratch;
    const Body *body;
    const Graph *graph;
    Dataflow *flow;
    Numbering held; // blocks and locations
    VEC(Holding) holdings;
    Nodes *phis; // by block
    Nodes unconnected;
    Ints order; // the reachable blocks, then the others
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
    return node;
}

static Holding *holding_of(Builder *builder, int block, Location location) {
    uint64_t key = (uint64_t)block << 32 | (uint32_t)location;
    int number = numbering_add(&builder->scratch, &builder->held, key);
    if (number == builder->holdings.count)
        vec_push(&builder->scratch, builder->holdings, (Holding){0});
    return &builder->holdings.items[number];
}

// What the location holds after as much of the block as has been scanned.
static Node *current(Builder *builder, int block, Location location) {
    Holding *holding = holding_of(builder, block, location);
    if (holding->at_end) return holding->at_end;
    if (holding->at_start) return holding->at_start;
    if (!builder->graph->blocks.items[block].predecessors.count)
        return holding->at_start = block ? builder->unknown : new_incoming(builder, location);
    holding->at_start = new_node(builder, VALUE_PHI, block, location);
    vec_push(&builder->scratch, builder->phis[block], holding->at_start);
    vec_push(&builder->scratch, builder->unconnected, holding->at_start);
    return holding->at_start;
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
        .commutes = (int8_t)usage->commutes,
    };
    for (int i = 0; i < usage->read_count; i++) {
        Access read = usage->reads[i];
        Node *node = current(builder, block, read.location);
        reads[i] = (Use){&node->value, read.location, read.operand, read.via};
    }
    for (int i = 0; i < usage->write_count; i++) {
        Access write = usage->writes[i];
        Node *node = usage->is_copy ? (Node *)reads[i].value
                                    : new_node(builder, VALUE_DEFINED, block, write.location);
        if (!usage->is_copy) node->value.insn = insn;
        holding_of(builder, block, write.location)->at_end = node;
        writes[i] = (Use){&node->value, write.location, write.operand, write.via};
    }
}

static void scan(Builder *builder) {
    enum { UNSET = 1 }; // the stack pointer is always even
    const Graph *graph = builder->graph;
    Location result = frame_locate_result(builder->body);
    int *stack_at = NEW_ARRAY(&builder->scratch, int, graph->blocks.count);
    for (int block = 1; block < graph->blocks.count; block++) stack_at[block] = UNSET;
    int stack_in_calls = 0; // which is where a handler finds it
    vec_each (block, builder->order) {
        int stack = stack_at[*block] == UNSET ? stack_in_calls : stack_at[*block];
        block_each_insn (insn, graph, *block) {
            Usage usage;
            insn_usage(builder->body->arch, insn, stack, &usage);
            if (insn->op == OP_CALL && insn->note.safepoint) stack_in_calls = stack;
            if (insn->op == OP_CALL && frame_survives_call(graph, insn)) usage.write_count = 0;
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

// `seen` has the block's phis that stand for themselves in this round.
static Node *find_leader(Builder *builder, Node *phi, Nodes *seen) {
    const Value *value = &phi->value;
    Node *only = NULL;
    bool differ = false;
    for (int i = 0; i < value->input_count && !differ; i++) {
        Node *input = leader_of(value->inputs[i]);
        if (!only || only == builder->unknown) only = input ? input : only;
        differ = input && input != only && input != builder->unknown;
    }
    if (!differ) return only;
    vec_each (other, *seen) {
        int i = 0;
        while (i < value->input_count &&
               leader_of(value->inputs[i]) == leader_of((*other)->value.inputs[i]))
            i++;
        if (i == value->input_count) return *other;
    }
    if (seen->count < 4 * REGS_PER_KIND) vec_push(&builder->scratch, *seen, phi);
    return phi;
}

// A block's phis take their inputs all at once, so none sees another's new leader.
static bool merge_once(Builder *builder, Nodes *seen, Nodes *leaders) {
    bool changed = false;
    vec_each (block, builder->order) {
        const Nodes *phis = &builder->phis[*block];
        seen->count = leaders->count = 0;
        vec_each (phi, *phis)
            vec_push(&builder->scratch, *leaders, find_leader(builder, *phi, seen));
        for (int i = 0; i < phis->count; i++) {
            changed |= phis->items[i]->leader != leaders->items[i];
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
    vec_each (block, builder->order) {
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
    vec_each (block, builder->order) {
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

const Dataflow *dataflow_build(Arena *arena, const Body *body, const Graph *graph) {
    Dataflow *flow = NEW(arena, Dataflow);
    *flow = (Dataflow){graph, NEW_ARRAY(arena, InsnFlow, graph->insns.count),
                       NEW_ARRAY(arena, Values, graph->blocks.count)};
    Builder builder = {.arena = arena, .body = body, .graph = graph, .flow = flow};
    builder.phis = NEW_ARRAY(&builder.scratch, Nodes, graph->blocks.count);
    builder.unknown = new_node(&builder, VALUE_UNKNOWN, 0, NO_LOCATION);
    builder.parameter_count = frame_locate_parameters(body, graph, builder.parameters);
    vec_each (block, graph->ordered) vec_push(&builder.scratch, builder.order, *block);
    for (int block = 0; block < graph->blocks.count; block++) {
        if (graph->blocks.items[block].order == NONE)
            vec_push(&builder.scratch, builder.order, block);
    }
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
