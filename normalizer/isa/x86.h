// x86-64, for isa/ alone.
#pragma once

#include "normalizer/isa/isa.h"

// In the order of their encoding. HotSpot keeps the heap base in r12 and the thread in r15.
enum {
    X86_RAX,
    X86_RCX,
    X86_RDX,
    X86_RBX,
    X86_RSP,
    X86_RBP,
    X86_RSI,
    X86_RDI,
    X86_R12 = 12,
    X86_R15 = 15
};

bool x86_decode(Arena *arena, const Body *body, Insns *insns, Error *error);
void x86_patch(const Insn *insn, const Operand *operand, int64_t value, uint8_t *bytes);

// Fills in the mnemonic and operands from Intel syntax. Returns false if it is not understood.
bool x86_parse_intel(Arena *arena, const char *mnemonic, const char *operands, Insn *insn);
Reg x86_general_register(int number, int bits);
void x86_print_register(Text *text, Reg reg);
const char *x86_size_name(int bits);

// Fills in what an instruction does, from its mnemonic and operands.
void x86_classify(Insn *insn);
void x86_name_idioms(const Body *body, Insns *insns);
