// From a body's bytes and notes to instructions that know what they refer to.
#pragma once

#include "normalizer/isa/isa.h"

// Every instruction of the body, padding included.
bool body_resolve(Arena *arena, const Body *body, Insns *insns, Error *error);
// Drops padding, and the halts that can never run because they follow the end of a path.
void insns_drop_padding(Insns *insns);
// Whether the instruction after this one can run next.
bool insn_falls_through(const Insn *insn);
