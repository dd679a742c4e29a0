// x86-64, for isa/ alone.
#pragma once

#include "normalizer/isa/isa.h"
#include "normalizer/isa/x86_shape.h"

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

InsnCost x86_cost(const Insn *insn);
bool x86_decode(Arena *arena, const Body *body, Insns *insns, Error *error);
void x86_patch(const Insn *insn, const Operand *operand, int64_t value, uint8_t *bytes);

// Each fills in an instruction whose address and length are set. The first knows only its table.
bool x86_describe_avx512(const X86Shape *shape, const uint8_t *bytes, Insn *insn);
void x86_describe_by_encoding(const X86Shape *shape, const uint8_t *bytes, Insn *insn);
// "addps:rfvfmf ...", as x86_avx512_table.c explains, or NULL.
const char *x86_avx512_entry(const X86Shape *shape);

// Fills in the mnemonic and operands from any disassembler's text, in one spelling. The address
// and length must be set. Returns false if the text is not understood.
bool x86_parse(const char *text, Insn *insn);
// Each reads one operand, and returns where it ends, or NULL.
const char *x86_read_intel_operand(const char *at, Operand *operand);
const char *x86_read_att_operand(const char *at, bool is_branch, Operand *operand);
// Gives the mnemonic and operands the spelling that all dialects share. `size` is the width that an
// AT&T suffix gave, or 0.
void x86_respell(Insn *insn, int size);
// Turns an AT&T mnemonic into Intel's, in place. Returns the width that its suffix gave, or 0.
int x86_strip_suffix(char *mnemonic);
// The width of a vector instruction's memory operand, or 0 if its name and registers do not tell.
int x86_vector_access_bits(const Insn *insn);
int x86_widest_vector(const Insn *insn);
// Reads the rows of a body that was dumped as text.
void x86_read_rows(Arena *arena, const Body *body, Insns *insns);

// The pieces that both syntaxes are made of. Each returns where the piece ends, or NULL.
const char *x86_read_number(const char *at, int64_t *value);
const char *x86_read_register(const char *at, Reg *reg);
const char *x86_read_decorations(const char *at, Operand *operand);
Reg x86_general_register(int number, int bits);
void x86_print_register(Text *text, Reg reg);
const char *x86_size_name(int bits);

// Fills in what an instruction does, from its mnemonic and operands.
void x86_classify(Insn *insn);
// Sets `addend` from the operands of an instruction that is classed already.
void x86_take_addend(Insn *insn);
void x86_name_idioms(const Body *body, Insns *insns);
