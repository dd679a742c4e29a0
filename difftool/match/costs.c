// Sets one side's allocations or locks against the other's. Sites move with every edit, so they
// cancel by kind: first like against like, and last any against any, since a renamed class or a
// char[] that became a byte[] costs the same. None cancels one that lies deeper in loops.
#include "difftool/match/loops.h"

#include <xxhash.h>

// What two costs must have in common in one round.
typedef struct {
    bool subject, code;
    PlaceTrait place; // PLACE_TRAITS for none
} Strictness;

typedef struct {
    Arena *arena;
    const Side *better, *worse;
    const Costs *before; // the better side's
    Costs *cancelled;    // for each of those, the worse side's that it accounts for
} Ledger;

static const Method *method_of(const Side *side, const Cost *cost) {
    return cost->loop == NONE ? side->method : side_loop(side, cost->loop)->method;
}

// A loop that only one side has may be one that the other side unrolled away, so it adds no depth.
static int depth_of(const Side *side, const Cost *cost) {
    if (cost->loop == NONE) return 0;
    return MIN_OF(MAX_OF(side_loop(side, cost->loop)->depth, 1), MAX_NEST_HEIGHT);
}

// A monitor takes two atomic operations and more.
static bool can_cancel_anything(const Cost *cost) { return !same(cost->subject, LOCK_ATOMIC); }

// The instruction of an allocation or a monitor is on its slow path, which its fast path dominates.
static int fast_path_of(const Method *method, const Cost *cost) {
    int block = method_block_of(method, cost->insn);
    bool is_slow_path = cost->insn->role == ROLE_ALLOCATE || cost->insn->role == ROLE_LOCK;
    return is_slow_path && block > 0 ? method->graph.blocks.items[block].dominator : block;
}

static uint64_t kind_of(Arena *arena, const Side *side, const Cost *cost, Strictness strictness) {
    if (!strictness.subject) return 0;
    uint64_t kind = 0;
    if (strictness.place != PLACE_TRAITS) kind = side_place_of(side, cost->site, strictness.place);
    // Atomic operations have no path of their own, and any number may share a block.
    if (strictness.code && can_cancel_anything(cost)) {
        const Method *method = method_of(side, cost);
        int block = fast_path_of(method, cost);
        Bag code = {0};
        if (block != NONE) bag_add_block(arena, &code, &method->graph, block);
        bag_close(&code);
        kind = bag_hash(&code, kind);
    }
    return XXH3_64bits_withSeed(cost->subject, strlen(cost->subject), kind);
}

// One that ran on every path may become one on each of several branches, at no cost.
static bool is_on_another_branch(const Ledger *ledger, const Cost *before, const Costs *cancelled,
                                 const Cost *after) {
    const Method *old = method_of(ledger->better, before), *new = method_of(ledger->worse, after);
    if (!graph_always_runs(&old->graph, fast_path_of(old, before))) return false;
    vec_each (other, *cancelled) {
        if (method_of(ledger->worse, other) != new || other->loop != after->loop) return false;
        if (!graph_are_exclusive(&new->graph, fast_path_of(new, other), fast_path_of(new, after)))
            return false;
    }
    return true;
}

// Takes from `left` what an unused cost cancels. A deep one is saved for another that is as deep.
static void cancel(const Ledger *ledger, Costs *left, Strictness strictness) {
    Buckets unused = {0};
    for (int i = ledger->before->count - 1; i >= 0 && left->count; i--) {
        const Cost *before = &ledger->before->items[i];
        if (ledger->cancelled[i].count || (!strictness.subject && !can_cancel_anything(before)))
            continue;
        uint64_t kind = kind_of(ledger->arena, ledger->better, before, strictness);
        buckets_add(ledger->arena, &unused, kind + (uint64_t)depth_of(ledger->better, before), i);
    }
    int kept = 0;
    vec_each (after, *left) {
        uint64_t kind = kind_of(ledger->arena, ledger->worse, after, strictness);
        int match = NONE;
        for (int depth = depth_of(ledger->worse, after); match == NONE && depth <= MAX_NEST_HEIGHT;
             depth++)
            match = buckets_take(&unused, kind + (uint64_t)depth);
        if (match == NONE) {
            left->items[kept++] = *after;
        } else {
            vec_push(ledger->arena, ledger->cancelled[match], *after);
        }
    }
    left->count = kept;
}

// The shallowest used cost that can cancel one more, or NONE.
static int find_shared(const Ledger *ledger, const Cost *after) {
    int match = NONE;
    for (int i = 0; i < ledger->before->count; i++) {
        const Cost *before = &ledger->before->items[i];
        int depth = depth_of(ledger->better, before);
        if (depth < depth_of(ledger->worse, after)) continue;
        if (match != NONE && depth >= depth_of(ledger->better, &ledger->before->items[match]))
            continue;
        if (!can_cancel_anything(before) && !same(before->subject, after->subject)) continue;
        if (is_on_another_branch(ledger, before, &ledger->cancelled[i], after)) match = i;
    }
    return match;
}

// An OSR body starts in a loop, and has a trap for whatever had not run by then. So it shows
// nothing before its loops, and what follows them only if an earlier call got as far as a return.
bool is_beyond_osr_body(const Side *side, const Side *other, const Cost *cost) {
    if (!other->method || !other->method->body->osr) return false;
    if (cost->loop != NONE && side_loop(side, cost->loop)->depth) return false;
    bool returns = false;
    vec_each (body, other->bodies) returns |= (*body)->graph.returns.end > 0;
    if (!returns) return true;
    // Two OSR bodies leave out the same start.
    const Site *place = site_at_depth(cost->site, 1);
    if (side->method->body->osr || !place) return false;
    vec_each (loop, side->loops) {
        const Site *start = site_at_depth(loop->facts->site, 1);
        if (loop->partner && !loop->in_callee && start && start->bci <= place->bci) return false;
    }
    return true;
}

Costs costs_added(Arena *arena, const Side *better, const Costs *before, const Side *worse,
                  const Costs *after) {
    const Ledger ledger = {arena, better, worse, before, NEW_ARRAY(arena, Costs, before->count)};
    Costs left = {0}, added = {0};
    vec_each (cost, *after) {
        if (is_inlined_only_on(worse, better, cost->site)) continue;
        if (!is_beyond_osr_body(worse, better, cost)) vec_push(arena, left, *cost);
    }
    for (PlaceTrait place = 0; place <= PLACE_TRAITS; place++)
        cancel(&ledger, &left, (Strictness){.subject = true, .code = true, .place = place});
    for (PlaceTrait place = 0; place <= PLACE_TRAITS; place++)
        cancel(&ledger, &left, (Strictness){.subject = true, .place = place});
    cancel(&ledger, &left, (Strictness){.place = PLACE_TRAITS});
    vec_each (cost, left) {
        int shared = find_shared(&ledger, cost);
        Costs *into = shared == NONE ? &added : &ledger.cancelled[shared];
        vec_push(arena, *into, *cost);
    }
    return added;
}
