// What one instruction costs on a typical core of its architecture, in cycles. Every load hits the
// first cache, every branch is predicted, and no other thread contends for a lock.
#pragma once

#include "normalizer/isa/insn.h"

// Groups of execution units. They overlap: a multiplier is one of the integer units, so a
// multiplication keeps both groups busy, each for its share.
typedef enum {
    UNIT_INTEGER,
    UNIT_MULTIPLY,
    UNIT_DIVIDE,
    UNIT_VECTOR, // scalar floating point too
    UNIT_SHUFFLE,
    UNIT_LOAD,
    UNIT_STORE,
    UNIT_BRANCH, // on x86-64, shifts and conditional moves too
    UNIT_COUNT
} Unit;

typedef enum {
    WORK_PLAIN,
    WORK_SELECT,         // cmov, csel, setcc
    WORK_CONVERSION,     // between integer and floating point, or float and double
    WORK_FLOAT_DIVISION, // also square roots
    WORK_STRING,         // rep-prefixed; the cost is that of a short run
} WorkKind;

typedef struct {
    float latency;      // from its register inputs to its result, without the load
    float load_latency; // added from an address's registers, if it loads
    float slots;        // of the front end. A compare that fuses with its branch still has one
    // The cycles for which it keeps each whole group of units busy: its reciprocal throughput.
    float busy[UNIT_COUNT];
    WorkKind kind;
} InsnCost;

// The rest is for isa/ alone.

// Instructions that cost the same, apart from their access to memory.
typedef struct {
    const char *mnemonics; // as is_one_of() takes them
    Unit unit;
    float latency, busy, slots;
    WorkKind kind;
} CostFamily;

// The first family that has the mnemonic. The last one of a table must have "*".
const CostFamily *cost_family(const CostFamily *table, const char *mnemonic);
// An instruction of the family on a core with so many units in the two outer groups.
InsnCost cost_of_family(const CostFamily *family, int integer_units, int vector_units);
// An instruction that holds up all loads and stores, as a fence does.
InsnCost cost_of_stall(float cycles, float slots);
