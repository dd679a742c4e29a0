// Why C2 left a loop scalar. A product JVM does not say, so this looks in the scalar code for what
// its vectorizer, SuperWord, is known to refuse. SuperWord unrolls a counted loop without branches,
// and packs the copies of each operation whose accesses are neighbours and independent.
//
//   control      calls, branches, exits, checks and polls, in the main loop
//   memory       indexes, strides, and the distances between stores and loads
//   carried      values that go from one iteration to the next, reductions among them
//   operations   widths, and what this release or processor has no vector form of
//
// All but the first read the least unrolled part of the loop, where one pass is one iteration. Most
// obstacles are enough by themselves. A few stop C2 only sometimes, and are given only if there is
// no other. Where nothing is found, nothing is said.
#pragma once

#include "normalizer/facts/origins.h"

// The comments say which of an Obstacle's fields each one has.
typedef enum {
    OBSTACLE_SWITCHED_OFF, // what: the flag
    OBSTACLE_CALL,         // what: the callee
    OBSTACLE_INNER_LOOP,
    OBSTACLE_RECURRENCE, // amount: how many iterations earlier the value was stored
    OBSTACLE_DIVISION,
    OBSTACLE_BRANCH,
    OBSTACLE_ALLOCATION,
    OBSTACLE_SYNCHRONIZATION,
    OBSTACLE_STUB,
    OBSTACLE_EARLY_EXIT,
    OBSTACLE_NO_COUNTER,
    OBSTACLE_REFERENCES,
    OBSTACLE_LOADED_INDEX,
    OBSTACLE_COMPUTED_INDEX,
    OBSTACLE_BOUNDS_CHECK,
    OBSTACLE_GUARD, // a null check or a type check
    OBSTACLE_POLL,
    OBSTACLE_CARRIED,   // a value that is no reduction
    OBSTACLE_TOO_LARGE, // amount: instructions
    OBSTACLE_STRIDE,    // amount: in elements, or 0 if it is not known
    OBSTACLE_REVERSED,
    OBSTACLE_FIXED_STORE,
    OBSTACLE_ALIASING,       // amount: as for a recurrence, if the arrays are one
    OBSTACLE_UNKNOWN_OFFSET, // between a store and another access
    OBSTACLE_UNEQUAL_OFFSETS,
    OBSTACLE_MIXED_WIDTHS, // amount, other_amount: the bits that are read, and those of the result
    OBSTACLE_NEEDS_INTS,   // what: the operation; amount: the bits that are stored
    OBSTACLE_RELEASE,      // what: the operation; amount: a release that has it, or 0
    OBSTACLE_PROCESSOR,    // what: the operation; extension
    OBSTACLE_ORDERED,      // a floating-point sum or product
    OBSTACLE_ONLY_REDUCES,
    OBSTACLE_COUNTER_AS_VALUE,
    OBSTACLE_FEW_ITERATIONS, // amount
    OBSTACLE_KIND_COUNT
} ObstacleKind;

typedef struct {
    ObstacleKind kind;
    const Site *site; // may be NULL
    const char *what;
    int64_t amount, other_amount;
    const char *extension;
} Obstacle;

typedef VEC(Obstacle) Obstacles;

// At most one of each kind, the most telling first. They live in the tracer's arena.
Obstacles loop_obstacles(Tracer *tracer, const SourceLoop *loop);
