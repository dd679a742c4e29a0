#include "difftool/explain/obstacles.h"

#include <assert.h>

// The whole clause, or its start.
static const char *const clauses[OBSTACLE_KIND_COUNT] = {
    [OBSTACLE_CALL] = "it has a call in it",
    [OBSTACLE_INNER_LOOP] = "it has a loop in it",
    [OBSTACLE_RECURRENCE] = "each iteration uses the value that an earlier one stored",
    [OBSTACLE_DIVISION] = "it divides integers",
    [OBSTACLE_BRANCH] = "its body branches",
    [OBSTACLE_ALLOCATION] = "it allocates",
    [OBSTACLE_SYNCHRONIZATION] = "it has a lock, an atomic operation or a fence in it",
    [OBSTACLE_STUB] = "it calls a routine of the JVM's",
    [OBSTACLE_EARLY_EXIT] = "it can end early",
    [OBSTACLE_NO_COUNTER] = "it has no counter with a constant step",
    [OBSTACLE_REFERENCES] = "it goes through an array of references",
    [OBSTACLE_LOADED_INDEX] = "an index is read from another array",
    [OBSTACLE_COMPUTED_INDEX] = "an index does not move with the counter by a constant step",
    [OBSTACLE_BOUNDS_CHECK] = "it has a bounds check in it",
    [OBSTACLE_GUARD] = "it has a null check or a type check in it",
    [OBSTACLE_POLL] = "it polls for a safepoint in every iteration",
    [OBSTACLE_CARRIED] =
        "each iteration needs a result of the one before, and that is no plain reduction",
    [OBSTACLE_STRIDE] = "it skips elements",
    [OBSTACLE_REVERSED] = "it reads in one direction and writes in the other",
    [OBSTACLE_FIXED_STORE] = "each iteration stores to the same field or element",
    [OBSTACLE_ALIASING] =
        "two arrays of one type may be the same, and it would then read what it stored",
    [OBSTACLE_UNKNOWN_OFFSET] =
        "a store may overlap another access to arrays of its type, at an unknown distance",
    [OBSTACLE_COUNTER_AS_VALUE] =
        "it computes with the counter, which C2 vectorizes only in a few forms",
    [OBSTACLE_ORDERED] = "a floating-point sum or product must keep its order",
    [OBSTACLE_ONLY_REDUCES] = "it is a reduction with no other work, for which C2 expects no gain",
};

const char *obstacle_in_words(Arena *arena, const Vm *vm, const Obstacle *obstacle) {
    const char *clause = clauses[obstacle->kind], *what = obstacle->what;
    long long amount = obstacle->amount;
    switch (obstacle->kind) {
    case OBSTACLE_SWITCHED_OFF: return arena_format(arena, "the JVM flag %s is off", what);
    case OBSTACLE_RECURRENCE:
        return amount > 1 ? arena_format(arena, "%s, %lld iterations before", clause, amount)
                          : clause;
    case OBSTACLE_STRIDE:
        return amount ? arena_format(arena, "%s: an index moves by %lld", clause, amount) : clause;
    case OBSTACLE_ALIASING:
        return arena_format(arena, "%s %lld iteration%s before", clause, amount, plural(amount));
    case OBSTACLE_UNEQUAL_OFFSETS:
        return arena_format(arena, "JDK %d needs the accesses to arrays of one type at one offset",
                            vm->release);
    case OBSTACLE_MIXED_WIDTHS:
        return arena_format(arena, "it mixes widths: it reads %lld bits for a result of %lld",
                            amount, (long long)obstacle->other_amount);
    case OBSTACLE_NEEDS_INTS:
        return arena_format(arena, "it mixes widths: %s needs whole ints, and it stores %lld bits",
                            what, amount);
    case OBSTACLE_RELEASE:
        return arena_format(arena, "JDK %d cannot vectorize %s here%s", vm->release, what,
                            amount ? arena_format(arena, ", which JDK %lld can", amount) : "");
    case OBSTACLE_PROCESSOR:
        return arena_format(arena, "C2 vectorizes %s only with %s, which this run did not use",
                            what, obstacle->extension);
    case OBSTACLE_TOO_LARGE:
        return arena_format(arena, "its body, of %lld instructions, is too large to unroll",
                            amount);
    case OBSTACLE_FEW_ITERATIONS:
        return arena_format(arena, "it makes too few iterations: about %lld in the profile",
                            amount);
    default: assert(clause); return clause;
    }
}
