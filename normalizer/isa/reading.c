#include "normalizer/isa/reading.h"

const char *reading_spell(Arena *arena, Arch arch, Syntax syntax, const char *instruction) {
    if (arch != ARCH_X86_64 || syntax != SYNTAX_ATT) return instruction;
    return x86_att_print(arena, instruction);
}

const char *reading_meaning(Arena *arena, Arch arch, const char *mnemonic) {
    return (arch == ARCH_X86_64 ? x86_meaning : a64_meaning)(arena, mnemonic);
}
