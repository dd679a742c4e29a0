#include "normalizer/isa/cost.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { REMEMBERED_MNEMONICS = 512, PROBES = 8 };

typedef struct {
    const CostFamily *table, *family;
    char mnemonic[MNEMONIC_BYTES];
} Lookup;

// Searching a table takes a microsecond, and code has few mnemonics: each thread remembers them.
const CostFamily *cost_family(const CostFamily *table, const char *mnemonic) {
    static _Thread_local Lookup lookups[REMEMBERED_MNEMONICS];
    size_t length = strnlen(mnemonic, MNEMONIC_BYTES - 1);
    uint64_t hash = XXH3_64bits_withSeed(mnemonic, length, (uintptr_t)table);
    Lookup *lookup = NULL;
    for (uint64_t probe = 0; probe < PROBES && (!lookup || lookup->table); probe++) {
        lookup = &lookups[(hash + probe) % REMEMBERED_MNEMONICS];
        if (lookup->table == table && same(lookup->mnemonic, mnemonic)) return lookup->family;
    }

    *lookup = (Lookup){.table = table, .family = table};
    memcpy(lookup->mnemonic, mnemonic, length);
    while (!is_one_of(mnemonic, lookup->family->mnemonics)) lookup->family++;
    return lookup->family;
}

InsnCost cost_of_family(const CostFamily *family, int integer_units, int vector_units) {
    InsnCost cost = {.latency = family->latency, .slots = family->slots, .kind = family->kind};
    cost.busy[family->unit] = family->busy;
    if (family->unit == UNIT_MULTIPLY) cost.busy[UNIT_INTEGER] = 1.0f / (float)integer_units;
    if (family->unit == UNIT_SHUFFLE) cost.busy[UNIT_VECTOR] = 1.0f / (float)vector_units;
    return cost;
}

InsnCost cost_of_stall(float cycles, float slots) {
    return (InsnCost){
        .latency = cycles, .slots = slots, .busy = {[UNIT_LOAD] = cycles, [UNIT_STORE] = cycles}};
}
