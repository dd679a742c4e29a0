// The layout of an x86-64 instruction, from its encoding alone (Intel SDM volume 2, chapter 2 and
// appendix A). It needs no knowledge of what the instruction does, so it covers those that a
// Capstone release lacks. It depends on nothing, since the plugin runs it inside the JVM.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { X86_MAX_LENGTH = 15 };

typedef enum { X86_LEGACY, X86_VEX, X86_EVEX } X86Encoding;

typedef struct {
    int length;
    X86Encoding encoding;
    int map; // 0 for one-byte opcodes, 1 for 0F, 2 for 0F38, 3 for 0F3A
    uint8_t opcode;
    uint8_t prefix; // 0x66, 0xf2, 0xf3 or 0
    bool wide;      // REX.W
    int vector_bits;
    int vvvv, mask;
    bool zeroes, broadcasts;

    bool has_modrm;
    int reg;
    int rm;          // a register operand, or -1 for a memory operand
    int base, index; // -1 for none
    int scale;
    bool pc_relative;
    int displacement_at, displacement_size;
    int immediate_at, immediate_size;
    bool is_relative_branch;
} X86Shape;

// Returns false if the bytes do not start with a whole instruction.
bool x86_measure(const uint8_t *bytes, size_t size, X86Shape *shape);
// Reads a little-endian signed field.
int64_t x86_field(const uint8_t *bytes, int at, int size);
