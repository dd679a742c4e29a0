// Instructions among which C2 chooses only after it has allocated the registers.
#pragma once

#include "normalizer/isa/insn.h"

// addend + factor × each value that it reads; an index has its own scale instead.
typedef struct {
    int64_t addend;
    int factor;
} Sum;

// On x86-64 an addition or a small shift into another register is a lea. This gives all of them one
// form. The base of compressed pointers counts as zero.
bool insn_is_sum(Arch arch, const Insn *insn, Sum *sum);

// A branch is inverted when the block that it would skip turns out to be empty. Of each such pair,
// one gives the other's mnemonic here. The other, and any other instruction, gives NULL.
const char *insn_opposite_branch(const Insn *insn);
