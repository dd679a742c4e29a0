// The passes that fill in a Method's facts. They run in this order, each on what those before
// found.
//
//   source_loops     groups the machine loops that are copies of one loop in the source
//   checks           finds bounds checks by the traps that they lead to
//   predicates       and those that were hoisted out of an inner loop, into the one around it
//   guessed_checks   or, where a dump shows no traps, by the comparison before an indexed access
//   vectors          measures the vectors that each loop works with
//   loose_vectors    finds vector code in a method that has no vector loop
//   main_loops       tells the main loop of each group from its pre and post loops
//   source_step      or, in an excerpt that lacks those, sees the unrolling in the main loop
//   frequencies      works out how often each block runs, from the odds of each branch (odds.h)
//   spills           counts those in one pass of the main loop
//   obstacles        looks in the main loop for what keeps it scalar
//   costs            lists calls, allocations and locks outside cold code, once for each site
//
// Facts are tied to sites, since a site means the same in two compilations and an address does not.
#pragma once

#include "normalizer/method.h"

void facts_group_loops(Arena *arena, Method *method);
void facts_find_checks(Arena *arena, Method *method);
void facts_find_predicates(Arena *arena, Method *method);
void facts_guess_checks(Arena *arena, Method *method);
void facts_find_vectors(Method *method);
void facts_find_loose_vectors(Method *method);
void facts_choose_main_loops(Arena *arena, Method *method);
// How far one iteration moves the counter, judged by the main loop alone; 0 if it does not show.
int64_t facts_source_step(Arena *arena, const Method *method, const SourceLoop *source);
void facts_count_runs(Arena *arena, Method *method);
void facts_count_spills(Arena *arena, Method *method);
void facts_inspect_main_loops(Arena *arena, Method *method);
void facts_find_costs(Arena *arena, Method *method);

// The trap that the path from a block ends in, or its load of the exception for a bad index; or
// NULL.
const Insn *facts_failure_from(const Method *method, int block);

static inline bool bytecode_accesses_array(const char *bytecode) {
    return bytecode && *bytecode && is_one_of(bytecode + 1, "aload astore");
}
