// The instructions that HotSpot's compilers emit and Capstone 4 does not know.
#pragma once

#include <stdint.h>

// A family of instructions that differ in one field, which starts at bit `selector` and is an index
// into `mnemonics`; "-" is none. In `operands` a capital stands for a field (see a64_spell_word()),
// and "<u14:7>" or "<s16:5>" for the unsigned or signed number with that lowest bit and width.
typedef struct {
    uint32_t fixed_bits;
    int selector;
    const char *mnemonics, *operands;
} A64Encoding;

enum { A64_MAX_ENCODINGS = 256 };

extern const A64Encoding a64_encodings[];
extern const int a64_encoding_count;
