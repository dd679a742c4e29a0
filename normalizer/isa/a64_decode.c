// Bytes or text to instructions. Capstone 4 ends at ARMv8.0, so what HotSpot uses of later versions
// is in a table. SVE never goes to Capstone, and so reads the same on versions 4 and 5.
#include "normalizer/isa/a64.h"

#include "normalizer/isa/disassembler.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Arena *arena;
    const Disassembler *capstone;
} Decoder;

static bool is_sve(uint32_t word) { return a64_field(word, 25, 4) == 2; }

static void clear(Insn *insn) { *insn = (Insn){.address = insn->address, .length = insn->length}; }

static bool read_text(Decoder *decoder, const char *text, A64Targets targets, Insn *insn) {
    if (!a64_parse(decoder->arena, text, targets, insn)) {
        clear(insn);
        return false;
    }
    a64_respell(insn);
    return true;
}

static bool name_with_capstone(Decoder *decoder, uint32_t word, Insn *insn) {
    const uint8_t code[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                            (uint8_t)(word >> 24)},
                  *bytes = code;
    size_t size = sizeof code;
    uint64_t address = insn->address;
    cs_insn *named = decoder->capstone->insn;
    if (!cs_disasm_iter(decoder->capstone->handle, &bytes, &size, &address, named)) return false;
    char text[sizeof named->mnemonic + sizeof named->op_str];
    stpcpy(stpcpy(stpcpy(text, named->mnemonic), " "), named->op_str);
    return read_text(decoder, text, A64_ABSOLUTE, insn);
}

// The low ten bits of nearly every SVE instruction name two registers, and the top three tell
// loads and stores from the rest.
static void describe_sve(uint32_t word, Insn *insn) {
    enum { FIRST_MEMORY_GROUP = 4, STORE_GROUP = 7, REGISTER_BITS = 0x3ff };
    uint32_t group = a64_field(word, 29, 3);
    const char *kind = group == STORE_GROUP ? "st1" : "ld1";
    snprintf(insn->mnemonic, sizeof insn->mnemonic, "%s.%08x",
             group < FIRST_MEMORY_GROUP ? "sve" : kind, word & ~(uint32_t)REGISTER_BITS);
    for (int i = 0; i < 2; i++) {
        insn->operands[i].reg =
            (Reg){REG_VECTOR, (uint8_t)a64_field(word, 5 * i, 5), A64_SCALABLE, A64_B};
    }
    insn->operands[0].reg.form = (uint8_t)(const int[]){
        A64_B, A64_H, A64_S, A64_D}[a64_field(word, group < FIRST_MEMORY_GROUP ? 22 : 23, 2)];
    if (group >= FIRST_MEMORY_GROUP) {
        insn->operands[1] = (Operand){.kind = OPERAND_MEMORY,
                                      .reg = a64_general_register((int)a64_field(word, 5, 5), 64)};
    }
    insn->operand_count = 2;
}

static void describe_unknown(Insn *insn, Operand content) {
    a64_rename(insn, ".inst");
    insn->operands[0] = content;
    insn->operand_count = 1;
}

static void decode_word(Decoder *decoder, uint32_t word, Insn *insn) {
    char text[A64_TEXT_BYTES];
    if (!is_sve(word) && name_with_capstone(decoder, word, insn)) return;
    if (a64_spell_word(word, text) && read_text(decoder, text, A64_ABSOLUTE, insn)) return;
    insn->unnamed = true;
    if (is_sve(word)) {
        describe_sve(word, insn);
    } else {
        describe_unknown(insn, a64_immediate(word));
    }
}

// What a disassembler does not know, it prints as ".inst 0x04a10000" or as ".byte 0x00, 0x00,...".
static bool word_in_directive(const char *text, uint32_t *word) {
    int parts = starts_with(text, ".byte") ? A64_WORD : 1;
    *word = 0;
    for (int i = 0; i < parts; i++) {
        if (!(text = after_marker(text, "0x"))) return false;
        *word |= (uint32_t)strtoull(text, NULL, 16) << 8 * i;
    }
    return true;
}

