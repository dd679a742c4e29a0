// Which value each instruction reads, whatever register or slot it travelled through: the machine
// code in static single assignment form.
//
// method_dataflow() builds it when it is first asked for, since many methods are never looked at
// this closely. The work is linear in the instructions, and in the values that are live at the
// start of each block.
//
// Copies, spills and reloads define nothing: their result is the value that they read. A phi
// remains only where different values meet, and only one for all the locations that hold the same.
// A constant that is loaded anew on each way in makes none. So two reads are of one value exactly
// when they give the same pointer. Memory other than the frame is not followed: each load defines a
// value of its own.
#pragma once

#include "normalizer/flow/graph.h"
#include "normalizer/isa/usage.h"

typedef enum {
    VALUE_INCOMING, // was there at the method's entry
    VALUE_DEFINED,  // by `insn`
    VALUE_PHI,      // depends on the way into `block`
    VALUE_UNKNOWN,  // was there at the start of an exception handler; it makes no phi by itself
} ValueKind;

enum { ARGUMENT_RECEIVER = 0 };

typedef struct Value {
    ValueKind kind;
    int id;            // below Dataflow.value_count, for tables on the side
    int block;         // where it comes to be
    Location location; // where it is first kept
    const Insn *insn;
    // Of an incoming value: ARGUMENT_RECEIVER, or 1 for the first declared parameter, and so on.
    // Otherwise NONE, as it is in OSR code, in an excerpt, and without a signature.
    int argument;
    // Of a phi: one for each of the block's predecessors, in their order. In the entry block, the
    // incoming value follows them.
    const struct Value **inputs;
    int input_count;
} Value;

// An Access (usage.h), with the value that is read or written there.
typedef struct {
    const Value *value;
    Location location;
    int8_t operand;
    uint8_t via;
} Use;

// An instruction's Usage (usage.h), in values.
typedef struct {
    Use *reads, *writes;
    uint8_t read_count, write_count;
    bool loads, stores, is_copy, is_spill, is_ordered;
    bool is_constant; // it reads nothing, and only writes registers or a slot
    int8_t commutes;
    uint64_t shape; // see canon/shape.h; 0 for a copy
} InsnFlow;

typedef VEC(const Value *) Values;

typedef struct Dataflow {
    const Graph *graph;
    Arch arch;
    Ints order; // of the blocks: reverse postorder, and then likewise those of exception handlers
    int *rank;  // by block, in that order
    Values incoming;
    InsnFlow *insns; // parallel to graph->insns; a return reads the result, if there is one
    Values *phis;    // by block; only of locations that are read afterwards, if only by a copy
    int value_count;
} Dataflow;

const Dataflow *dataflow_build(Arena *arena, const Body *body, const Graph *graph);

static inline const InsnFlow *dataflow_at(const Dataflow *flow, const Insn *insn) {
    return &flow->insns[insn - flow->graph->insns.items];
}

// What the instruction reads through an operand (-1 with VIA_FLAGS and VIA_IMPLICIT), or NULL.
const Value *dataflow_read(const Dataflow *flow, const Insn *insn, int operand, Via via);
// The first value that it writes other than the flags, or NULL.
const Value *dataflow_result(const Dataflow *flow, const Insn *insn);

#define flow_each_read(use, insn_flow)                                                             \
    for (const Use *use = (insn_flow)->reads; use < (insn_flow)->reads + (insn_flow)->read_count;  \
         use++)

#define flow_each_write(use, insn_flow)                                                            \
    for (const Use *use = (insn_flow)->writes;                                                     \
         use < (insn_flow)->writes + (insn_flow)->write_count; use++)
