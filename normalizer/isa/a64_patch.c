// Puts another value into an instruction, or into a sequence that was joined into one.
#include "normalizer/isa/a64.h"

#define MOVZ UINT32_C(0x52800000)
#define MOVK UINT32_C(0x72800000)
#define EOR_BIT_32 UINT32_C(0xd2600000)
#define IS_64_BIT UINT32_C(0x80000000)

static void put(uint8_t *bytes, uint32_t word) {
    for (int i = 0; i < A64_WORD; i++) bytes[i] = (uint8_t)(word >> 8 * i);
}

static uint32_t without(uint32_t word, int lowest, int width) {
    return word & ~(((UINT32_C(1) << width) - 1) << lowest);
}

// A movz and then movks, whichever instructions held the value before.
static void put_constant(uint8_t *bytes, int words, Reg reg, int64_t value) {
    int halves = reg.bits / 16;
    for (int i = 0; i < words; i++, bytes += A64_WORD) {
        uint32_t half = (uint32_t)(i % halves), part = (uint16_t)((uint64_t)value >> 16 * half);
        put(bytes, (reg.bits == 64 ? IS_64_BIT : 0) | (i ? MOVK : MOVZ) | half << 21 | part << 5 |
                       reg.number);
    }
}

static void clear_target(const Insn *insn, uint8_t *bytes, int words) {
    uint32_t word = a64_word_at(bytes);
    if (words > 1) {
        put_constant(bytes, words - 1, a64_general_register(A64_SCRATCH, 64), 0);
    } else if (insn->op != OP_BRANCH) {
        put(bytes, without(word, 0, 26));
    } else {
        put(bytes, without(word, 5, insn->mnemonic[0] == 't' ? 14 : 19));
    }
}

static void clear_address(const Insn *insn, const Operand *memory, uint8_t *bytes) {
    uint32_t word = a64_word_at(bytes);
    if (memory->reg.kind != REG_PC) {
        bool has_long_offset = word >> 24 & 1;
        put(bytes, has_long_offset ? without(word, 10, 12) : without(word, 12, 9));
    } else {
        put(bytes, without(a64_is(insn, "adr", 2) ? without(word, 29, 2) : word, 5, 19));
    }
}

// A movk has no source but its destination.
static void clear_class_base(uint8_t *bytes) {
    uint32_t word = a64_word_at(bytes), to = a64_field(word, 0, 5);
    uint32_t from = (word & MOVK) == MOVK ? to : a64_field(word, 5, 5);
    put(bytes, EOR_BIT_32 | from << 5 | to);
}

void a64_patch(const Insn *insn, const Operand *operand, int64_t value, uint8_t *bytes) {
    int words = insn->length / A64_WORD;
    if (!words || insn->unnamed) return;
    if (insn->op == OP_PADDING) {
        put(bytes, A64_NOP);
    } else if (insn->op == OP_STOP && words == 3) {
        // A message's address is known by an upper word that is small and not 0.
        put(bytes + A64_WORD, 0);
        put(bytes + (size_t)2 * A64_WORD, 1);
    } else if (operand->kind == OPERAND_TARGET) {
        clear_target(insn, bytes, words);
    } else if (operand->kind == OPERAND_MEMORY) {
        clear_address(insn, operand, bytes);
    } else if (a64_is(insn, "mov", 2) && insn->operands[0].reg.kind == REG_GENERAL) {
        put_constant(bytes, words, insn->operands[0].reg, value);
    } else if (same(operand->symbol, SYMBOL_CLASS_BASE)) {
        clear_class_base(bytes);
    } else if (insn->op == OP_BRANCH) {
        // The bit that ZGC's load barrier tests changes with each collection.
        put(bytes, without(a64_word_at(bytes), 19, 5));
    }
}
