#include "normalizer/isa/predecode.h"

#include "normalizer/isa/a64_word.h"
#include "normalizer/isa/x86_shape.h"

// Lower down, a constant of the program's could fall inside the Java heap by chance.
static bool is_high(uint64_t address, int bits) { return address >> bits && address >> 56 == 0; }

Predecoded x86_predecode(const uint8_t *bytes, size_t size, uint64_t pc) {
    X86Shape shape;
    if (!x86_measure(bytes, size, &shape)) return (Predecoded){.length = 1};
    Predecoded insn = {.length = shape.length,
                       .is_branch = shape.is_relative_branch,
                       .is_constant = shape.immediate_size == 8};
    uint64_t next = pc + (uint64_t)shape.length;
    uint64_t immediate = (uint64_t)x86_field(bytes, shape.immediate_at, shape.immediate_size);
    if (insn.is_constant) insn.address = immediate;
    if (insn.is_branch) insn.address = next + immediate;
    if (shape.pc_relative)
        insn.address = next + (uint64_t)x86_field(bytes, shape.displacement_at, 4);
    insn.may_be_vm_address = is_high(insn.address, 40);
    return insn;
}

static uint64_t adr_distance(uint32_t word) {
    return (uint64_t)a64_signed_field(word, 5, 19) << 2 | a64_field(word, 29, 2);
}

// Adds what the movks and the add after a movz or an adrp put into its register.
static uint64_t complete(uint64_t value, const uint8_t *bytes, size_t size) {
    uint32_t reg = a64_field(a64_word_at(bytes), 0, 5);
    for (size_t at = A64_WORD; at + A64_WORD <= size; at += A64_WORD) {
        uint32_t word = a64_word_at(bytes + at), shift = 16 * a64_field(word, 21, 2);
        bool after_adrp = a64_field(a64_word_at(bytes), 24, 5) == 0x10;
        if (after_adrp && (word & 0xffc003ff) == (0x91000000 | reg << 5 | reg))
            return value + a64_field(word, 10, 12);
        if ((word & 0xff80001f) != (0xf2800000 | reg)) break;
        value = (value & ~(UINT64_C(0xffff) << shift)) | (uint64_t)a64_field(word, 5, 16) << shift;
    }
    return value;
}

Predecoded a64_predecode(const uint8_t *bytes, size_t size, uint64_t pc) {
    if (size < A64_WORD) return (Predecoded){.length = (int)size};
    uint32_t word = a64_word_at(bytes);
    Predecoded insn = {.length = A64_WORD};
    if ((word & 0x7c000000) == 0x14000000) { // b, bl
        insn.address = pc + (uint64_t)(A64_WORD * a64_signed_field(word, 0, 26));
        insn.is_branch = insn.may_be_vm_address = true;
    } else if ((word & 0x3b000000) == 0x18000000) { // a load of a literal
        insn.address = pc + (uint64_t)(A64_WORD * a64_signed_field(word, 5, 19));
    } else if ((word & 0x9f000000) == 0x10000000) { // adr
        insn.address = pc + adr_distance(word);
    } else if ((word & 0x9f000000) == 0x90000000) { // adrp
        insn.address = complete((pc & ~UINT64_C(0xfff)) + (adr_distance(word) << 12), bytes, size);
        insn.may_be_vm_address = true;
    } else if ((word & 0xff800000) == 0xd2800000) { // movz
        uint64_t first = (uint64_t)a64_field(word, 5, 16) << 16 * a64_field(word, 21, 2);
        insn.address = complete(first, bytes, size);
        // An address space may have only 39 bits, and macOS maps the JVM just above 32.
        insn.is_constant = is_high(insn.address, 36);
        insn.may_be_vm_address = is_high(insn.address, 32);
    }
    return insn;
}
