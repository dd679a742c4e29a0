#include "difftool/match/similarity.h"

#include <xxhash.h>

void bag_add(Arena *arena, Bag *bag, const void *feature, size_t size) {
    vec_push(arena, *bag, XXH3_64bits(feature, size));
}

void bag_add_word(Arena *arena, Bag *bag, const char *word) {
    bag_add(arena, bag, word, strlen(word));
}

void bag_add_bytecode(Arena *arena, Bag *bag, const char *bytecode) {
    size_t length = strlen(bytecode);
    if (is_one_of(bytecode, "get* put*")) length = strcspn(bytecode, " ");
    if (length && is_one_of(bytecode + 1, "load_* store_*")) length = strcspn(bytecode, "_");
    bag_add(arena, bag, bytecode, length);
}

void bag_add_block(Arena *arena, Bag *bag, const Graph *graph, int block) {
    block_each_insn (insn, graph, block) {
        bool copies_register = insn->op == OP_MOVE && insn->operands[0].kind == OPERAND_REGISTER &&
                               insn->operands[1].kind == OPERAND_REGISTER;
        if (copies_register) continue;
        uint64_t form = 0;
        for (const Operand *operand = insn->operands;
             operand < insn->operands + insn->operand_count; operand++) {
            form = form * 31 + operand->kind + (uint64_t)8 * operand->scale;
            if (operand->kind == OPERAND_IMMEDIATE && !operand->symbol)
                form += (uint64_t)operand->value * 1021;
        }
        vec_push(arena, *bag, XXH3_64bits_withSeed(insn->mnemonic, strlen(insn->mnemonic), form));
    }
}

static int compare_features(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void bag_close(Bag *bag) { vec_sort(*bag, compare_features); }

void bag_close_as_set(Bag *bag) {
    bag_close(bag);
    int kept = 0;
    vec_each (feature, *bag) {
        if (!kept || bag->items[kept - 1] != *feature) bag->items[kept++] = *feature;
    }
    bag->count = kept;
}

uint64_t bag_hash(const Bag *bag, uint64_t seed) {
    return XXH3_64bits_withSeed(bag->items, (size_t)bag->count * sizeof *bag->items, seed);
}

int bag_shared(const Bag *a, const Bag *b) {
    int shared = 0;
    for (int i = 0, j = 0; i < a->count && j < b->count;) {
        int order = compare_features(&a->items[i], &b->items[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared;
}

double bag_similarity(const Bag *a, const Bag *b) {
    int shared = bag_shared(a, b);
    return shared ? (double)shared / (a->count + b->count - shared) : 0;
}

void buckets_add(Arena *arena, Buckets *buckets, uint64_t key, int place) {
    void **known = map_place(arena, &buckets->waiting, &key, sizeof key);
    Ints *places = *known ? *known : (*known = NEW(arena, Ints));
    vec_push(arena, *places, place);
}

int buckets_take(Buckets *buckets, uint64_t key) {
    Ints *places = map_find(&buckets->waiting, &key, sizeof key);
    return places && places->count ? places->items[--places->count] : NONE;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->score > b->score || a->score < b->score) return a->score > b->score ? -1 : 1;
    return a->old != b->old ? a->old - b->old : a->new - b->new;
}

void pair_best_first(Candidates *candidates, int *partner_of_old, int *partner_of_new) {
    vec_sort(*candidates, compare_candidates);
    vec_each (candidate, *candidates) {
        if (partner_of_old[candidate->old] != NONE || partner_of_new[candidate->new] != NONE)
            continue;
        partner_of_old[candidate->old] = candidate->new;
        partner_of_new[candidate->new] = candidate->old;
    }
}

int *unpaired(Arena *arena, int count) {
    int *partners = NEW_ARRAY(arena, int, count);
    for (int i = 0; i < count; i++) partners[i] = NONE;
    return partners;
}
