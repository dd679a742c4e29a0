// Bytes to instructions. The encoding gives each length, and Capstone gives the name and operands.
// They are taken from its text, which is the same in Capstone 4 and 5 where its structures are not.
#include "normalizer/isa/conventions.h"
#include "normalizer/isa/disassembler.h"
#include "normalizer/isa/memo.h"
#include "normalizer/isa/x86.h"

static bool name_with_capstone(const Disassembler *capstone, const uint8_t *bytes, Insn *insn) {
    size_t size = (size_t)insn->length;
    uint64_t address = insn->address;
    if (!cs_disasm_iter(capstone->handle, &bytes, &size, &address, capstone->insn) || size)
        return false;
    char text[sizeof capstone->insn->mnemonic + sizeof capstone->insn->op_str];
    stpcpy(stpcpy(stpcpy(text, capstone->insn->mnemonic), " "), capstone->insn->op_str);
    if (!x86_parse(text, insn)) return false;
    x86_classify(insn);
    return true;
}

static bool describe(const X86Shape *shape, const uint8_t *bytes, Insn *insn) {
    if (x86_describe_avx512(shape, bytes, insn)) return true;
    const Disassembler *capstone = disassembler_for(ARCH_X86_64);
    if (!capstone) return false;
    if (!name_with_capstone(capstone, bytes, insn)) x86_describe_by_encoding(shape, bytes, insn);
    return true;
}

// A byte may choose the name, as a comparison's does, so it stays part of the shape.
static bool has_free_immediate(const X86Shape *shape) {
    return shape->is_relative_branch ||
           (shape->immediate_size >= 4 && (shape->map || shape->opcode >> 2 != 0xa0 >> 2));
}

static bool has_free_displacement(const X86Shape *shape, const uint8_t *bytes) {
    return shape->encoding != X86_EVEX &&
           x86_field(bytes, shape->displacement_at, shape->displacement_size) != 0;
}

// Turns a remembered instruction into this one, which differs only in its free numbers.
static void fill_in_numbers(const X86Shape *shape, const uint8_t *bytes, uint64_t address,
                            Insn *insn) {
    uint64_t next = address + (uint64_t)shape->length;
    for (Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        if (operand->kind == OPERAND_MEMORY &&
            (shape->pc_relative || has_free_displacement(shape, bytes))) {
            int64_t field = x86_field(bytes, shape->displacement_at, shape->displacement_size);
            operand->value = (int64_t)((uint64_t)field + (shape->pc_relative ? next : 0));
        } else if ((operand->kind == OPERAND_IMMEDIATE || operand->kind == OPERAND_TARGET) &&
                   has_free_immediate(shape)) {
            int64_t field = x86_field(bytes, shape->immediate_at, shape->immediate_size);
            operand->value =
                (int64_t)((uint64_t)field + (operand->kind == OPERAND_TARGET ? next : 0));
        }
    }
    insn->address = address;
    x86_take_addend(insn);
}

static bool decode_one(const uint8_t *bytes, size_t size, uint64_t address, Insn *insn) {
    X86Shape shape;
    if (!x86_measure(bytes, size, &shape)) {
        Operand byte = {.kind = OPERAND_IMMEDIATE, .value = bytes[0]};
        *insn = (Insn){address, 1, ".byte", 1, {byte}, .unnamed = true};
        return true;
    }
    uint8_t key[X86_MAX_LENGTH + 1] = {0}; // no text has a zero in its last byte
    memcpy(key, bytes, (size_t)shape.length);
    if (has_free_displacement(&shape, bytes))
        memset(key + shape.displacement_at, 0xff, (size_t)shape.displacement_size);
    if (has_free_immediate(&shape))
        memset(key + shape.immediate_at, 0, (size_t)shape.immediate_size);
    bool is_known = false;
    Insn *known = memo_place(key, sizeof key, &is_known);
    if (is_known && known->length) {
        *insn = *known;
    } else {
        *insn = (Insn){.address = address, .length = shape.length};
        bool described = describe(&shape, bytes, insn);
        if (known) *known = described ? *insn : (Insn){0};
        if (!described) return false;
    }
    fill_in_numbers(&shape, bytes, address, insn);
    return true;
}

static int count_instructions(const Bytes *code) {
    int count = 0;
    X86Shape shape;
    for (int at = 0; at < code->count; count++)
        at += x86_measure(code->items + at, (size_t)(code->count - at), &shape) ? shape.length : 1;
    return count;
}

static bool decode_bytes(Arena *arena, const Body *body, Insns *insns, Error *error) {
    int count = count_instructions(&body->code);
    if (count > MAX_ROWS) return fail(error, BODY_REFUSAL, body->name);
    insns->items =
        vec_reserve(arena, insns->items, insns->count, &insns->capacity, count, sizeof(Insn));
    bool decoded = true;
    for (int at = 0; decoded && at < body->code.count; at += vec_last(*insns).length)
        decoded = decode_one(body->code.items + at, (size_t)(body->code.count - at),
                             body->address + (uint64_t)at, &insns->items[insns->count++]);
    return decoded ||
           fail(error,
                "this Capstone library cannot decode x86-64. Install one that was built with it.");
}

bool x86_decode(Arena *arena, const Body *body, Insns *insns, Error *error) {
    if (body->rows.count) {
        x86_read_rows(arena, body, insns);
    } else if (!decode_bytes(arena, body, insns, error)) {
        return false;
    }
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
