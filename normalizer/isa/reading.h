// Help for people who read instructions. It works on canonical text, which is all that a saved
// report has.
#pragma once

#include "normalizer/listing.h"

// The canonical form is Intel's. Only x86-64 has another.
typedef enum { SYNTAX_INTEL, SYNTAX_ATT } Syntax;

// A canonical instruction in the syntax asked for.
const char *reading_spell(Arena *arena, Arch arch, Syntax syntax, const char *instruction);
// The start of an instruction, up to its operands: "lock cmpxchg".
static inline const char *reading_mnemonic(Arena *arena, const char *instruction) {
    const char *end = instruction + strcspn(instruction, " ");
    if (*end && (starts_with(instruction, "lock ") || starts_with(instruction, "rep")))
        end += 1 + strcspn(end + 1, " ");
    return arena_slice(arena, instruction, end);
}

// What a canonical mnemonic does, in a few words; NULL if it is not known.
const char *reading_meaning(Arena *arena, Arch arch, const char *mnemonic);

// For isa/ alone.
typedef struct {
    const char *mnemonics; // as for is_one_of()
    const char *meaning;
} Meaning;

// The first that fits, in a table that ends with an empty row; or NULL.
static inline const char *meaning_in(const Meaning *table, const char *mnemonic) {
    while (table->mnemonics && !is_one_of(mnemonic, table->mnemonics)) table++;
    return table->meaning;
}

const char *x86_meaning(Arena *arena, const char *mnemonic);
const char *a64_meaning(Arena *arena, const char *mnemonic);
const char *x86_att_print(Arena *arena, const char *instruction);
