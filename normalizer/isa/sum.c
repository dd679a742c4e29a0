#include "normalizer/isa/sum.h"

enum { MAX_SHIFT = 31 };

// Adds a multiple of an operand, and returns whether it is one that a sum can hold.
static bool add_operand(Sum *sum, const Insn *insn, int index, int64_t factor) {
    const Operand *operand = &insn->operands[index];
    if (operand->kind == OPERAND_IMMEDIATE) {
        // A 32-bit operation's negative constant may be printed without its sign.
        bool is_narrow = insn->operands[0].reg.bits == 32;
        int64_t value = is_narrow ? (int32_t)operand->value : operand->value;
        sum->constant = (int64_t)((uint64_t)sum->constant + (uint64_t)value * (uint64_t)factor);
        return !operand->symbol;
    }
    bool is_register = operand->kind == OPERAND_REGISTER;
    if (is_register && operand->reg.kind == REG_HEAP_BASE) return true;
    bool is_general = is_register && operand->reg.kind == REG_GENERAL;
    if (!is_general && !operand_is_slot(operand)) return false;
    sum->summands[sum->count++] = (Summand){index, VIA_OPERAND, factor};
    return true;
}

static bool add_shifted(Sum *sum, const Insn *insn, int index, const Operand *amount, int sign) {
    if (amount->kind == OPERAND_REGISTER || (uint64_t)amount->value > MAX_SHIFT) return false;
    return add_operand(sum, insn, index, sign * (INT64_C(1) << amount->value));
}

Sum insn_address_as_sum(const Insn *insn, int operand) {
    const Operand *memory = &insn->operands[operand];
    Sum sum = {0};
    if (memory->reg.kind == REG_GENERAL)
        sum.summands[sum.count++] = (Summand){operand, VIA_BASE, 1};
    if (memory->addressing == ADDRESS_STEPS_AFTER) return sum;
    if (memory->index.kind != REG_NONE)
        sum.summands[sum.count++] = (Summand){operand, VIA_INDEX, MAX_OF(memory->scale, 1)};
    sum.constant = memory->value;
    return sum;
}

static bool x86_as_sum(const Insn *insn, Sum *sum) {
    const char *name = insn->mnemonic;
    const Operand *operands = insn->operands;
    if (insn->op == OP_ZERO) return true;
    if (insn->op == OP_STEP) {
        sum->constant = insn->addend;
        return add_operand(sum, insn, 0, 1);
    }
    if (same(name, "neg")) return add_operand(sum, insn, 0, -1);
    if (insn->operand_count < 2) return false;
    if (same(name, "lea")) {
        *sum = insn_address_as_sum(insn, 1);
        return operand_is_heap(&operands[1]);
    }
    if (is_one_of(name, "mov movsxd")) return add_operand(sum, insn, 1, 1);
    if (is_one_of(name, "add sub"))
        return add_operand(sum, insn, 0, 1) && add_operand(sum, insn, 1, *name == 'a' ? 1 : -1);
    if (same(name, "shl")) return add_shifted(sum, insn, 0, &operands[1], 1);
    bool has_factor = insn->operand_count == 3 && operands[2].kind == OPERAND_IMMEDIATE;
    return same(name, "imul") && has_factor &&
           add_operand(sum, insn, 1, (int32_t)operands[2].value);
}

static bool a64_as_sum(const Insn *insn, Sum *sum) {
    const char *name = insn->mnemonic;
    const Operand *operands = insn->operands;
    if (insn->operand_count == 2 && is_one_of(name, "mov sxtw neg"))
        return same(operands[1].symbol, "wzr") || same(operands[1].symbol, "xzr") ||
               add_operand(sum, insn, 1, *name == 'n' ? -1 : 1);
    if (insn->operand_count < 3) return false;
    if (same(name, "lsl")) return add_shifted(sum, insn, 1, &operands[2], 1);
    // With a narrower field, these also mask.
    if (is_one_of(name, "sbfiz ubfiz"))
        return operands[3].value >= 31 && add_shifted(sum, insn, 1, &operands[2], 1);
    if (!is_one_of(name, "add sub") || !add_operand(sum, insn, 1, 1)) return false;
    int sign = *name == 'a' ? 1 : -1;
    if (insn->operand_count == 3) return add_operand(sum, insn, 2, sign);
    return is_one_of(operands[3].symbol, "lsl sxtw uxtw sxtx uxtx") &&
           add_shifted(sum, insn, 2, &operands[3], sign);
}

bool insn_as_sum(Arch arch, const Insn *insn, Sum *sum) {
    *sum = (Sum){0};
    const Operand *result = &insn->operands[0];
    if (!insn->writes_first) return false;
    bool is_general = result->kind == OPERAND_REGISTER && result->reg.kind == REG_GENERAL;
    if (!is_general && !operand_is_slot(result)) return false;
    return arch == ARCH_X86_64 ? x86_as_sum(insn, sum) : a64_as_sum(insn, sum);
}
