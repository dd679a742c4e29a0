// Puts each of the JVM's notes on the instruction that it is about.
#pragma once

#include "normalizer/isa/insn.h"

void notes_attach(const Body *body, Insns *insns);
// The index of the first instruction at or after `address`; the count, if there is none.
int insn_index_at(const Insns *insns, uint64_t address);
