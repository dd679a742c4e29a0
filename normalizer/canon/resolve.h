// From a body's bytes and notes to instructions that know what they refer to.
#pragma once

#include "normalizer/isa/isa.h"

// Every instruction of the body, padding included.
bool body_resolve(Arena *arena, const Body *body, Insns *insns, Error *error);
// Drops padding, and the halts that can never run because they follow the end of a path.
void insns_drop_padding(Insns *insns);
// Whether the instruction after this one can run next.
bool insn_falls_through(const Insn *insn);

// A copy of the body that is the same in every run: it lies at a fixed address, and the VM's
// values are cleared, with notes that keep their names. It analyses exactly as the original does.
Body *body_make_portable(Arena *arena, const Body *body, Error *error);
#define PORTABLE_ADDRESS UINT64_C(0x00007f0010000000)
