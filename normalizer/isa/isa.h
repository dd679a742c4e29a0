// What an architecture provides: its decoder, its spelling, and HotSpot's habits on it.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/isa/insn.h"

#define SYMBOL_ENTRY_GUARD "guard"

typedef struct {
    // Decodes every byte of the body. Bytes that mean nothing become `unnamed` instructions.
    bool (*decode)(Arena *arena, const Body *body, Insns *insns, Error *error);
    // Names the VM's values that only the surrounding instructions give away.
    void (*name_idioms)(const Body *body, Insns *insns);
    // Puts `value` in place of one operand's in the instruction's encoding, `bytes`.
    void (*patch)(const Insn *insn, const Operand *operand, int64_t value, uint8_t *bytes);
    void (*print_register)(Text *text, Reg reg);
    const char *(*size_name)(int bits);
    Reg first_argument; // of a call into the runtime
} Isa;

// NULL for an architecture that this build cannot decode.
const Isa *isa_for(Arch arch);
// "4.0", the version of the Capstone in use.
const char *isa_decoder_version(Arena *arena);

// Whether one instruction's text can only be AArch64's. "nop" and "ret" could be either's.
bool isa_text_is_aarch64(const char *text);
// The architecture that code is for, judged from its bytes. They start at an instruction.
Arch isa_of_code(const Bytes *code);
