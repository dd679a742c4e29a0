// Names a value by how it is computed: the hash of its instruction's shape and of its inputs'
// names.
#pragma once

#include "normalizer/canon/shape.h"
#include "normalizer/flow/dataflow.h"

// `names` is by Value.id. Operands that commute give one hash in either order.
uint64_t expression_hash(const Dataflow *flow, const Insn *insn, uint64_t shape,
                         const uint64_t *names);
// Names what the instruction writes, after its hash.
void expression_name_results(const InsnFlow *flow, uint64_t hash, uint64_t *names);
// Whether it is there only because of where values are kept and blocks are placed: a copy, a
// constant, which the allocator repeats as it likes, a change of the frame's size, or a jump.
bool expression_is_incidental(const Dataflow *flow, const Insn *insn);

// By block: a hash of its own expressions and of the order of its effects. What it takes from other
// blocks has no name, unless it is a constant.
const uint64_t *expression_hash_blocks(Arena *arena, const Dataflow *flow);
// By Value.id: names that depend neither on the branches, nor on what a loop carries round.
const uint64_t *expression_name_values(Arena *arena, const Dataflow *flow);
