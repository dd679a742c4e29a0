#include "normalizer/canon/shape.h"

#include "normalizer/canon/traps.h"
#include "normalizer/isa/forms.h"
#include "normalizer/isa/isa.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_string(const char *string) { return XXH3_64bits(string, strlen(string)); }

// Only a plugin learns the names of tables, and only the JDK's version those of the later traps.
static const char *shared_name(const Insn *insn, const Operand *operand) {
    const char *name = operand->symbol, *reason = after_prefix(name, "trap(");
    if (reason) return trap_reason_is_stable(reason) ? name : "trap";
    bool is_plain = operand->kind == OPERAND_TARGET ? insn->role == ROLE_RUNTIME
                                                    : operand->varies && !strchr(name, '(');
    return is_plain ? "address" : name;
}

static uint64_t view_of(Reg reg) {
    return (uint64_t)reg.form | (uint64_t)reg.lane << 8 | (uint64_t)reg.bits << 16;
}

// The allocator may put a slot in place of a register that is read. The slot is as wide as a
// general register, but holds only that part of a vector register which is used.
static uint64_t shape_of_value(Arch arch, const Insn *insn, const Operand *operand) {
    bool is_slot = operand->kind == OPERAND_MEMORY;
    bool is_vector =
        is_slot ? insn->operands[0].reg.kind == REG_VECTOR : operand->reg.kind == REG_VECTOR;
    if (arch == ARCH_X86_64 && is_vector && operand > insn->operands) return 0;
    if (is_slot) return view_of((Reg){.bits = operand->bits});
    uint64_t role = reg_is_allocated(operand->reg) ? 0 : operand->reg.kind;
    return view_of(operand->reg) | role << 32 | (uint64_t)operand->following << 40;
}

// Where the frame's slots and the thread's fields lie is the VM's choice.
static uint64_t shape_of_address(const Insn *insn, const Operand *memory) {
    uint64_t bits = insn->computes_address ? 0 : memory->bits;
    uint64_t base = memory->symbol ? REG_NONE : memory->reg.kind;
    uint64_t scale = memory->index.kind == REG_NONE ? 0 : MAX_OF(memory->scale, 1);
    uint64_t index = scale ? view_of(memory->index) : 0;
    uint64_t hash =
        index | base << 32 | scale << 36 | (uint64_t)memory->addressing << 44 | bits << 48;
    bool has_offset = !memory->symbol && base != REG_STACK && base != REG_THREAD;
    return hash_then(hash, has_offset ? (uint64_t)memory->value : 0);
}

static uint64_t shape_of_operand(Arch arch, const Insn *insn, const Operand *operand) {
    uint64_t hash = (uint64_t)operand->zeroing << 56 | (uint64_t)operand->broadcast << 57;
    if (operand->symbol) hash += hash_string(shared_name(insn, operand));
    switch (operand->kind) {
    case OPERAND_REGISTER:
        return operand->symbol ? hash : hash + shape_of_value(arch, insn, operand);
    case OPERAND_MEMORY:
        if (operand_is_slot(operand) && !insn->computes_address && !operand_is_indexed(operand))
            return hash + shape_of_value(arch, insn, operand);
        return hash + shape_of_address(insn, operand);
    case OPERAND_IMMEDIATE:
        return hash_then(hash + OPERAND_IMMEDIATE, operand->symbol ? 0 : (uint64_t)operand->value);
    case OPERAND_OTHER: return hash_then(hash + OPERAND_OTHER, (uint64_t)operand->value);
    default: return hash + OPERAND_TARGET;
    }
}

uint64_t insn_shape(Arch arch, const Insn *insn) {
    // Whether a stub is called directly or through a register depends on how far away it lies.
    if (insn->op == OP_CALL && insn->role == ROLE_RUNTIME) return hash_string("runtime");
    // And how wide a move loads the base of the class space depends on how high that lies.
    if (insn->op == OP_MOVE && same(insn->operands[1].symbol, SYMBOL_CLASS_BASE))
        return hash_string(SYMBOL_CLASS_BASE);
    Sum sum;
    if (insn_is_sum(arch, insn, &sum))
        return hash_then(insn->operands[0].reg.bits, (uint64_t)sum.addend);
    const char *opposite = insn_opposite_branch(insn);
    uint64_t hash = hash_string(opposite ? opposite : insn->mnemonic);
    for (int i = 0; i < insn->operand_count; i++)
        hash = hash_then(hash, shape_of_operand(arch, insn, &insn->operands[i]));
    return hash;
}
