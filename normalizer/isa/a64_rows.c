// The counterpart of a64_patch.c for a body that came as text.
#include "normalizer/isa/a64.h"

#include <inttypes.h>

static const char *with_last_operand(Arena *arena, const char *text, int64_t value) {
    const char *comma = strrchr(text, ',');
    size_t length = comma ? (size_t)(comma + 1 - text) : strcspn(text, " \t");
    return arena_format(arena, "%.*s #%" PRId64, (int)length, text, value);
}

static void write_constant(Arena *arena, Reg reg, uint64_t value, TextRow *rows, int count) {
    for (int i = 0; i < count; i++) {
        int shift = 16 * i % reg.bits;
        rows[i].text = arena_format(arena, "%s %c%d, #%d, lsl #%d", i ? "movk" : "movz",
                                    reg.bits == 64 ? 'x' : 'w', reg.number,
                                    (int)(value >> shift & 0xffff), shift);
    }
}

// As a distance, the way LLVM prints it, an address in the body stays right when the body moves.
static void write_distance(Arena *arena, const Insn *insn, const Operand *operand, TextRow *rows,
                           int count) {
    int64_t distance = operand->varies ? 0 : (int64_t)((uint64_t)operand->value - insn->address);
    rows[0].text = with_last_operand(arena, count > 1 ? insn->mnemonic : rows[0].text, distance);
    for (int i = 1; i < count; i++) rows[i].text = "nop";
}

static void rewrite(Arena *arena, const Body *body, const Insn *insn, const Operand *operand,
                    uint64_t shift, TextRow *rows, int count) {
    Reg first = insn->operands[0].reg;
    bool is_own = (uint64_t)operand->value - (body->address - (uint64_t)body->pool.count) <
                  (uint64_t)body->pool.count + body_size(body);
    if (operand->kind == OPERAND_TARGET || operand->reg.kind == REG_PC) {
        write_distance(arena, insn, operand, rows, count);
    } else if (operand->kind == OPERAND_IMMEDIATE && a64_is(insn, "mov", 2) &&
               first.kind == REG_GENERAL && (operand->varies || is_own)) {
        uint64_t value = operand->varies ? 0 : (uint64_t)operand->value + shift;
        write_constant(arena, first, value, rows, count);
    } else if (same(operand->symbol, SYMBOL_CLASS_BASE)) {
        rows[0].text = starts_with(rows[0].text, "movk")
                           ? arena_format(arena, "movk x%d, #1, lsl #32", first.number)
                           : with_last_operand(arena, rows[0].text, INT64_C(1) << 32);
    }
}

void a64_store_rows(Arena *arena, const Body *body, const Insn *insn, uint64_t shift, TextRow *rows,
                    int count) {
    if (insn->op == OP_PADDING && insn->operands[0].varies) {
        rows[0].text = "nop";
    } else if (insn->op == OP_STOP && count == 3) {
        rows[1].text = "udf #0";
        rows[2].text = "udf #1";
    } else if (insn->op == OP_ATOMIC && count == 2) {
        rows[1].text = with_last_operand(arena, rows[1].text, -2 * (int64_t)A64_WORD);
    } else if (*rows[0].text != '.') {
        for (int i = 0; i < insn->operand_count; i++)
            rewrite(arena, body, insn, &insn->operands[i], shift, rows, count);
    }
}
