// What HotSpot does alike on every architecture, for isa/ alone.
#pragma once

#include "normalizer/isa/insn.h"

enum {
    CLASS_FIELD_OFFSET = 8,
    COMPACT_CLASS_SHIFT = 42, // a compact header keeps the class in its top 22 bits
    CARD_SHIFT = 9,
};

// A general register holds the base of compressed pointers, or zero, unless the body uses it as it
// likes.
void insns_mark_heap_base(Insns *insns, int number);
// Whether a constant is the header of a new object, with its class inside.
bool is_compact_header(const Body *body, int64_t value);

static inline void name_vm_value(Operand *operand, const char *symbol) {
    operand->symbol = symbol;
    operand->varies = true;
}
