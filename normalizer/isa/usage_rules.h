// What the architectures' rules for reads and writes share, for isa/ alone.
#pragma once

#include "normalizer/isa/usage.h"

enum {
    READS_FLAGS = 1,
    WRITES_FLAGS = 2,
    COMMUTES = 4,
    IS_COPY = 8,
    IS_ORDERED = 16,
    FIRST_OWN_TRAIT = 32, // from here on, an architecture has its own
};

// A mnemonic has the traits of every row that lists it.
typedef struct {
    const char *mnemonics;
    uint32_t traits;
    uint32_t reads, writes; // general registers that it does not name
} UsageRow;

// The sum of the rows that list `name`.
UsageRow usage_row_for(const UsageRow *rows, int count, const char *name);

void usage_read(Usage *usage, Location location, int operand, Via via);
void usage_write(Usage *usage, Location location, int operand, Via via);
// The slot at an offset from the stack pointer, or NO_LOCATION if that is out of reach.
Location usage_slot(int stack, int64_t offset);
// Adds an operand's accesses, and those of its address and its mask.
void usage_add_operand(Usage *usage, const Insn *insn, int index, int stack, bool reads,
                       bool writes);
// Adds the row's flags and unnamed registers.
void usage_add_row(Usage *usage, const UsageRow *row);

void x86_usage(const Insn *insn, int stack, Usage *usage);
void a64_usage(const Insn *insn, int stack, Usage *usage);
