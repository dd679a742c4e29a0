// The canonical text of instructions.
#pragma once

#include "normalizer/flow/graph.h"
#include "normalizer/isa/isa.h"

// Renames registers, stack slots and thread fields in the order in which it meets them. Two pieces
// of code that differ only in those choices print alike, each through a printer of its own.
typedef struct {
    Arena *arena;
    const Isa *isa;
    const Graph *graph;
    const char *const *labels;                      // by block; NULL prints every label as "L"
    uint8_t registers[REG_MASK + 1][REGS_PER_KIND]; // the new number plus one
    uint8_t register_counts[REG_MASK + 1];
    Numbering slots, thread_fields;
} Printer;

void print_insn(Printer *printer, Text *text, const Insn *insn);
// "L0", "L1"... for each block of the graph.
const char **print_default_labels(Arena *arena, const Graph *graph);
