// What an instruction does, whichever registers and slots it does it with.
#pragma once

#include "normalizer/isa/insn.h"

// Hashes the operation, its widths and its constants. It leaves out the names that one kind of dump
// has and another lacks. A branch and its opposite have one shape.
uint64_t insn_shape(Arch arch, const Insn *insn);

// Every bit of the result depends on every bit of `word` (the last step of SplitMix64).
static inline uint64_t hash_mix(uint64_t word) {
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

static inline uint64_t hash_then(uint64_t hash, uint64_t word) {
    return hash_mix((hash + 1) * UINT64_C(0x9e3779b97f4a7c15) + word);
}

uint64_t hash_string(const char *string);
