// The arithmetic that addresses and counters are made of: an instruction whose result is a sum of
// multiples of what it reads, and a constant. Widening counts as a copy, since C2 widens an index
// only where it cannot overflow.
#pragma once

#include "normalizer/isa/usage.h"

typedef struct {
    int operand;
    Via via;
    int64_t factor;
} Summand;

typedef struct {
    Summand summands[2]; // each is a general register or a slot
    int count;
    int64_t constant;
} Sum;

// Returns false if the result is anything else, or holds an address of the VM's.
bool insn_as_sum(Arch arch, const Insn *insn, Sum *sum);
// The address in a memory operand. The base of compressed pointers is left out.
Sum insn_address_as_sum(const Insn *insn, int operand);
