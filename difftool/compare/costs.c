// Sets one side's allocations or locks against the other's. Sites move with every edit, so they
// cancel by kind: first like against like, and last any against any, since a renamed class or a
// char[] that became a byte[] costs the same. None cancels one that lies deeper in loops.
#include "difftool/compare/comparison.h"

#include <xxhash.h>

typedef enum { SAME_STATEMENT, SAME_SUBJECT, ANYTHING, STRICTNESS_COUNT } Strictness;

static const char *statement_of(Arena *arena, const Side *side, const Cost *cost) {
    const Site *site = site_in_user_code(cost->site);
    return site ? source_statement(arena, &side->snapshot->sources, site->method, site->line)
                : NULL;
}

static const Method *method_of(const Side *side, const Cost *cost) {
    return cost->loop == NONE ? side->method : side_loop(side, cost->loop)->method;
}

// A loop that only one side has may be one that the other side unrolled away, so it adds no depth.
static int depth_of(const Side *side, const Cost *cost) {
    if (cost->loop == NONE) return 0;
    return MIN_OF(MAX_OF(side_loop(side, cost->loop)->depth, 1), MAX_NEST_HEIGHT);
}

static uint64_t kind_of(Arena *arena, const Side *side, const Cost *cost, Strictness strictness) {
    if (strictness == ANYTHING) return 0;
    const char *statement = strictness == SAME_STATEMENT ? statement_of(arena, side, cost) : NULL;
    uint64_t kind = XXH3_64bits(cost->subject, strlen(cost->subject));
    return statement ? XXH3_64bits_withSeed(statement, strlen(statement), kind) : kind;
}

// A monitor takes two atomic operations and more.
static bool can_cancel_anything(const Cost *cost) { return !same(cost->subject, LOCK_ATOMIC); }

// The instruction of an allocation or a monitor is on its slow path, which its fast path dominates.
static int fast_path_of(const Method *method, const Cost *cost) {
    int block = method_block_of(method, cost->insn);
    bool is_slow_path = cost->insn->role == ROLE_ALLOCATE || cost->insn->role == ROLE_LOCK;
    return is_slow_path && block > 0 ? method->graph.blocks.items[block].dominator : block;
}

// One that ran on every path may become one on each of several branches, at no cost.
static bool is_on_another_branch(const Way *way, const Cost *before, const Costs *cancelled,
                                 const Cost *after) {
    const Method *old = method_of(way->better, before), *new = method_of(way->worse, after);
    if (!graph_always_runs(&old->graph, fast_path_of(old, before))) return false;
    vec_each (other, *cancelled) {
        if (method_of(way->worse, other) != new || other->loop != after->loop ||
            !graph_are_exclusive(&new->graph, fast_path_of(new, other), fast_path_of(new, after)))
            return false;
    }
    return true;
}

// `spent` holds, for each of the better side's costs, those that it has cancelled. A deep one is
// saved for another that is as deep.
static void cancel(const Way *way, const Costs *better, Costs *spent, Costs *left,
                   Strictness strictness) {
    Twins unspent = {0};
    for (int i = better->count - 1; i >= 0 && left->count; i--) {
        const Cost *before = &better->items[i];
        if (spent[i].count || (strictness == ANYTHING && !can_cancel_anything(before))) continue;
        uint64_t kind = kind_of(way->arena, way->better, before, strictness);
        twins_add(way->arena, &unspent, kind + (uint64_t)depth_of(way->better, before), i);
    }
    int kept = 0;
    vec_each (after, *left) {
        uint64_t kind = kind_of(way->arena, way->worse, after, strictness);
        int match = NONE;
        for (int depth = depth_of(way->worse, after); match == NONE && depth <= MAX_NEST_HEIGHT;
             depth++)
            match = twins_take(&unspent, kind + (uint64_t)depth);
        if (match == NONE) {
            left->items[kept++] = *after;
        } else {
            vec_push(way->arena, spent[match], *after);
        }
    }
    left->count = kept;
}

// The shallowest spent cost that can cancel one more, or NONE.
static int find_sharer(const Way *way, const Costs *better, const Costs *spent, const Cost *after) {
    int match = NONE;
    for (int i = 0; i < better->count; i++) {
        const Cost *before = &better->items[i];
        int depth = depth_of(way->better, before);
        if (depth < depth_of(way->worse, after) ||
            (match != NONE && depth >= depth_of(way->better, &better->items[match])))
            continue;
        if ((can_cancel_anything(before) || same(before->subject, after->subject)) &&
            is_on_another_branch(way, before, &spent[i], after))
            match = i;
    }
    return match;
}

Costs costs_gained(const Way *way, const Costs *better, const Costs *worse) {
    Costs left = {0}, *spent = NEW_ARRAY(way->arena, Costs, better->count);
    vec_each (cost, *worse) {
        if (!side_hides(way->better, way->worse, cost->site)) vec_push(way->arena, left, *cost);
    }
    for (Strictness strictness = 0; strictness < STRICTNESS_COUNT; strictness++)
        cancel(way, better, spent, &left, strictness);
    Costs gained = {0};
    vec_each (after, left) {
        int match = find_sharer(way, better, spent, after);
        vec_push(way->arena, *(match == NONE ? &gained : &spent[match]), *after);
    }
    return gained;
}
