// Hashes what print.c would print, as numbers, which is many times faster. It leaves out only the
// names that one kind of dump has and another lacks, so that all kinds give the same fingerprints.
#include "normalizer/canon/fingerprint.h"

#include "normalizer/canon/traps.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// Where a register, stack slot or thread field last appeared, and its number in that block.
typedef struct {
    int block, number;
} Use;

typedef struct {
    Arena arena;
    VEC(uint64_t) block_words;
    VEC(uint32_t) method_words;
    int block, names_in_block;
    int registers[REG_MASK + 1][REGS_PER_KIND]; // the place in `uses`, plus one
    Numbering fields;
    Ints field_uses; // likewise, by the field's number
    VEC(Use) uses;
} Hasher;

static void add(Hasher *hasher, uint64_t word) {
    vec_push(&hasher->arena, hasher->block_words, word);
}

static void add_string(Hasher *hasher, const char *string) {
    add(hasher, XXH3_64bits(string, strlen(string)));
}

// Numbers a name by its first use, in the block and in the method. Returns the first.
static uint64_t rename_by_use(Hasher *hasher, int *place) {
    if (!*place) {
        vec_push(&hasher->arena, hasher->uses, (Use){NONE});
        *place = hasher->uses.count;
    }
    Use *use = &hasher->uses.items[*place - 1];
    if (use->block != hasher->block) *use = (Use){hasher->block, ++hasher->names_in_block};
    vec_push(&hasher->arena, hasher->method_words, (uint32_t)*place);
    return (uint64_t)use->number;
}

static void add_register(Hasher *hasher, Reg reg) {
    uint64_t word = reg.kind;
    if (reg_is_allocated(reg))
        word |= (uint64_t)reg.form << 4 | (uint64_t)reg.lane << 12 | (uint64_t)reg.bits << 20 |
                rename_by_use(hasher, &hasher->registers[reg.kind][reg.number]) << 36;
    add(hasher, word);
}

static void add_field(Hasher *hasher, const Operand *memory) {
    uint64_t key = (uint64_t)memory->value << 1 | (memory->reg.kind == REG_THREAD);
    int number = numbering_add(&hasher->arena, &hasher->fields, key);
    if (number == hasher->field_uses.count) vec_push(&hasher->arena, hasher->field_uses, 0);
    add(hasher, memory->reg.kind | rename_by_use(hasher, &hasher->field_uses.items[number]) << 36);
}

// Only a plugin learns the names of stubs and tables, and only the JDK's version those of the
// later traps.
static const char *shared_name(const Insn *insn, const Operand *operand) {
    const char *name = operand->symbol, *reason = after_prefix(name, "trap(");
    if (reason) return trap_reason_is_stable(reason) ? name : "trap";
    bool is_plain = operand->kind == OPERAND_TARGET ? insn->role == ROLE_RUNTIME
                                                    : operand->varies && !strchr(name, '(');
    return is_plain ? "address" : name;
}

static void add_memory(Hasher *hasher, const Operand *memory) {
    if (!memory->symbol && (memory->reg.kind == REG_STACK || memory->reg.kind == REG_THREAD)) {
        add_field(hasher, memory);
    } else if (!memory->symbol) {
        add_register(hasher, memory->reg);
        add(hasher, (uint64_t)memory->value);
    }
    if (memory->index.kind != REG_NONE) add_register(hasher, memory->index);
}

static void add_operand(Hasher *hasher, const Insn *insn, const Operand *operand) {
    bool is_memory = operand->kind == OPERAND_MEMORY;
    uint64_t bits = is_memory && !insn->computes_address ? operand->bits : 0;
    uint64_t scale = operand->index.kind == REG_NONE ? 0 : MAX_OF(operand->scale, 1);
    add(hasher, (uint64_t)operand->kind | (uint64_t)operand->zeroing << 4 |
                    (uint64_t)operand->addressing << 8 | scale << 16 |
                    (uint64_t)operand->broadcast << 24 | (uint64_t)operand->following << 32 |
                    bits << 40);
    if (operand->symbol) add_string(hasher, shared_name(insn, operand));
    if (is_memory) {
        add_memory(hasher, operand);
    } else if (operand->kind == OPERAND_REGISTER && !operand->symbol) {
        add_register(hasher, operand->reg);
    } else if (operand->kind == OPERAND_OTHER ||
               (operand->kind == OPERAND_IMMEDIATE && !operand->symbol)) {
        add(hasher, (uint64_t)operand->value);
    }
    if (operand->mask.kind != REG_NONE) add_register(hasher, operand->mask);
}

static uint64_t hash_block(Hasher *hasher, const Graph *graph, int block) {
    hasher->block = block;
    hasher->block_words.count = hasher->names_in_block = 0;
    block_each_insn (insn, graph, block) {
        add_string(hasher, insn->mnemonic);
        for (int i = 0; i < insn->operand_count; i++) add_operand(hasher, insn, &insn->operands[i]);
    }
    return XXH3_64bits(hasher->block_words.items,
                       (size_t)hasher->block_words.count * sizeof(uint64_t));
}

uint64_t graph_fingerprint(Graph *graph) {
    Hasher hasher = {0};
    Arena *arena = &hasher.arena;
    vec_each (block, graph->blocks) {
        block->fingerprint = hash_block(&hasher, graph, (int)(block - graph->blocks.items));
        vec_push(arena, hasher.method_words, (uint32_t)block->fingerprint);
        vec_push(arena, hasher.method_words, (uint32_t)(block->fingerprint >> 32));
        vec_each (successor, block->successors)
            vec_push(arena, hasher.method_words, ~(uint32_t)*successor);
    }
    uint64_t fingerprint = XXH3_64bits(hasher.method_words.items,
                                       (size_t)hasher.method_words.count * sizeof(uint32_t));
    arena_free(arena);
    return fingerprint;
}
