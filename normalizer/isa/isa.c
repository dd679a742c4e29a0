#include "normalizer/isa/isa.h"

#include "normalizer/isa/a64.h"
#include "normalizer/isa/x86.h"

#include <capstone.h>

// The JVM's libraries and tables are mapped together, with at most a heap between them.
static bool x86_could_be_address(const Body *body, int64_t value) {
    const uint64_t near = UINT64_C(1) << 41;
    return (uint64_t)value >= near && (uint64_t)value - (body->address - near) <= 2 * near;
}

// AArch64's mnemonics and registers say how much is accessed.
static const char *no_size_name(int bits) {
    (void)bits;
    return NULL;
}

const Isa *isa_for(Arch arch) {
    static const Isa x86_64 = {
        .decode = x86_decode,
        .name_idioms = x86_name_idioms,
        .patch = x86_patch,
        .print_register = x86_print_register,
        .size_name = x86_size_name,
        .could_be_address = x86_could_be_address,
        .first_argument = {REG_GENERAL, X86_RSI, 32},
        .second_argument = {REG_GENERAL, X86_RDX, 32},
        .shortest_with_address = 5,
        .cost = x86_cost,
        .core = "Ice Lake",
        .issue_width = 5,
        .mispredict_cycles = 16,
        .store_forward_cycles = 5,
    };
    static const Isa aarch64 = {
        .decode = a64_decode,
        .name_idioms = a64_name_idioms,
        .patch = a64_patch,
        .store_rows = a64_store_rows,
        .print_register = a64_print_register,
        .size_name = no_size_name,
        .could_be_address = a64_could_be_address,
        .first_argument = {REG_GENERAL, A64_FIRST_ARGUMENT, 32},
        .second_argument = {REG_GENERAL, A64_FIRST_ARGUMENT + 1, 32},
        .word_bytes = A64_WORD,
        .shortest_with_address = A64_WORD,
        .cost = a64_cost,
        .core = "Neoverse N2",
        .issue_width = 5,
        .mispredict_cycles = 11,
        .store_forward_cycles = 4,
    };
    return arch == ARCH_AARCH64 ? &aarch64 : &x86_64;
}

const char *isa_decoder_version(Arena *arena) {
    int major = 0, minor = 0;
    cs_version(&major, &minor);
    return arena_format(arena, "%d.%d", major, minor);
}
