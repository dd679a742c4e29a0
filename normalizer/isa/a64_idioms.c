// Values of the VM's that carry no relocation, recognised by how HotSpot uses them on AArch64.
#include "normalizer/isa/a64.h"

#include "normalizer/plugin_protocol.h"

enum { LOOK_AROUND = 64 };

// Linux maps the JVM just below 2^48, where masks such as 0xffff00000000 lie too. On macOS, under
// qemu and with 39-bit address spaces it lies far lower.
bool a64_could_be_address(const Body *body, int64_t value) {
    uint64_t address = (uint64_t)value, near = MIN_OF(UINT64_C(1) << 41, body->address / 4);
    bool is_mask = !(((address | (address - 1)) + 1) & address);
    return address >> 32 && !is_mask && address - (body->address - near) <= 2 * near;
}

// The nearest instruction before `user` that writes `reg`, or NULL.
static const Insn *writer_of(const Insns *insns, const Insn *user, Reg reg) {
    for (const Insn *insn = user; insn > insns->items && user - insn < LOOK_AROUND;) {
        if (insn_writes(--insn, reg)) return insn;
    }
    return NULL;
}

static bool is_shift(const Insn *insn, const char *mnemonic, int amount) {
    return insn && a64_is(insn, mnemonic, 3) && insn->operands[2].value == amount;
}

static bool is_constant(const Insn *insn) {
    return insn && a64_is(insn, "mov", 2) && insn->operands[1].kind == OPERAND_IMMEDIATE;
}

// If the instruction adds the number of a card to a constant, that constant. Otherwise 0.
static int64_t card_table_in(const Insns *insns, const Insn *insn) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    bool is_sum = insn->op == OP_ADD && !memory && insn->operands[0].reg.bits == 64;
    if (memory ? memory->index.kind != REG_GENERAL || memory->bits != 8 : !is_sum) return 0;
    const Insn *a = writer_of(insns, insn, memory ? memory->reg : insn->operands[1].reg),
               *b = writer_of(insns, insn, memory ? memory->index : insn->operands[2].reg);
    const Insn *constant = is_constant(a) ? a : b;
    bool shifts_itself =
        same(insn->operands[3].symbol, "lsr") && insn->operands[3].value == CARD_SHIFT;
    if (!is_constant(constant) ||
        !(shifts_itself || is_shift(constant == a ? b : a, "lsr", CARD_SHIFT)))
        return 0;
    // The program's own (x >>> 9) + c is not followed by an access to a single byte there.
    for (const Insn *use = insn; use < insns->items + insns->count && use - insn < LOOK_AROUND;
         use++) {
        const Operand *card = insn_operand(use, OPERAND_MEMORY);
        if (card && (use == insn || reg_same(card->reg, insn->operands[0].reg)))
            return card->bits <= 32 && !card->value ? constant->operands[1].value : 0;
    }
    return 0;
}

static bool holds_compressed_class(const Insns *insns, const Insn *user, Reg reg) {
    const Insn *writer = writer_of(insns, user, reg);
    for (int copies = 0; writer && copies < 4; copies++) {
        const Operand *source = &writer->operands[1];
        if (source->kind == OPERAND_MEMORY)
            return source->bits == 32 &&
                   (operand_is_slot(source) || source->value == CLASS_FIELD_OFFSET);
        if (is_shift(writer, "lsr", COMPACT_CLASS_SHIFT)) return true;
        if (!a64_is(writer, "mov", 2) && !a64_is(writer, "lsl", 3)) break;
        writer = writer_of(insns, writer, source->reg);
    }
    return false;
}

static bool sets_high_bits(const Insn *insn) {
    const Operand *bits = &insn->operands[2];
    return a64_is(insn, "eor", 3) && bits->kind == OPERAND_IMMEDIATE && bits->value > 0 &&
           !(uint32_t)bits->value && bits->value >> 48 == 0;
}

static bool is_read_through(const Insns *insns, const Insn *writer) {
    Reg reg = writer->operands[0].reg;
    for (const Insn *insn = writer + 1;
         insn < insns->items + insns->count && insn - writer < LOOK_AROUND; insn++) {
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        if (memory && reg_same(memory->reg, reg)) return true;
        if (insn_writes(insn, reg) || insn->op > OP_BRANCH) break;
    }
    return false;
}

static bool prepares(const Insn *insn, Reg reg) {
    bool is_copy = a64_is(insn, "mov", 2) && insn->operands[0].reg.bits == 32;
    return (is_copy || a64_is(insn, "lsl", 3)) && reg_same(insn->operands[0].reg, reg) &&
           insn->operands[1].reg.kind == REG_GENERAL && insn->operands[2].reg.kind == REG_NONE;
}

