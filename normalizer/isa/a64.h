// AArch64, for isa/ alone. Bytes become text, through Capstone or a table of what it lacks, and
// all text takes one way: it is parsed, respelled, joined into HotSpot's sequences, and classed.
#pragma once

#include "normalizer/isa/a64_word.h"
#include "normalizer/isa/conventions.h"
#include "normalizer/isa/isa.h"

// HotSpot keeps the heap base in x27 and the thread in x28, and calls far code through x8.
enum { A64_FIRST_ARGUMENT = 1, A64_SCRATCH = 8, A64_HEAP_BASE = 27, A64_THREAD = 28, A64_SP = 31 };

// A register's `bits` when its width is the processor's choice, as SVE's is.
enum { A64_SCALABLE = 2048 };

// X(enumerator, suffix, bits of the register, bits of a lane)
#define A64_FORMS(X)                                                                               \
    X(A64_PLAIN, "", 0, 0)                                                                         \
    X(A64_4S, ".4s", 128, 32)                                                                      \
    X(A64_16B, ".16b", 128, 8)                                                                     \
    X(A64_S, ".s", 128, 32)                                                                        \
    X(A64_D, ".d", 128, 64)                                                                        \
    X(A64_B, ".b", 128, 8)                                                                         \
    X(A64_H, ".h", 128, 16)                                                                        \
    X(A64_ZEROING, "/z", 0, 0)                                                                     \
    X(A64_MERGING, "/m", 0, 0)                                                                     \
    X(A64_2D, ".2d", 128, 64)                                                                      \
    X(A64_8H, ".8h", 128, 16)                                                                      \
    X(A64_8B, ".8b", 64, 8)                                                                        \
    X(A64_4H, ".4h", 64, 16)                                                                       \
    X(A64_2S, ".2s", 64, 32)                                                                       \
    X(A64_1D, ".1d", 64, 64)                                                                       \
    X(A64_1Q, ".1q", 128, 128)                                                                     \
    X(A64_Q, ".q", 128, 128)                                                                       \
    X(A64_4B, ".4b", 32, 8)                                                                        \
    X(A64_2H, ".2h", 32, 16)

// A register's `form`. A64_SIGNED is added for an index that is sign-extended.
enum { A64_FORMS(AS_ENUMERATOR) A64_FORM_COUNT, A64_SIGNED = 0x80 };

enum { A64_TEXT_BYTES = 160 };

typedef enum { A64_UNTOUCHED, A64_WRITTEN, A64_UPDATED, A64_STORED } A64First;

typedef enum {
    A64_TARGET_FIRST = 1, // which operand is an address in the code, unless it is in brackets
    A64_TARGET_SECOND = 2,
    A64_TARGET_THIRD = 3,
    A64_TARGET = 3,
    A64_WRITES_SECOND = 4,
    A64_NO_ACCESS = 8,    // its address is computed or prefetched
    A64_ON_LANES = 16,    // with vector registers, it is work that only a vectorizer makes
    A64_HAND_WRITTEN = 32 // see Insn.hand_written
} A64Trait;

// What a mnemonic does. `access_bits` is 0 if the register decides.
typedef struct {
    const char *mnemonics;
    Op op;
    A64First first;
    int traits;
    int access_bits;
} A64Class;

InsnCost a64_cost(const Insn *insn);
bool a64_decode(Arena *arena, const Body *body, Insns *insns, Error *error);
void a64_patch(const Insn *insn, const Operand *operand, int64_t value, uint8_t *bytes);
void a64_store_rows(Arena *arena, const Body *body, const Insn *insn, uint64_t shift, TextRow *rows,
                    int count);
void a64_name_idioms(const Body *body, Insns *insns);
bool a64_could_be_address(const Body *body, int64_t value);

// Writes the text of an instruction that Capstone 4 lacks. Returns false if it is not listed.
bool a64_spell_word(uint32_t word, char text[A64_TEXT_BYTES]);

// Whether "#0x40" as a target is an address, as Capstone prints it, or could be LLVM's distance.
typedef enum { A64_ABSOLUTE, A64_EITHER } A64Targets;

// Fills in the mnemonic and operands, in the text's order. Returns false if it is not understood.
bool a64_parse(Arena *arena, const char *text, A64Targets targets, Insn *insn);
// Chooses one of the spellings that disassemblers have for an instruction.
void a64_respell(Insn *insn);
// Makes one instruction of each of HotSpot's fixed sequences, and padding of the data in the code.
void a64_join_sequences(Insns *insns);
// Fills in what an instruction does, and brings its operands into the model's order.
void a64_classify(Insn *insn);
const A64Class *a64_class_of(const char *mnemonic);

// "w3", "v0.4s" or "p7/z". Returns where it ends, or NULL.
const char *a64_read_register(const char *at, Reg *reg);
Reg a64_general_register(int number, int bits);
int a64_lane_bits(Reg reg);
void a64_print_register(Text *text, Reg reg);

static inline void a64_rename(Insn *insn, const char *mnemonic) {
    memmove(insn->mnemonic, mnemonic, strlen(mnemonic) + 1);
}

static inline bool a64_is(const Insn *insn, const char *mnemonic, int operand_count) {
    return insn->operand_count == operand_count && insn->mnemonic[0] == mnemonic[0] &&
           strcmp(insn->mnemonic, mnemonic) == 0;
}

static inline Operand a64_immediate(int64_t value) {
    return (Operand){.kind = OPERAND_IMMEDIATE, .value = value};
}

static inline bool a64_is_zero_register(const Operand *operand) {
    return operand->kind == OPERAND_OTHER && operand->reg.bits;
}
