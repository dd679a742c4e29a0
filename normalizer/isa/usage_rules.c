#include "normalizer/isa/usage_rules.h"

// Searching the rows costs far more than the rest, so each thread remembers what it found.
UsageRow usage_row_for(const UsageRow *rows, int count, const char *name) {
    enum { REMEMBERED = 509 };
    static _Thread_local struct {
        const UsageRow *rows;
        char name[MNEMONIC_BYTES];
        UsageRow sum;
    } memo[REMEMBERED + 1];
    uint32_t hash = 0;
    for (const char *at = name; *at; at++) hash = 31 * hash + (uint8_t)*at;
    // Two common names may have one place, so the second takes the next.
    __typeof__(*memo) *known = &memo[hash % REMEMBERED];
    if (known->rows && !same(known->name, name)) known++;
    if (known->rows == rows && same(known->name, name)) return known->sum;

    UsageRow sum = {0};
    for (const UsageRow *row = rows; row < rows + count; row++) {
        if (!is_one_of(name, row->mnemonics)) continue;
        sum.traits |= row->traits;
        sum.reads |= row->reads;
        sum.writes |= row->writes;
    }
    known->rows = rows;
    known->sum = sum;
    memcpy(known->name, name, strlen(name) + 1);
    return sum;
}

// Only text that no assembler would take has more accesses than there is room for.
void usage_read(Usage *usage, Location location, int operand, Via via) {
    if (location != NO_LOCATION && usage->read_count < MAX_ACCESSES)
        usage->reads[usage->read_count++] = (Access){location, (int8_t)operand, (uint8_t)via};
}

void usage_write(Usage *usage, Location location, int operand, Via via) {
    if (location != NO_LOCATION && usage->write_count < MAX_ACCESSES)
        usage->writes[usage->write_count++] = (Access){location, (int8_t)operand, (uint8_t)via};
}

Location usage_slot(int stack, int64_t offset) {
    const int reach = FRAME_REACH / 2;
    bool is_near = offset > -reach && offset < reach && stack > -reach && stack < reach;
    return is_near ? LOCATION_ENTRY_SLOT + stack + (int)offset : NO_LOCATION;
}

// The tables of stubs are as constant as the body's own, but a dump may not say which is which.
static bool is_constant(const Operand *memory) {
    return memory->index.kind == REG_NONE &&
           (memory->reg.kind == REG_PC || memory->reg.kind == REG_NONE);
}

static void add_memory(Usage *usage, const Insn *insn, int index, int stack, bool reads,
                       bool writes) {
    const Operand *memory = &insn->operands[index];
    usage_read(usage, location_of_register(memory->reg), index, VIA_BASE);
    usage_read(usage, location_of_register(memory->index), index, VIA_INDEX);
    if (insn->computes_address) return;
    if (operand_is_slot(memory) && memory->index.kind == REG_NONE) {
        Location slot = usage_slot(stack, memory->value);
        if (reads) usage_read(usage, slot, index, VIA_OPERAND);
        if (writes) usage_write(usage, slot, index, VIA_OPERAND);
        return;
    }
    usage->loads |= reads && !is_constant(memory);
    usage->stores |= writes;
}

void usage_add_operand(Usage *usage, const Insn *insn, int index, int stack, bool reads,
                       bool writes) {
    const Operand *operand = &insn->operands[index];
    if (operand->kind == OPERAND_MEMORY) add_memory(usage, insn, index, stack, reads, writes);
    for (int i = 0; operand->kind == OPERAND_REGISTER && i <= operand->following; i++) {
        Reg reg = operand->reg;
        reg.number = (uint8_t)((reg.number + i) % REGS_PER_KIND);
        if (reads) usage_read(usage, location_of_register(reg), index, VIA_OPERAND);
        if (writes) usage_write(usage, location_of_register(reg), index, VIA_OPERAND);
    }
    usage_read(usage, location_of_register(operand->mask), index, VIA_MASK);
}

void usage_add_row(Usage *usage, const UsageRow *row) {
    for (uint32_t left = row->reads; left; left &= left - 1)
        usage_read(usage, __builtin_ctz(left), -1, VIA_IMPLICIT);
    for (uint32_t left = row->writes; left; left &= left - 1)
        usage_write(usage, __builtin_ctz(left), -1, VIA_IMPLICIT);
    if (row->traits & READS_FLAGS) usage_read(usage, LOCATION_FLAGS, -1, VIA_FLAGS);
    if (row->traits & WRITES_FLAGS) usage_write(usage, LOCATION_FLAGS, -1, VIA_FLAGS);
    usage->is_ordered |= (row->traits & IS_ORDERED) != 0;
}
