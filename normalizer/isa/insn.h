// The one instruction model. An architecture fills it in, and nothing outside isa/ looks at a
// mnemonic other than to print it. Operands are in Intel order: the destination comes first.
#pragma once

#include "normalizer/listing.h"

typedef enum {
    REG_NONE,
    REG_GENERAL, // these three are the register allocator's to choose
    REG_VECTOR,
    REG_MASK,
    REG_STACK, // these have a fixed role
    REG_THREAD,
    REG_HEAP_BASE,
    REG_PC,
} RegKind;

enum { REGS_PER_KIND = 32 };

typedef struct {
    uint8_t kind; // a RegKind
    uint8_t number;
    uint16_t bits;
    uint8_t form; // how the instruction views it, in the architecture's own terms
    uint8_t lane; // the one that it names, plus one
} Reg;

typedef enum {
    OPERAND_REGISTER,
    OPERAND_IMMEDIATE,
    OPERAND_MEMORY,
    OPERAND_TARGET, // of a branch or call
    OPERAND_OTHER,  // known only by its `symbol`
} OperandKind;

typedef enum {
    ADDRESS_PLAIN,
    ADDRESS_STEPS_BEFORE, // the base register is moved by the offset, before or after the access
    ADDRESS_STEPS_AFTER,
    ADDRESS_IN_VECTORS, // the offset counts whole vectors
} Addressing;

typedef struct {
    OperandKind kind;
    Reg reg; // the register, or the base of an address
    Reg index;
    Reg mask;
    uint8_t scale;
    bool zeroing;
    uint8_t broadcast;
    uint8_t following;     // in a list of consecutive registers, how many come after this one
    uint8_t addressing;    // an Addressing
    bool has_indexed_base; // an earlier instruction added an index to the base
    bool varies;           // the value is the VM's, and differs from run to run
    uint16_t bits;         // of a memory access
    // An immediate, a displacement, or an absolute address: a target's or a PC-relative operand's.
    int64_t value;
    const char *symbol; // stands for `value` in the canonical form
} Operand;

typedef enum {
    OP_OTHER,
    OP_PADDING,
    OP_MOVE,    // operand 0 = operand 1 + `addend`
    OP_STEP,    // operand 0 += `addend`
    OP_ADD,     // adds or subtracts something that is not a constant
    OP_ZERO,    // clears operand 0
    OP_COMPARE, // sets flags and nothing else
    OP_DIVIDE,  // integer division
    OP_FENCE,
    OP_ATOMIC,
    OP_BRANCH, // conditional
    OP_JUMP,
    OP_CALL,
    OP_RETURN,
    OP_STOP,
} Op;

// What a call or jump out of the body is for.
typedef enum {
    ROLE_NONE,
    ROLE_JAVA_CALL,
    ROLE_TRAP, // deoptimizes, and never returns
    ROLE_HALT, // a path that the compiler thinks impossible
    ROLE_THROW,
    ROLE_ALLOCATE, // the slow path of an allocation
    ROLE_LOCK,     // the slow path of entering a monitor
    ROLE_RUNTIME,  // any other stub or VM function
} Role;

enum { MAX_OPERANDS = 5, MNEMONIC_BYTES = 28 };

typedef struct {
    uint64_t address;
    int length;
    char mnemonic[MNEMONIC_BYTES];
    int operand_count;
    Operand operands[MAX_OPERANDS];

    Op op;
    int64_t addend;
    bool unnamed;          // the decoder does not know it; it was classed by its encoding
    bool writes_first;     // operand 0 is a destination
    bool reads_first;      // and a source too
    bool computes_address; // its memory operand is never accessed
    uint32_t clobbers;     // general registers that it writes without naming them
    uint16_t vector_bits;  // how many bits it loads, stores or computes as lanes of a vector
    // Not 0 in an access whose width the processor chooses. `vector_bits` is then the least.
    uint8_t scalable_lane_bits;
    bool moves_pair;   // two registers, to or from neighbouring places in memory
    bool hand_written; // C2 never selects it for the program's own loads, stores or arithmetic
    bool first_printed_last; // the architecture's syntax puts operand 0 at the end

    Note note;
    Role role;
    const char *callee; // for a role: the trap's reason, or the name of the method or stub
} Insn;

typedef VEC(Insn) Insns;

static inline bool reg_is_allocated(Reg reg) {
    return reg.kind >= REG_GENERAL && reg.kind <= REG_MASK;
}

static inline bool reg_same(Reg a, Reg b) {
    return a.kind != REG_NONE && a.kind == b.kind && a.number == b.number;
}

static inline bool operand_is_slot(const Operand *operand) {
    return operand->kind == OPERAND_MEMORY && operand->reg.kind == REG_STACK;
}

// Memory that the program can see: an object, an array or native memory.
static inline bool operand_is_heap(const Operand *operand) {
    RegKind base = operand->reg.kind;
    return operand->kind == OPERAND_MEMORY &&
           (base == REG_GENERAL || base == REG_HEAP_BASE ||
            (base == REG_NONE && operand->index.kind != REG_NONE));
}

static inline bool operand_is_indexed(const Operand *memory) {
    return memory->index.kind != REG_NONE || memory->has_indexed_base;
}

// The instruction's first operand of a kind, or NULL.
static inline const Operand *insn_operand(const Insn *insn, OperandKind kind) {
    for (int i = 0; i < insn->operand_count; i++) {
        if (insn->operands[i].kind == kind) return &insn->operands[i];
    }
    return NULL;
}

// Whether a processor may break it off for an interrupt, which then points at it and not past it.
static inline bool insn_is_interruptible(const Insn *insn) {
    return insn->op == OP_DIVIDE || starts_with(insn->mnemonic, "rep");
}

static inline bool insn_transfers_control(const Insn *insn) { return insn->op >= OP_BRANCH; }

static inline bool insn_writes(const Insn *insn, Reg reg) {
    const Operand *first = &insn->operands[0];
    return (insn->writes_first && first->kind == OPERAND_REGISTER && reg_same(first->reg, reg)) ||
           (reg.kind == REG_GENERAL && (insn->clobbers >> reg.number & 1));
}

// Whether it reads or writes there: a lea only has the form of an access.
static inline bool insn_accesses_heap(const Insn *insn) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    return memory && operand_is_heap(memory) && !insn->computes_address;
}

static inline bool insn_stores_to_heap(const Insn *insn) {
    return insn->writes_first && operand_is_heap(&insn->operands[0]);
}
