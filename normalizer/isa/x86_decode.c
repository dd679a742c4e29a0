// Bytes to instructions. The encoding gives each length, and Capstone gives the name and operands.
// They are taken from its text, which is the same in Capstone 4 and 5 where its structures are not.
// An instruction that Capstone lacks is described by its encoding instead.
#include "normalizer/isa/conventions.h"
#include "normalizer/isa/x86.h"
#include "normalizer/isa/x86_shape.h"

#include <capstone.h>
#include <pthread.h>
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

static void describe_by_encoding(const X86Shape *shape, const uint8_t *bytes, Insn *insn) {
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

typedef struct {
    Arena *arena;
    csh capstone;
    cs_insn *scratch;
} Decoder;

static bool name_with_capstone(Decoder *decoder, const uint8_t *bytes, Insn *insn) {
    size_t size = (size_t)insn->length;
    uint64_t address = insn->address;
    if (!cs_disasm_iter(decoder->capstone, &bytes, &size, &address, decoder->scratch) || size)
        return false;
    if (!x86_parse_intel(decoder->arena, decoder->scratch->mnemonic, decoder->scratch->op_str,
                         insn))
        return false;
    x86_classify(insn);
    return true;
}

static Insn decode_one(Decoder *decoder, const uint8_t *bytes, size_t size, uint64_t address) {
    X86Shape shape;
    if (!x86_measure(bytes, size, &shape)) {
        Operand byte = {.kind = OPERAND_IMMEDIATE, .value = bytes[0]};
        return (Insn){.address = address,
                      .length = 1,
                      .mnemonic = ".byte",
                      .operand_count = 1,
                      .operands = {byte},
                      .unnamed = true};
    }
    Insn insn = {.address = address, .length = shape.length};
    if (!name_with_capstone(decoder, bytes, &insn)) describe_by_encoding(&shape, bytes, &insn);
    return insn;
}

static bool open_decoder(Decoder *decoder) {
    // Capstone 4 builds its tables in the first cs_open() without a lock.
    static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&opening);
    bool opened = cs_open(CS_ARCH_X86, CS_MODE_64, &decoder->capstone) == CS_ERR_OK;
    decoder->scratch = opened ? cs_malloc(decoder->capstone) : NULL;
    // It sorts another table when it first prints an instruction with an implicit register.
    if (decoder->scratch)
        name_with_capstone(decoder, (const uint8_t[]){0x04, 0x01}, &(Insn){.length = 2});
    pthread_mutex_unlock(&opening);
    if (opened && !decoder->scratch) cs_close(&decoder->capstone);
    return decoder->scratch != NULL;
}

bool x86_decode(Arena *arena, const Body *body, Insns *insns, Error *error) {
    Decoder decoder = {.arena = arena};
    if (!open_decoder(&decoder))
        return fail(
            error,
            "this Capstone library cannot decode x86-64. Install one that was built with it.");
    insns->items = vec_reserve(arena, insns->items, insns->count, &insns->capacity,
                               body->code.count / 3, sizeof(Insn));
    for (int at = 0; at < body->code.count; at += vec_last(*insns).length) {
        vec_push(arena, *insns,
                 decode_one(&decoder, body->code.items + at, (size_t)(body->code.count - at),
                            body->address + (uint64_t)at));
    }
    cs_free(decoder.scratch, 1);
    cs_close(&decoder.capstone);
    insns_mark_heap_base(insns, X86_R12);
    return true;
}

void x86_patch(const Insn *insn, const Operand *operand, int64_t value, uint8_t *bytes) {
    X86Shape shape;
    if (!x86_measure(bytes, (size_t)insn->length, &shape)) return;
    bool is_displacement = operand->kind == OPERAND_MEMORY && shape.has_modrm;
    int at = is_displacement ? shape.displacement_at : shape.immediate_at;
    int size = is_displacement ? shape.displacement_size : shape.immediate_size;
    uint64_t field = (uint64_t)value;
    if (value && (is_displacement ? shape.pc_relative : shape.is_relative_branch))
        field -= insn->address + (uint64_t)insn->length;
    for (int i = 0; i < size; i++) bytes[at + i] = (uint8_t)(field >> 8 * i);
}
