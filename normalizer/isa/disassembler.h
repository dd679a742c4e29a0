// Capstone, on any thread.
#pragma once

#include "normalizer/listing.h"

#include <capstone.h>

typedef struct {
    csh handle;
    cs_insn *insn; // room for one
} Disassembler;

// Returns this thread's own, which lasts as long as the thread, or NULL if Capstone lacks `arch`.
const Disassembler *disassembler_for(Arch arch);
