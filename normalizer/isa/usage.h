// What an instruction reads and writes. It is worked out from an Insn when asked for, since most
// methods of a large log are never looked at this closely.
#pragma once

#include "normalizer/isa/insn.h"

// Where a value can be kept: a register of the allocator's, the flags, or a stack slot. A slot is
// known by its distance from the stack pointer at entry, whatever has been pushed since.
typedef int Location;

enum {
    NO_LOCATION = -1,
    LOCATION_FLAGS = 3 * REGS_PER_KIND,
    FRAME_REACH = 1 << 24, // no slot lies further than this from the stack pointer at entry
    LOCATION_ENTRY_SLOT = LOCATION_FLAGS + FRAME_REACH,
};

static inline Location location_of_register(Reg reg) {
    return reg_is_allocated(reg) ? (reg.kind - REG_GENERAL) * REGS_PER_KIND + reg.number
                                 : NO_LOCATION;
}

static inline bool location_is_slot(Location location) { return location > LOCATION_FLAGS; }

// How an instruction comes to a location.
typedef enum {
    VIA_OPERAND, // the operand is that register or slot
    VIA_BASE,    // of the operand's address
    VIA_INDEX,
    VIA_MASK,
    VIA_FLAGS,    // these have no operand
    VIA_IMPLICIT, // a register that is not named, such as a dividend
    VIA_ARGUMENT, // of a Java call whose signature the compile log gives; only in dataflow.h
} Via;

typedef struct {
    Location location;
    int8_t operand; // -1 if there is none
    uint8_t via;    // a Via
} Access;

enum { MAX_ACCESSES = 12 };

typedef struct {
    // Each in the order of the operands, with those that have none last. A call reads only its
    // target, since the code does not say how many arguments it has, and it writes the flags and
    // the two registers in which a result may come. A return reads nothing.
    Access reads[MAX_ACCESSES], writes[MAX_ACCESSES];
    int read_count, write_count;
    bool loads, stores; // memory other than the frame's slots and the body's constants
    // Each write is the read of the same index, unchanged: a move, a spill or a reload. A move of
    // 32 bits counts, though it also clears the upper half.
    bool is_copy;
    bool is_spill;   // a copy to or from a slot, or between a general and a vector register
    bool is_ordered; // it stores, fences, calls or branches, or nothing is known of it
    int commutes;    // this operand and the next can be exchanged; -1 if none can
    int stack_step;  // what it adds to the stack pointer
} Usage;

// `stack` is where the stack pointer stands before the instruction, in bytes from its place at
// entry. With 0, slots are right in relation to each other between prologue and epilogue.
void insn_usage(Arch arch, const Insn *insn, int stack, Usage *usage);

// Where HotSpot's Java calling convention puts things.
typedef struct {
    Location integers[8], floats[8]; // arguments; references count as integers
    int integer_count;
    Location first_slot; // of the arguments that remain, which lie 8 bytes apart
    Location integer_result, float_result;
} Convention;

const Convention *isa_convention(Arch arch);
