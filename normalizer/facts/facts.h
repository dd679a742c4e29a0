// The passes that fill in a Method's facts, in the order in which they run.
#pragma once

#include "normalizer/method.h"

void facts_group_loops(Arena *arena, Method *method);
void facts_find_checks(Arena *arena, Method *method);
void facts_guess_checks(Arena *arena, Method *method);
void facts_find_vectors(Method *method);
void facts_choose_main_loops(Arena *arena, Method *method);
void facts_inspect_main_loops(Arena *arena, Method *method);
void facts_find_costs(Arena *arena, Method *method);

static inline bool bytecode_accesses_array(const char *bytecode) {
    return bytecode && *bytecode && is_one_of(bytecode + 1, "aload astore");
}