// The random base also decides whether the class is copied first, and whether it is shifted before
// or after. Those steps count as part of the decoding.
static void fold_class_decoding(Insns *insns, Insn *decoding) {
    Reg result = decoding->operands[0].reg, *source = &decoding->operands[1].reg;
    Insn *next = decoding + 1;
    if (next < insns->items + insns->count && a64_is(next, "lsl", 3) && prepares(next, result) &&
        reg_same(next->operands[1].reg, result)) {
        next->op = OP_PADDING;
        if (!decoding->note.site) {
            decoding->note.site = next->note.site;
            decoding->note.bytecode = next->note.bytecode;
        }
    }
    for (Insn *step = decoding;
         step > insns->items && reg_same(*source, result) && prepares(--step, result);) {
        *source = step->operands[1].reg;
        step->op = OP_PADDING;
    }
    source->bits = 64;
}

// The barrier compares a word in the code, which the collector patches, with one of the thread's.
static bool is_entry_guard(const Insns *insns, const Insn *insn) {
    return insn - insns->items >= 2 && a64_is(insn, "cmp", 2) &&
           insn[-1].operands[1].reg.kind == REG_THREAD && insn[-2].operands[1].reg.kind == REG_PC;
}

// adrp gives only the page. The rest of the address may be the offset of the access after it.
static void name_offset_in_page(const Insn *page, Insn *access) {
    Operand *memory = (Operand *)insn_operand(access, OPERAND_MEMORY);
    if (!memory || memory->index.kind != REG_NONE) return;
    if (!reg_same(memory->reg, page->operands[0].reg)) return;
    bool is_page = page->length <= 2 * A64_WORD && page->operands[1].value % 4096 == 0;
    if (is_page && same(page->note.reloc, "external_word")) name_vm_value(memory, PLUGIN_MAPPED);
}

static bool has_smaller_elements(const char *bytecode, int bits) {
    return bytecode && *bytecode && is_one_of(bytecode + 1, "aload astore") &&
           strchr(bits == 64 ? "bcsif" : "bcs", *bytecode);
}

// The next instruction that names the register, in the direction of `step`, works on its lanes.
static bool meets_lane_work(const Insns *insns, const Insn *access, Reg reg, int step) {
    for (int distance = 1; distance < LOOK_AROUND; distance++) {
        ptrdiff_t index = access - insns->items + (ptrdiff_t)step * distance;
        if (index < 0 || index >= insns->count || insn_transfers_control(&insns->items[index]))
            break;
        const Insn *insn = &insns->items[index];
        for (int i = 0; i < insn->operand_count; i++) {
            if (reg_same(insn->operands[i].reg, reg))
                return insn->vector_bits && !insn_operand(insn, OPERAND_MEMORY);
        }
    }
    return false;
}

// A vector of 4 or 8 bytes is moved as a float or a double is. The bytecode tells them apart, or
// else what is done with the value.
static void find_short_vector(const Insns *insns, Insn *insn) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    bool stores = insn->first_printed_last;
    Reg reg = insn->operands[stores].reg;
    if (insn->op != OP_MOVE || !memory || !operand_is_heap(memory) || reg.kind != REG_VECTOR ||
        reg.bits > 64)
        return;
    if (has_smaller_elements(insn->note.bytecode, reg.bits) ||
        meets_lane_work(insns, insn, reg, stores ? -1 : 1))
        insn->vector_bits = reg.bits;
}

static void name_constant(const Body *body, Operand *constant, int64_t card_table) {
    if (card_table && constant->value == card_table &&
        (!constant->symbol || same(constant->symbol, PLUGIN_MAPPED)))
        name_vm_value(constant, SYMBOL_CARD_TABLE);
    if (constant->symbol) return;
    if (constant->varies) name_vm_value(constant, PLUGIN_MAPPED);
    if (is_compact_header(body, constant->value)) name_vm_value(constant, SYMBOL_OBJECT_HEADER);
}

void a64_name_idioms(const Body *body, Insns *insns) {
    // Either may be loaded far from any use that shows what it is, but it has one value throughout.
    int64_t card_table = 0, class_base = 0;
    vec_each (insn, *insns) {
        if (!card_table) card_table = card_table_in(insns, insn);
        if (!class_base && sets_high_bits(insn) &&
            (holds_compressed_class(insns, insn, insn->operands[1].reg) ||
             is_read_through(insns, insn)))
            class_base = insn->operands[2].value;
    }
    vec_each (insn, *insns) {
        if (is_constant(insn)) name_constant(body, &insn->operands[1], card_table);
        if (insn > insns->items && is_constant(insn - 1)) name_offset_in_page(insn - 1, insn);
        if (sets_high_bits(insn) && insn->operands[2].value == class_base)
            name_vm_value(&insn->operands[2], SYMBOL_CLASS_BASE);
        if (same(insn->operands[2].symbol, SYMBOL_CLASS_BASE)) fold_class_decoding(insns, insn);
        if (is_entry_guard(insns, insn)) insn->operands[1].symbol = SYMBOL_ENTRY_GUARD;
        find_short_vector(insns, insn);
    }
}
