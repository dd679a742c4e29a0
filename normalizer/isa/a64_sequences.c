// An AArch64 instruction has no room for an address, so HotSpot spreads one over several, and how
// many depends on the value. Each such sequence becomes one instruction, which holds the whole.
#include "normalizer/isa/a64.h"

static bool follows(const Insn *first, const Insn *second) {
    return first->address + (uint64_t)first->length == second->address;
}

static bool is_constant_load(const Insn *insn) {
    return a64_is(insn, "mov", 2) && insn->operands[0].reg.kind == REG_GENERAL &&
           insn->operands[1].kind == OPERAND_IMMEDIATE;
}

static bool is_movk(const Insn *insn) {
    return (a64_is(insn, "movk", 2) || a64_is(insn, "movk", 3)) &&
           insn->operands[1].kind == OPERAND_IMMEDIATE;
}

// Its value differs from run to run, and is cleared in a stored body.
static void make_filler(Insn *insn) {
    *insn = (Insn){.address = insn->address,
                   .length = insn->length,
                   .mnemonic = "nop",
                   .operand_count = 1,
                   .operands = {{.kind = OPERAND_IMMEDIATE, .varies = true}}};
}

// The entry barrier's guard and a trampoline's target lie among the instructions that load them.
static void blank_data(Insns *insns, const Insn *load) {
    const Operand *literal = &load->operands[1];
    if (!a64_is(load, "ldr", 2) || literal->kind != OPERAND_TARGET) return;
    for (int offset = 0; offset < MIN_OF(load->operands[0].reg.bits / 8, 8); offset += A64_WORD) {
        uint64_t address = (uint64_t)literal->value + (uint64_t)offset;
        int64_t index = load - insns->items + (int64_t)(address - load->address) / A64_WORD;
        if (index > load - insns->items && index < insns->count &&
            insns->items[index].address == address)
            make_filler(&insns->items[index]);
    }
}

static void respell_address(Insn *insn) {
    if (a64_is(insn, "adrp", 2) && insn->operands[1].kind == OPERAND_TARGET) {
        a64_rename(insn, "mov");
        insn->operands[1].kind = OPERAND_IMMEDIATE;
        insn->operands[1].varies = true;
    }
    // After a call, these carry data for the stack walker.
    if (is_movk(insn) && a64_is_zero_register(&insn->operands[0])) make_filler(insn);
}

static bool extend_constant(Insn *load, const Insn *next) {
    Operand *constant = &load->operands[1];
    if (!reg_same(load->operands[0].reg, next->operands[0].reg)) return false;
    uint64_t value = (uint64_t)constant->value;
    if (is_movk(next)) {
        int shift = (int)(next->operands[2].value & 48);
        value &= ~(UINT64_C(0xffff) << shift);
        value |= ((uint64_t)next->operands[1].value & 0xffff) << shift;
    } else if (constant->varies && a64_is(next, "add", 3) &&
               reg_same(next->operands[0].reg, next->operands[1].reg) &&
               next->operands[2].kind == OPERAND_IMMEDIATE) {
        value += (uint64_t)next->operands[2].value;
    } else {
        return false;
    }
    constant->value = load->operands[0].reg.bits == 32 ? (int32_t)value : (int64_t)value;
    return true;
}

// Whether a call is near or far depends on where the code cache put the two ends.
static bool make_far_branch(Insn *load, const Insn *next) {
    bool is_call = a64_is(next, "blr", 1);
    if ((!is_call && !a64_is(next, "br", 1)) || load->operands[0].reg.number != A64_SCRATCH ||
        !reg_same(load->operands[0].reg, next->operands[0].reg))
        return false;
    a64_rename(load, is_call ? "bl" : "b");
    load->operands[0] = (Operand){.kind = OPERAND_TARGET, .value = load->operands[1].value};
    load->operands[1] = (Operand){0};
    load->operand_count = 1;
    return true;
}

// A compressed class gets the random base of the class space from an eor where that can encode it,
// and otherwise from a movk.
static void respell_class_decoding(Insn *insn) {
    if (!is_movk(insn) || insn->operands[2].value != 32) return;
    a64_rename(insn, "eor");
    insn->operands[2] = a64_immediate((insn->operands[1].value & 0xffff) << 32);
    insn->operands[2].symbol = SYMBOL_CLASS_BASE;
    insn->operands[2].varies = true;
    insn->operands[1] = insn->operands[0];
}

// An exclusive store can fail, and is then tried again. That is no loop of the program's.
static bool is_retry(const Insn *store, const Insn *next) {
    return a64_is(next, "cbnz", 2) && is_one_of(store->mnemonic, "stx* stlx*") &&
           reg_same(store->operands[0].reg, next->operands[0].reg) &&
           (uint64_t)next->operands[1].value < store->address;
}

// A halt is followed by the address of its message, whose upper word reads as a udf.
static bool has_message(const Insn *halt, const Insn *end) {
    return a64_is(halt, "dcps1", 1) && halt + 2 < end && follows(halt, halt + 1) &&
           follows(halt + 1, halt + 2) && a64_is(halt + 2, "udf", 1) && halt[2].operands[0].value;
}

static bool absorb(Insn *last, Insn *next) {
    bool adjoins = last && follows(last, next);
    if (adjoins && is_constant_load(last) &&
        (extend_constant(last, next) || make_far_branch(last, next)))
        return true;
    respell_class_decoding(next);
    return adjoins && is_retry(last, next);
}

void a64_join_sequences(Insns *insns) {
    Insn *last = NULL, *end = insns->items + insns->count;
    for (Insn *insn = insns->items; insn < end; insn++) {
        blank_data(insns, insn);
        respell_address(insn);
        if (absorb(last, insn)) {
            last->length += insn->length;
            continue;
        }
        bool is_halt = has_message(insn, end);
        last = last ? last + 1 : insns->items;
        if (last != insn) *last = *insn;
        if (!is_halt) continue;
        last->length = 3 * A64_WORD;
        last->operands[0].symbol = "message";
        last->operands[0].varies = true;
        insn += 2;
    }
    insns->count = last ? (int)(last - insns->items) + 1 : 0;
}
