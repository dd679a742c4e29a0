// AArch64's instruction words. The plugin uses this too, so it depends on nothing.
#pragma once

#include <stdint.h>

enum { A64_WORD = 4 };

#define A64_NOP UINT32_C(0xd503201f)
#define A64_RET UINT32_C(0xd65f03c0)

static inline uint32_t a64_word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint32_t a64_field(uint32_t word, int lowest, int width) {
    return (uint32_t)(word >> lowest & ((UINT64_C(1) << width) - 1));
}

static inline int64_t a64_signed_field(uint32_t word, int lowest, int width) {
    int64_t sign = INT64_C(1) << (width - 1);
    return ((int64_t)a64_field(word, lowest, width) ^ sign) - sign;
}
