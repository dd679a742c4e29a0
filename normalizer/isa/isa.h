// What an architecture provides: its decoder, its spelling, and HotSpot's habits on it. Nothing
// outside isa/ knows a mnemonic. On x86-64 and AArch64 alike, an instruction passes through:
//
//   decode     bytes become text, through Capstone, or through tables where Capstone lacks them
//   syntax     that text, or a disassembler's own, is parsed into an Insn (insn.h)
//   spelling   the dialects of binutils, LLVM and Capstone end in one spelling
//   classify   the mnemonic gives the operation, what is written, and the width of a vector
//   idioms     sequences give away the VM's values, such as the card table's address
//
// Bytes and text share that path, so that one body has one fingerprint however it was printed.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/isa/cost.h"
#include "normalizer/isa/insn.h"

#define SYMBOL_ENTRY_GUARD "guard"
#define SYMBOL_CARD_TABLE "card_table"
#define SYMBOL_CLASS_BASE "class_base"
#define SYMBOL_OBJECT_HEADER "object_header"

typedef struct {
    // Decodes every byte of the body. Bytes that mean nothing become `unnamed` instructions.
    bool (*decode)(Arena *arena, const Body *body, Insns *insns, Error *error);
    // Names the VM's values that only the surrounding instructions give away.
    void (*name_idioms)(const Body *body, Insns *insns);
    // Puts `value` in place of one operand's in the instruction's encoding, `bytes`.
    void (*patch)(const Insn *insn, const Operand *operand, int64_t value, uint8_t *bytes);
    // Where an instruction's values are spread over several rows of text: rewrites them all for a
    // stored body that lies `shift` bytes further on. Otherwise NULL.
    void (*store_rows)(Arena *arena, const Body *body, const Insn *insn, uint64_t shift,
                       TextRow *rows, int count);
    void (*print_register)(Text *text, Reg reg);
    const char *(*size_name)(int bits);
    // Whether a constant lies where the JVM that compiled the body maps its libraries and tables.
    bool (*could_be_address)(const Body *body, int64_t value);
    Reg first_argument, second_argument; // of a call into the runtime
    int word_bytes;                      // the length of every instruction; 0 if lengths vary
    int shortest_with_address;           // in bytes, of the instructions that can be relocated

    // Costs are those of one typical core (cost.h).
    InsnCost (*cost)(const Insn *insn);
    const char *core;
    float issue_width; // slots in a cycle
    float mispredict_cycles;
    float store_forward_cycles; // from a store's data to the result of a load from the same place
} Isa;

const Isa *isa_for(Arch arch);
// "4.0", the version of the Capstone in use.
const char *isa_decoder_version(Arena *arena);

// Whether one instruction's text can only be AArch64's. "nop" and "ret" could be either's.
bool isa_text_is_aarch64(const char *text);
// The architecture that code is for, judged from its bytes. They start at an instruction.
Arch isa_of_code(const Bytes *code);
// Whether a line is clearly an instruction of an architecture that is read. Comments may follow it.
bool isa_text_is_code(const char *text);
// Whether it is a branch on a comparison without sign, as a bounds check is.
bool isa_branch_is_unsigned(const Insn *insn);
// The extension that it needs, if processors with one profile differ in having it; or NULL.
const char *isa_optional_extension(const Insn *insn);
// The name of the other architecture that an instruction's text can only be for, or NULL.
const char *isa_foreign_text(const char *text);
// The same for a body, from its first instructions.
const char *isa_foreign_name(const Body *body);
