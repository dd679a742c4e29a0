#include "normalizer/canon/print.h"

#include <inttypes.h>

static void print_number(Text *text, int64_t value, const char *plus) {
    enum { LARGEST_DECIMAL = 9999 }; // larger numbers are more often masks than amounts
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    text_add(text, value < 0 ? "-" : plus);
    text_format(text, size > LARGEST_DECIMAL ? "0x%" PRIx64 : "%" PRIu64, size);
}

static void print_register(Printer *printer, Text *text, Reg reg) {
    static const char *const fixed[] = {[REG_NONE] = "",
                                        [REG_STACK] = "sp",
                                        [REG_THREAD] = "thread",
                                        [REG_HEAP_BASE] = "heap_base",
                                        [REG_PC] = "pc"};
    if (!reg_is_allocated(reg)) {
        text_add(text, fixed[reg.kind]);
        return;
    }
    uint8_t *renamed = &printer->registers[reg.kind][reg.number];
    if (!*renamed) *renamed = ++printer->register_counts[reg.kind];
    reg.number = (uint8_t)(*renamed - 1);
    printer->isa->print_register(text, reg);
}

static int number_by_use(Arena *arena, Numbering *seen, int64_t offset) {
    return numbering_add(arena, seen, (uint64_t)offset);
}

// Returns whether the displacement went into the name.
static bool print_base(Printer *printer, Text *text, const Operand *memory) {
    if (memory->symbol) {
        text_add(text, memory->symbol);
    } else if (memory->reg.kind == REG_STACK) {
        text_format(text, "slot%d", number_by_use(printer->arena, &printer->slots, memory->value));
    } else if (memory->reg.kind == REG_THREAD) {
        text_format(text, "thread.f%d",
                    number_by_use(printer->arena, &printer->thread_fields, memory->value));
    } else {
        print_register(printer, text, memory->reg);
        return false;
    }
    return true;
}

static bool size_is_implied(const Insn *insn, const Operand *memory) {
    for (int i = 0; i < insn->operand_count; i++) {
        const Operand *other = &insn->operands[i];
        if (other->kind == OPERAND_REGISTER && reg_is_allocated(other->reg) &&
            other->reg.bits == memory->bits)
            return true;
    }
    return insn->computes_address;
}

static void print_memory(Printer *printer, Text *text, const Insn *insn, const Operand *memory) {
    const char *size = size_is_implied(insn, memory) ? NULL : printer->isa->size_name(memory->bits);
    if (size) text_format(text, "%s ", size);
    text_add_char(text, '[');
    bool named = print_base(printer, text, memory);
    bool steps_after = memory->addressing == ADDRESS_STEPS_AFTER;
    if (steps_after) text_add(text, "], ");
    if (memory->index.kind != REG_NONE) {
        if (memory->reg.kind != REG_NONE && !steps_after) text_add_char(text, '+');
        print_register(printer, text, memory->index);
        if (memory->scale > 1) text_format(text, "*%d", memory->scale);
    }
    if (steps_after) {
        if (memory->index.kind == REG_NONE) print_number(text, memory->value, "");
        return;
    }
    if (memory->value && !named) print_number(text, memory->value, "+");
    if (memory->addressing == ADDRESS_IN_VECTORS) text_add(text, "*vl");
    text_add(text, memory->addressing == ADDRESS_STEPS_BEFORE ? "]!" : "]");
}

static void print_registers(Printer *printer, Text *text, const Operand *operand) {
    Reg reg = operand->reg;
    if (operand->following) text_add_char(text, '{');
    print_register(printer, text, reg);
    for (int i = 0; i < operand->following; i++) {
        reg.number = (uint8_t)((reg.number + 1) % REGS_PER_KIND);
        text_add(text, ", ");
        print_register(printer, text, reg);
    }
    if (operand->following) text_add_char(text, '}');
}

static void print_operand(Printer *printer, Text *text, const Insn *insn, const Operand *operand) {
    if (operand->kind == OPERAND_MEMORY) {
        print_memory(printer, text, insn, operand);
    } else if (operand->symbol) {
        text_add(text, operand->symbol);
        if (operand->kind == OPERAND_OTHER && operand->value)
            print_number(text, operand->value, " ");
    } else if (operand->kind == OPERAND_REGISTER) {
        print_registers(printer, text, operand);
    } else if (operand->kind == OPERAND_TARGET) {
        int block = graph_block_at(printer->graph, operand->value);
        text_add(text, printer->labels && block != NONE ? printer->labels[block] : "L");
    } else {
        print_number(text, operand->value, "");
    }
    if (operand->mask.kind != REG_NONE) {
        text_add_char(text, '{');
        print_register(printer, text, operand->mask);
        text_add(text, operand->zeroing ? "}{z}" : "}");
    }
    if (operand->broadcast) text_format(text, "{1to%d}", operand->broadcast);
}

void print_insn(Printer *printer, Text *text, const Insn *insn) {
    text_add(text, insn->mnemonic);
    for (int i = 0; i < insn->operand_count; i++) {
        text_add(text, i ? ", " : " ");
        int next = i + insn->first_printed_last;
        print_operand(printer, text, insn, &insn->operands[next < insn->operand_count ? next : 0]);
    }
}

const char **print_default_labels(Arena *arena, const Graph *graph) {
    const char **labels = NEW_ARRAY(arena, const char *, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count; block++)
        labels[block] = arena_format(arena, "L%d", block);
    return labels;
}
