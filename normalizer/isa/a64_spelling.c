// Most AArch64 instructions have aliases, and each disassembler prefers others. This chooses one
// spelling, so that the same word has the same canonical text whoever printed it.
#include "normalizer/isa/a64.h"

static void remove_operand(Insn *insn, int index) {
    insn->operand_count--;
    for (int i = index; i < insn->operand_count; i++) insn->operands[i] = insn->operands[i + 1];
    insn->operands[insn->operand_count] = (Operand){0};
}

static Operand *last_operand(Insn *insn) { return &insn->operands[insn->operand_count - 1]; }

static bool same_register(const Insn *insn, int a, int b) {
    return MAX_OF(a, b) < insn->operand_count &&
           reg_same(insn->operands[a].reg, insn->operands[b].reg);
}

static const char *unsigned_condition(const char *name) {
    if (same(name, "cs")) return "hs";
    return same(name, "cc") ? "lo" : name;
}

// A shifted immediate is one number. Only movk needs to know which part of the register is meant.
static void fold_modifier(Insn *insn) {
    if (insn->operand_count < 2 || last_operand(insn)->kind != OPERAND_OTHER) return;
    Operand *last = last_operand(insn), *before = last - 1;
    last->symbol = unsigned_condition(last->symbol);
    if (same(last->symbol, "lsl") && before->kind == OPERAND_IMMEDIATE &&
        !same(insn->mnemonic, "movk")) {
        before->value = (int64_t)((uint64_t)before->value << (last->value & 63));
        last->value = 0;
    }
    bool is_default = same(last->symbol, "mul")
                          ? last->value == 1
                          : !last->value && is_one_of(last->symbol, "lsl all");
    if (!is_default) return;
    remove_operand(insn, insn->operand_count - 1);
    fold_modifier(insn);
}

static void respell_constant(Insn *insn) {
    Operand *source = &insn->operands[1];
    if (a64_is(insn, "orr", 3) && a64_is_zero_register(source)) {
        remove_operand(insn, 1);
    } else if (a64_is(insn, "movn", 2)) {
        source->value = ~source->value;
    } else if (!a64_is(insn, "movz", 2) && !a64_is(insn, "mov", 2)) {
        return;
    }
    a64_rename(insn, "mov");
    if (a64_is_zero_register(source)) *source = a64_immediate(0);
}

// The same 32 bits are written as 0xffffffe4 or as -28, and so are those of an SVE lane.
static void sign_extend_immediate(Insn *insn) {
    if (!insn->operand_count) return;
    Reg first = insn->operands[0].reg;
    Operand *last = last_operand(insn);
    int bits = first.kind == REG_VECTOR ? a64_lane_bits(first) : first.bits;
    bool is_neon = first.kind == REG_VECTOR && first.bits != A64_SCALABLE;
    if (last->kind != OPERAND_IMMEDIATE || is_neon || !bits || bits > 32) return;
    last->value = a64_signed_field((uint32_t)last->value, 0, bits);
}

// Aliases that leave out an operand which repeats another: "orr v0, v1, v1" is "mov v0, v1".
static void respell_copy(Insn *insn) {
    if (a64_is(insn, "sel", 4) && same_register(insn, 0, 3)) {
        insn->operands[1].reg.form = A64_MERGING;
    } else if (!a64_is(insn, "orr", 3) || !same_register(insn, 1, 2)) {
        return;
    }
    remove_operand(insn, insn->operand_count - 1);
    a64_rename(insn, "mov");
}

// The same for predicates. An "s" at the end of the name, for setting flags, stays.
static void respell_predicate_logic(Insn *insn) {
    const char *name = insn->mnemonic;
    bool repeats_source = same_register(insn, 2, 3), repeats_governor = same_register(insn, 1, 3);
    bool inverts = is_one_of(name, "eor eors") && repeats_governor;
    if (is_one_of(name, "orr orrs") && repeats_source && repeats_governor) {
        remove_operand(insn, 1);
    } else if (!inverts && !(is_one_of(name, "and ands") && repeats_source)) {
        return;
    }
    remove_operand(insn, insn->operand_count - 1);
    const char *plain = inverts ? "not" : "mov", *with_flags = inverts ? "nots" : "movs";
    a64_rename(insn, ends_with(name, "s") ? with_flags : plain);
}

static void respell_vector(Insn *insn) {
    Reg first = insn->operands[0].reg;
    const char *name = insn->mnemonic;
    if (same(name, "dup") ? first.bits == A64_SCALABLE || !first.form
                          : is_one_of(name, "ins cpy dupm")) {
        a64_rename(insn, "mov");
    } else if (is_one_of(name, "fdup fcpy")) {
        a64_rename(insn, "fmov");
    } else if (same(name, "not") && first.bits != A64_SCALABLE) {
        a64_rename(insn, "mvn");
    } else if (insn->operand_count == 3 && starts_with(name + 1, "shll") && strchr("su", *name) &&
               !last_operand(insn)->value) {
        a64_rename(insn, (const char[]){name[0], 'x', 't', 'l', name[5], '\0'});
        remove_operand(insn, 2);
    } else {
        respell_copy(insn);
        if (first.kind == REG_MASK) respell_predicate_logic(insn);
    }
}

// Pointer authentication hides among the hints, which older disassemblers only number.
static void respell_hint(Insn *insn) {
    static const char *const names[] = {
        [7] = "xpaclri", [24] = "paciaz", [25] = "paciasp", [28] = "autiaz", [29] = "autiasp"};
    uint64_t number = (uint64_t)insn->operands[0].value;
    if (number >= COUNT_OF(names) || !names[number]) return;
    a64_rename(insn, names[number]);
    remove_operand(insn, 0);
}

// "stadd w1, [x2]" is an ldadd whose result goes to the zero register.
static void respell_atomic_store(Insn *insn) {
    uint16_t bits = insn->operands[0].reg.bits;
    memmove(insn->mnemonic, "ld", 2);
    insn->operands[insn->operand_count++] = insn->operands[1];
    insn->operands[1] =
        (Operand){.kind = OPERAND_OTHER, .reg.bits = bits, .symbol = bits == 64 ? "xzr" : "wzr"};
}

static void respell_mnemonic(Insn *insn) {
    char *name = insn->mnemonic;
    if (name[0] == 'b' && name[1] == '.' && strlen(name) == 4) {
        memmove(name + 2, unsigned_condition(name + 2), 2);
    } else if (starts_with(name, "ldur") || starts_with(name, "stur")) {
        // These differ from ldr and str only in which offsets they can encode.
        memmove(name + 2, name + 3, strlen(name + 2));
    } else if (starts_with(name, "st") && name[2] != 'r' && insn->operand_count == 2 &&
               is_one_of(name, "stadd* stclr* steor* stset*")) {
        respell_atomic_store(insn);
    } else if (a64_is(insn, "umov", 2)) {
        a64_rename(insn, "mov");
    } else if (a64_is(insn, "hint", 1)) {
        respell_hint(insn);
    }
}

void a64_respell(Insn *insn) {
    respell_mnemonic(insn);
    fold_modifier(insn);
    RegKind kind = insn->operands[0].reg.kind;
    if (kind == REG_VECTOR || kind == REG_MASK) {
        respell_vector(insn);
    } else {
        respell_constant(insn);
    }
    sign_extend_immediate(insn);
}
