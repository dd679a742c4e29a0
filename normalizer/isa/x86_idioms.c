// Values of the VM's that carry no relocation, recognised by how HotSpot uses them on x86-64.
#include "normalizer/isa/x86.h"

#include "normalizer/isa/conventions.h"
#include "normalizer/plugin_protocol.h"

enum { CLASS_SPACE_ALIGNMENT = 1 << 24 };

static bool loads_class_field(const Insn *insn) {
    const Operand *source = &insn->operands[1];
    if (same(insn->mnemonic, "shr")) return source->value == COMPACT_CLASS_SHIFT;
    return insn->op == OP_MOVE && operand_is_heap(source) && source->bits == 32 &&
           source->value == CLASS_FIELD_OFFSET && source->index.kind == REG_NONE;
}

// Follows a register back through copies and shifts to see whether it holds a compressed class.
static bool holds_compressed_class(const Insns *insns, int before, Reg reg) {
    enum { LOOK_BACK = 64 };
    for (int i = before - 1; i >= MAX_OF(before - LOOK_BACK, 0); i--) {
        const Insn *insn = &insns->items[i];
        if (!insn_writes(insn, reg) || same(insn->mnemonic, "shl")) continue;
        if (insn->op != OP_MOVE || insn->operands[1].kind != OPERAND_REGISTER)
            return loads_class_field(insn);
        reg = insn->operands[1].reg;
    }
    return false;
}

// A compressed class is decoded by adding the base of the class space, whose place is random.
// Without an archive of classes it may lie low enough for a move of 32 bits.
static bool is_class_base(const Insns *insns, int index) {
    const Insn *load = &insns->items[index], *use = load + 1;
    int64_t value = load->operands[1].value;
    if (load->op != OP_MOVE || load->operands[0].reg.kind != REG_GENERAL) return false;
    // A baseline has cleared the value, and kept the plugin's word that it was an address.
    if (!value && !same(load->operands[1].symbol, PLUGIN_MAPPED)) return false;
    if (value % CLASS_SPACE_ALIGNMENT) return false;
    if (index + 1 == insns->count || use->op != OP_ADD || use->operands[0].reg.bits != 64)
        return false;
    const Operand *source = &use->operands[1];
    Reg other = source->kind == OPERAND_MEMORY ? source->index : source->reg;
    if (reg_same(other, load->operands[0].reg)) other = use->operands[0].reg;
    return holds_compressed_class(insns, index, other);
}

// The entry barrier compares a word of the thread's with one that the collector patches.
static bool is_entry_guard(const Insn *insn) {
    const Operand *field = &insn->operands[0];
    return insn->op == OP_COMPARE && field->kind == OPERAND_MEMORY &&
           field->reg.kind == REG_THREAD && field->bits == 32;
}

// Only a plugin is told the card table's name. In hex it is the address that is loaded just after
// a pointer was shifted down to the number of its card.
static bool is_card_table(const Insns *insns, int index) {
    enum { LOOK_BACK = 3 };
    if (!same(insns->items[index].operands[1].symbol, PLUGIN_MAPPED)) return false;
    for (int i = index - 1, left = LOOK_BACK; i >= 0 && left > 0; i--) {
        const Insn *insn = &insns->items[i];
        if (insn_transfers_control(insn)) break;
        if (same(insn->mnemonic, "shr") && insn->operands[1].value == CARD_SHIFT) return true;
        left -= insn->op != OP_PADDING;
    }
    return false;
}

void x86_name_idioms(const Body *body, Insns *insns) {
    for (int i = 0; i < insns->count; i++) {
        Operand *constant = &insns->items[i].operands[1];
        if (insns->items[i].operand_count != 2 || constant->kind != OPERAND_IMMEDIATE) continue;
        if (is_card_table(insns, i)) name_vm_value(constant, SYMBOL_CARD_TABLE);
        bool is_unnamed = !constant->symbol || same(constant->symbol, PLUGIN_MAPPED);
        if (is_unnamed && is_class_base(insns, i)) name_vm_value(constant, SYMBOL_CLASS_BASE);
        if (constant->symbol) continue;
        if (is_entry_guard(&insns->items[i])) name_vm_value(constant, SYMBOL_ENTRY_GUARD);
        if (is_compact_header(body, constant->value)) name_vm_value(constant, SYMBOL_OBJECT_HEADER);
    }
}
