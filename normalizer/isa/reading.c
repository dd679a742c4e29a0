#include "normalizer/isa/reading.h"

const char *reading_spell(Arena *arena, Arch arch, Syntax syntax, const char *instruction) {
    return arch == ARCH_X86_64 && syntax == SYNTAX_ATT ? x86_att_print(arena, instruction)
                                                       : instruction;
}

const char *reading_mnemonic(Arena *arena, const char *instruction) {
    const char *end = instruction + strcspn(instruction, " ");
    if (*end && (starts_with(instruction, "lock ") || starts_with(instruction, "rep")))
        end += 1 + strcspn(end + 1, " ");
    return arena_slice(arena, instruction, end);
}

const char *meaning_in(const Meaning *table, const char *mnemonic) {
    while (table->mnemonics && !is_one_of(mnemonic, table->mnemonics)) table++;
    return table->meaning;
}

const char *reading_meaning(Arena *arena, Arch arch, const char *mnemonic) {
    return (arch == ARCH_X86_64 ? x86_meaning : a64_meaning)(arena, mnemonic);
}
