// Instructions from their encoding alone: AVX-512 by our own table, and whatever else Capstone
// lacks by its opcode, so that it can neither derail the stream nor hide a vector loop.
#include "normalizer/isa/x86.h"

#include <stdio.h>

static bool is_mask_instruction(const X86Shape *shape) {
    if (shape->encoding != X86_VEX) return false;
    if (shape->map == 3) return shape->opcode >> 2 == 0x30 >> 2;
    return shape->map == 1 && (shape->opcode >> 4 == 4 || shape->opcode >> 4 == 9);
}

// With prefix F2 or F3, the floating-point rows of the opcode maps work on one lane.
static bool is_scalar(const X86Shape *shape) {
    bool scalar_prefix = shape->prefix == 0xf2 || shape->prefix == 0xf3;
    bool in_float_rows = (shape->opcode < 0x60 && shape->opcode != 0x5b) ||
                         (shape->opcode >= 0x78 && shape->opcode <= 0x7b) || shape->opcode == 0xc2;
    return shape->map == 4 ||
           ((shape->map == 1 || shape->map == 5) && scalar_prefix && in_float_rows);
}

static bool stores_to_rm(const X86Shape *shape) {
    static const uint8_t stores[] = {0x11, 0x29, 0x7f, 0x91, 0xd6, 0xe7};
    bool is_compress = shape->map == 2 && (shape->opcode == 0x63 || (shape->opcode & 0xfe) == 0x8a);
    return is_compress || (shape->map == 1 && memchr(stores, shape->opcode, sizeof stores));
}

static Operand register_operand(const X86Shape *shape, int number) {
    Reg reg = {REG_VECTOR, (uint8_t)number, (uint16_t)shape->vector_bits};
    if (is_mask_instruction(shape)) reg = (Reg){REG_MASK, (uint8_t)number, 64};
    if (shape->encoding == X86_LEGACY || shape->map == 4)
        reg = x86_general_register(number, shape->wide ? 64 : 32);
    return (Operand){.kind = OPERAND_REGISTER, .reg = reg};
}

static Operand rm_operand(const X86Shape *shape, const uint8_t *bytes, const Insn *insn) {
    if (shape->rm >= 0) return register_operand(shape, shape->rm);
    Operand memory = {.kind = OPERAND_MEMORY, .scale = (uint8_t)shape->scale};
    memory.value = x86_field(bytes, shape->displacement_at, shape->displacement_size);
    if (shape->base >= 0) memory.reg = x86_general_register(shape->base, 64);
    if (shape->index >= 0) memory.index = x86_general_register(shape->index, 64);
    if (shape->pc_relative) {
        memory.reg = (Reg){REG_PC, 0, 64};
        memory.value = (int64_t)((uint64_t)memory.value + insn->address + (uint64_t)insn->length);
    }
    return memory;
}

void x86_describe_by_encoding(const X86Shape *shape, const uint8_t *bytes, Insn *insn) {
    static const char *const encodings[] = {"op", "vex", "evex"};
    *insn = (Insn){.address = insn->address, .length = insn->length, .unnamed = true};
    snprintf(insn->mnemonic, sizeof insn->mnemonic, "%s.%02x.m%d.w%d.%02x",
             encodings[shape->encoding], shape->prefix, shape->map & 31, shape->wide,
             shape->opcode);
    if (shape->has_modrm) {
        Operand reg = register_operand(shape, shape->reg), rm = rm_operand(shape, bytes, insn);
        insn->operands[insn->operand_count++] = stores_to_rm(shape) ? rm : reg;
        if (shape->vvvv)
            insn->operands[insn->operand_count++] = register_operand(shape, shape->vvvv);
        insn->operands[insn->operand_count++] = stores_to_rm(shape) ? reg : rm;
        insn->writes_first = true;
        if (shape->mask) insn->operands[0].mask = (Reg){REG_MASK, (uint8_t)shape->mask, 64};
        bool on_lanes = reg.reg.kind == REG_VECTOR && !is_scalar(shape);
        bool on_data = operand_is_heap(&rm) || (shape->vector_bits > 128 && !operand_is_slot(&rm));
        if (on_lanes && on_data) insn->vector_bits = (uint16_t)shape->vector_bits;
    }
    if (shape->immediate_size) {
        int64_t value = x86_field(bytes, shape->immediate_at, shape->immediate_size);
        insn->operands[insn->operand_count++] =
            (Operand){.kind = OPERAND_IMMEDIATE, .value = value};
    }
}