static void decode_row(Decoder *decoder, const TextRow *row, Insn *insn) {
    const char *text = skip_blanks(row->text);
    uint32_t word = 0;
    if (*text == '.' && word_in_directive(text, &word)) {
        decode_word(decoder, word, insn);
    } else if (!read_text(decoder, text, A64_EITHER, insn)) {
        insn->unnamed = true;
        describe_unknown(insn, (Operand){.kind = OPERAND_OTHER, .symbol = text});
    }
}

static void decode_each(Decoder *decoder, const Body *body, Insns *insns) {
    int count = body->rows.count ? body->rows.count : (body->code.count + A64_WORD - 1) / A64_WORD;
    insns->items = NEW_ARRAY(decoder->arena, Insn, count);
    insns->count = insns->capacity = count;
    for (int i = 0; i < count; i++) {
        Insn *insn = &insns->items[i];
        if (body->rows.count) {
            insn->address = body->rows.items[i].address;
            insn->length = body->rows.items[i].length;
            decode_row(decoder, &body->rows.items[i], insn);
            continue;
        }
        int at = i * A64_WORD;
        insn->address = body->address + (uint64_t)at;
        insn->length = MIN_OF(A64_WORD, body->code.count - at);
        insn->unnamed = insn->length < A64_WORD;
        if (insn->unnamed) {
            describe_unknown(insn, a64_immediate(body->code.items[at]));
        } else {
            decode_word(decoder, a64_word_at(body->code.items + at), insn);
        }
    }
}

// A slot too far for an offset takes two instructions: add x8, sp, #0x110; str q16, [x8].
static bool reaches_slot_through_scratch(const Insn *before, const Operand *memory) {
    if (memory->reg.number != A64_SCRATCH && memory->reg.number != A64_SCRATCH + 1) return false;
    if (memory->addressing != ADDRESS_PLAIN || !insn_writes(before, memory->reg)) return false;
    return before->computes_address && operand_is_slot(&before->operands[1]);
}

// C2 adds an array's index to its base in an instruction of its own, and reaches a slot that is
// too far for an offset through a scratch register. This tells the accesses that follow.
static void trace_addresses(Insns *insns) {
    uint32_t indexed = 0;
    vec_each (insn, *insns) {
        Operand *memory = (Operand *)insn_operand(insn, OPERAND_MEMORY);
        if (memory && memory->reg.kind == REG_GENERAL) {
            memory->has_indexed_base = indexed >> memory->reg.number & 1;
            if (insn > insns->items && reaches_slot_through_scratch(insn - 1, memory)) {
                const Insn *before = insn - 1;
                memory->reg = before->operands[1].reg;
                memory->value =
                    (int64_t)((uint64_t)memory->value + (uint64_t)before->operands[1].value);
                insn->vector_bits = 0;
            }
        }
        Reg to = insn->operands[0].reg, from = insn->operands[1].reg;
        if (insn->operands[0].kind != OPERAND_REGISTER || !insn->writes_first ||
            to.kind != REG_GENERAL)
            continue;
        bool keeps = (insn->op == OP_MOVE || insn->op == OP_STEP) && !memory &&
                     from.kind == REG_GENERAL && indexed >> from.number & 1;
        bool adds = insn->op == OP_ADD && !memory && from.kind == REG_GENERAL;
        indexed &= ~(UINT32_C(1) << to.number);
        indexed |= (uint32_t)(keeps || adds) << to.number;
    }
}

bool a64_decode(Arena *arena, const Body *body, Insns *insns, Error *error) {
    Decoder decoder = {arena, disassembler_for(ARCH_AARCH64)};
    if (!decoder.capstone)
        return fail(
            error,
            "this Capstone library cannot decode AArch64. Install one that was built with it.");
    decode_each(&decoder, body, insns);
    a64_join_sequences(insns);
    vec_each (insn, *insns) a64_classify(insn);
    trace_addresses(insns);
    insns_mark_heap_base(insns, A64_HEAP_BASE);
    return true;
}
