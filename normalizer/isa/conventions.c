#include "normalizer/isa/conventions.h"

void insns_mark_heap_base(Insns *insns, int number) {
    const Reg base = {REG_GENERAL, (uint8_t)number, 64};
    vec_each (insn, *insns) {
        if (insn_writes(insn, base)) return;
    }
    vec_each (insn, *insns) {
        for (Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
             operand++) {
            if (reg_same(operand->reg, base)) operand->reg.kind = REG_HEAP_BASE;
        }
    }
}

bool is_compact_header(const Body *body, int64_t value) {
    int64_t low_bits = value & ((INT64_C(1) << COMPACT_CLASS_SHIFT) - 1);
    if (value <= 1 || low_bits != 1) return false;
    // A bare dump does not give the flags.
    return !body->vm->flags.count || same(vm_flag(body->vm, "UseCompactObjectHeaders"), "true");
}
