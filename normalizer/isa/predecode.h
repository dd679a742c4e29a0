// The little that the disassembler plugin needs to know of an instruction. It runs inside the JVM,
// so this depends on no library.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int length;
    uint64_t address;       // that it holds, or 0
    bool is_branch;         // to that address
    bool is_constant;       // it may be only a number, and is an address if it is mapped
    bool may_be_vm_address; // worth asking the JVM about
} Predecoded;

// `size` bytes, at least one, can be read. They lie at `pc`.
Predecoded x86_predecode(const uint8_t *bytes, size_t size, uint64_t pc);
Predecoded a64_predecode(const uint8_t *bytes, size_t size, uint64_t pc);
