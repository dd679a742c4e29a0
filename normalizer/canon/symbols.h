// Gives the VM's values their names, and each call its role.
#pragma once

#include "normalizer/isa/isa.h"

#define SYMBOL_JUMP_TABLE "jump_table"
#define UNNAMED_RUNTIME "runtime" // the callee of a call to a stub that the dump does not name

// Names operands that hold objects, classes, constants and addresses. The program's own stay.
void symbols_name_values(Arena *arena, const Body *body, const Isa *isa, Insns *insns);
// Runs after symbols_name_values().
void symbols_name_calls(Arena *arena, const Body *body, const Isa *isa, Insns *insns);

static inline bool body_has_code_at(const Body *body, int64_t address) {
    return (uint64_t)address - body->address < body_size(body);
}

static inline bool body_has_constant_at(const Body *body, int64_t address) {
    return body->address - (uint64_t)address - 1 < (uint64_t)body->pool.count;
}

// Reads the 64 bits at `address` of the constant pool. Returns false if they are not all in it.
bool body_read_pointer(const Body *body, int64_t address, int64_t *value);