static Reg register_of_class(const X86Shape *shape, char class, int number) {
    if (class == 'd' || class == 'q')
        return x86_general_register(number & 15, class == 'd' ? 32 : 64);
    if (class == 'k') return (Reg){REG_MASK, (uint8_t)(number & 7), 64};
    int bits = class == 'x' ? 128 : shape->vector_bits / (class == 'h' || class == 't' ? 2 : 1);
    return (Reg){REG_VECTOR, (uint8_t)number, (uint16_t)MAX_OF(bits, 128)};
}

static Operand memory_of_class(const X86Shape *shape, const uint8_t *bytes, const Insn *insn,
                               char class) {
    Operand memory = rm_operand(shape, bytes, insn);
    memory.bits =
        (uint16_t)(shape->broadcasts ? 32 << shape->wide : register_of_class(shape, class, 0).bits);
    memory.broadcast = shape->broadcasts;
    if (class == 's' || class == 't') {
        int number = (shape->index < 0 ? X86_RSP : shape->index & 15) | (shape->vvvv & 16);
        memory.index = register_of_class(shape, class, number);
    }
    return memory;
}

static void add_operands(const X86Shape *shape, const uint8_t *bytes, const char *form,
                         Insn *insn) {
    bool moves_one_lane = shape->rm < 0 && is_one_of(insn->mnemonic, "vmovss vmovsd vmovsh");
    for (; *form != ' '; form += *form == 'i' ? 1 : 2) {
        int number = *form == 'r' ? shape->reg : *form == 'v' ? shape->vvvv : shape->rm;
        Operand operand = {OPERAND_IMMEDIATE, .value = bytes[shape->length - 1]};
        if (*form == 'm' && number < 0) {
            operand = memory_of_class(shape, bytes, insn, form[1]);
        } else if (*form != 'i') {
            operand = (Operand){OPERAND_REGISTER, register_of_class(shape, form[1], number)};
        }
        if (*form != 'v' || !moves_one_lane) insn->operands[insn->operand_count++] = operand;
    }
}

// A displacement of one byte counts in units of the access, or of its lanes if they lie apart.
static void scale_displacement(const X86Shape *shape, Insn *insn) {
    Operand *memory = (Operand *)insn_operand(insn, OPERAND_MEMORY);
    if (!memory || shape->encoding != X86_EVEX || shape->displacement_size != 1) return;
    int unit = memory->bits / 8;
    if (memory->index.kind == REG_VECTOR ||
        is_one_of(insn->mnemonic + 1, "pcompress* compress* pexpand* expand*"))
        unit = (ends_with(insn->mnemonic, "b") || ends_with(insn->mnemonic, "w") ? 1 : 4)
               << shape->wide;
    memory->value *= unit;
}

bool x86_describe_avx512(const X86Shape *shape, const uint8_t *bytes, Insn *insn) {
    const char *entry = shape->encoding == X86_LEGACY ? NULL : x86_avx512_entry(shape);
    if (!entry) return false;
    const char *form = strchr(entry, ':') + 1;
    if (shape->rm < 0 && starts_with(entry, "movhlps")) entry = "movlps:";
    if (shape->rm < 0 && starts_with(entry, "movlhps")) entry = "movhps:";
    snprintf(insn->mnemonic, sizeof insn->mnemonic, "%c%.*s",
             is_mask_instruction(shape) ? 'k' : 'v', (int)strcspn(entry, ":"), entry);
    add_operands(shape, bytes, form, insn);
    if (shape->mask) insn->operands[0].mask = (Reg){REG_MASK, (uint8_t)shape->mask, 64};
    insn->operands[0].zeroing = shape->zeroes;
    x86_respell(insn, 0);
    scale_displacement(shape, insn);
    x86_classify(insn);
    return true;
}
