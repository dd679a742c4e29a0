// Bytes to instructions. The encoding gives each length, and Capstone gives the name and operands.
// They are taken from its text, which is the same in Capstone 4 and 5 where its structures are not.
#include "normalizer/isa/conventions.h"
#include "normalizer/isa/x86.h"

#include <capstone.h>
#include <pthread.h>

typedef struct {
    csh capstone;
    cs_insn *scratch;
} Decoder;

static bool name_with_capstone(Decoder *decoder, const uint8_t *bytes, Insn *insn) {
    size_t size = (size_t)insn->length;
    uint64_t address = insn->address;
    if (!cs_disasm_iter(decoder->capstone, &bytes, &size, &address, decoder->scratch) || size)
        return false;
    char text[sizeof decoder->scratch->mnemonic + sizeof decoder->scratch->op_str];
    stpcpy(stpcpy(stpcpy(text, decoder->scratch->mnemonic), " "), decoder->scratch->op_str);
    if (!x86_parse(text, insn)) return false;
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
    if (!x86_describe_avx512(&shape, bytes, &insn) && !name_with_capstone(decoder, bytes, &insn))
        x86_describe_by_encoding(&shape, bytes, &insn);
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

static bool decode_bytes(Arena *arena, const Body *body, Insns *insns, Error *error) {
    Decoder decoder = {0};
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
    return true;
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
