// canon/ takes out of the code whatever differs between two runs of one program.
//
//   resolve       decodes a body, and runs the next three on its instructions
//   notes         puts each of the JVM's comments on the instruction that it is about
//   values        names what an address or a constant stands for: klass(java.lang.String)
//   calls, traps  name each call, and give it a role: a Java call, an allocation, trap(range_check)
//   excerpt       marks where a dump leaves code out
//   print         writes an instruction, with registers and slots numbered by first use
//   shape         hashes an instruction without its registers
//   expression    names a value by its instruction's shape and its inputs
//   fingerprint   hashes a method's expressions, with their places and the order of their effects
//   portable      makes the copy that a snapshot keeps, with the named values cleared
#pragma once

#include "normalizer/isa/isa.h"

// Every instruction of the body, padding included.
bool body_resolve(Arena *arena, const Body *body, Insns *insns, Error *error);
// Drops padding, and the halts that can never run because they follow the end of a path.
void insns_drop_padding(Insns *insns);
// Whether the instruction after this one can run next.
bool insn_falls_through(const Insn *insn);
