// Sets one side's allocations or locks against the other's. Sites move with every edit, so they
// cancel by kind: first like against like, and last any against any, since a renamed class or a
// char[] that became a byte[] costs the same. None cancels one that lies deeper in loops.
#include "difftool/compare/comparison.h"

typedef enum { SAME_STATEMENT, SAME_SUBJECT, ANYTHING, STRICTNESS_COUNT } Strictness;

static const char *statement_of(Arena *arena, const Side *side, const Cost *cost) {
    const Site *site = site_in_user_code(cost->site);
    return site ? source_statement(arena, side->snapshot, site->method, site->line) : NULL;
}

static const Method *method_of(const Side *side, const Cost *cost) {
    return cost->loop == NONE ? side->method : side_loop(side, cost->loop)->method;
}

// A loop that only one side has may be one that the other side unrolled away, so it adds no depth.
static int depth_of(const Side *side, const Cost *cost) {
    if (cost->loop == NONE) return 0;
    const LoopView *innermost = side_loop(side, cost->loop);
    int depth = 0;
    vec_each (view, side->loops)
        depth +=
            (view == innermost || loop_is_inside(innermost, view)) && (view->partner || view->host);
    return MAX_OF(depth, 1);
}

static bool cancels(const Way *way, const Cost *before, const Cost *after, Strictness strictness) {
    if (depth_of(way->worse, after) > depth_of(way->better, before)) return false;
    // A monitor takes two atomic operations and more.
    if (strictness == ANYTHING)
        return !same(before->subject, LOCK_ATOMIC) || same(after->subject, LOCK_ATOMIC);
    if (!same(before->subject, after->subject)) return false;
    return strictness == SAME_SUBJECT || same(statement_of(way->arena, way->better, before),
                                              statement_of(way->arena, way->worse, after));
}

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

// `spent` holds, for each of the better side's costs, those that it has cancelled.
static int find_canceller(const Way *way, const Costs *better, const Costs *spent,
                          const Cost *after, Strictness strictness, bool sharing) {
    int match = NONE;
    for (int i = 0; i < better->count; i++) {
        const Cost *before = &better->items[i];
        if (!cancels(way, before, after, strictness) ||
            (spent[i].count && !(sharing && is_on_another_branch(way, before, &spent[i], after))))
            continue;
        // A deep one is saved for another that is as deep.
        if (match == NONE ||
            depth_of(way->better, before) < depth_of(way->better, &better->items[match]))
            match = i;
    }
    return match;
}

static void cancel(const Way *way, const Costs *better, Costs *spent, Costs *left,
                   Strictness strictness, bool sharing) {
    int kept = 0;
    vec_each (after, *left) {
        int match = find_canceller(way, better, spent, after, strictness, sharing);
        if (match == NONE) {
            left->items[kept++] = *after;
        } else {
            vec_push(way->arena, spent[match], *after);
        }
    }
    left->count = kept;
}

Costs costs_gained(const Way *way, const Costs *better, const Costs *worse) {
    Costs left = {0}, *spent = NEW_ARRAY(way->arena, Costs, better->count);
    vec_each (cost, *worse) {
        if (!side_hides(way->better, way->worse, cost->site)) vec_push(way->arena, left, *cost);
    }
    for (Strictness strictness = 0; strictness < STRICTNESS_COUNT; strictness++)
        cancel(way, better, spent, &left, strictness, false);
    cancel(way, better, spent, &left, ANYTHING, true);
    return left;
}
