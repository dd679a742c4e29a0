// Remembers decoded instructions, since an application's code is made of a few thousand shapes.
// Each thread has its own table, and an entry may be replaced at any time.
#pragma once

#include "normalizer/isa/insn.h"

// Returns the place for the instruction that `key` stands for. If it is not there yet, `is_known`
// is false and the caller fills it in. Returns NULL if there is no memory for a table.
Insn *memo_place(const void *key, size_t size, bool *is_known);
