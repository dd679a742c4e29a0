// Decides which instruction of the old code stands beside which of the new.
#pragma once

#include "difftool/match/blocks.h"
#include "difftool/model/code_view.h"

// Hashes of an instruction, each of more detail than the one before. None covers its registers.
typedef struct {
    uint64_t opcode, form, constants;
} InsnKey;

typedef struct {
    int at[SIDES]; // an index on each side, or NONE
    bool moved;
} Pairing;

typedef VEC(Pairing) Pairings;

// Pairs the instructions of two regions, either of which may be empty. `keys` is by instruction,
// and `loops` are machine loops that are known to correspond.
Pairings code_align(Arena *arena, const Region regions[SIDES], InsnKey *const keys[SIDES],
                    const Pairings *loops);
