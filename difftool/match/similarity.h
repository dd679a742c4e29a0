// How alike two things are, measured on bags of their features.
#pragma once

#include "normalizer/method.h"

typedef VEC(uint64_t) Bag;

void bag_add(Arena *arena, Bag *bag, const void *feature, size_t size);
void bag_add_word(Arena *arena, Bag *bag, const char *word);
// Leaves out the name of a field, and the number of a local variable.
void bag_add_bytecode(Arena *arena, Bag *bag, const char *bytecode);
// Adds each instruction's operation and constants, without its registers.
void bag_add_block(Arena *arena, Bag *bag, const Graph *graph, int block);
// Call once all features are in.
void bag_close(Bag *bag);
// The same, but keeps each feature once.
void bag_close_as_set(Bag *bag);
uint64_t bag_hash(const Bag *bag, uint64_t seed);
// How many features are in both.
int bag_shared(const Bag *a, const Bag *b);
// The share of features in common, from 0 to 1.
double bag_similarity(const Bag *a, const Bag *b);

// Places that wait for a partner with the same key. A zeroed Buckets is empty.
typedef struct {
    Map waiting;
} Buckets;

void buckets_add(Arena *arena, Buckets *buckets, uint64_t key, int place);
// Removes and returns the place that was added last with this key, or NONE.
int buckets_take(Buckets *buckets, uint64_t key);

typedef struct {
    int old, new;
    double score;
} Candidate;

typedef VEC(Candidate) Candidates;

// Takes candidates best first, each old and each new at most once. The arrays hold each one's
// partner, or NONE, and may already have some.
void pair_best_first(Candidates *candidates, int *partner_of_old, int *partner_of_new);
// An array of `count` times NONE.
int *unpaired(Arena *arena, int count);
