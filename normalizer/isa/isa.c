#include "normalizer/isa/isa.h"

#include "normalizer/isa/x86.h"

#include <capstone.h>

const Isa *isa_for(Arch arch) {
    static const Isa x86_64 = {
        .decode = x86_decode,
        .name_idioms = x86_name_idioms,
        .patch = x86_patch,
        .print_register = x86_print_register,
        .size_name = x86_size_name,
        .first_argument = {REG_GENERAL, X86_RSI, 32},
    };
    return arch == ARCH_X86_64 ? &x86_64 : NULL;
}

const char *isa_decoder_version(Arena *arena) {
    int major = 0, minor = 0;
    cs_version(&major, &minor);
    return arena_format(arena, "%d.%d", major, minor);
}
