// Pairs the source loops of two bodies, best fit first. Whatever is left is paired if it can be,
// since a rewritten loop must still be judged. Among very many loops, those that are the same in
// some respect are paired first, and the rest are tried only against their neighbours.
#include "difftool/match/loops.h"

typedef struct {
    Arena *arena;
    const Side *sides;
    const Features *features[SIDES];
    int *partners[SIDES];
} Matching;

typedef enum { SAME_IN_ALL, SAME_INSTRUCTIONS, SAME_WORK, SAME_PLACES, KEY_KINDS } KeyKind;

// 0 if the loop has nothing to show for this kind of key.
static uint64_t key_of(const Features *features, KeyKind kind) {
    if (kind == SAME_PLACES) return features->places.count ? bag_hash(&features->places, 0) : 0;
    if (kind == SAME_INSTRUCTIONS) return bag_hash(&features->instructions, 0);
    uint64_t work = 0;
    vec_each (statement, features->loop->work) work += statement_shape(statement);
    if (kind == SAME_WORK) return work;
    const SourceLoop *facts = features->loop->facts;
    uint64_t key = work + ((uint64_t)facts->vector_bits << 32 | (uint64_t)facts->checks.count);
    key = bag_hash(&features->places, key);
    key = bag_hash(&features->bytecodes, key);
    return bag_hash(&features->instructions, key);
}

static Ints leftovers(const Matching *matching, SideIndex side) {
    Ints left = {0};
    for (int i = 0; i < matching->sides[side].loops.count; i++) {
        if (matching->partners[side][i] == NONE) vec_push(matching->arena, left, i);
    }
    return left;
}

static void propose(const Matching *matching, int old, int new, Candidates *candidates) {
    double fit = 0;
    if (loop_fit(matching->sides, &matching->features[OLD][old], &matching->features[NEW][new],
                 &fit))
        vec_push(matching->arena, *candidates, (Candidate){old, new, fit});
}

// Loops with one key are paired in order.
static void pair_equal_keys(Matching *matching, KeyKind kind) {
    Arena *arena = matching->arena;
    Ints old = leftovers(matching, OLD), new = leftovers(matching, NEW);
    Buckets buckets = {0};
    Candidates candidates = {0};
    while (new.count) {
        int loop = new.items[--new.count];
        uint64_t key = key_of(&matching->features[NEW][loop], kind);
        if (key) buckets_add(arena, &buckets, key, loop);
    }
    vec_each (loop, old) {
        int equal = buckets_take(&buckets, key_of(&matching->features[OLD][*loop], kind));
        if (equal != NONE) propose(matching, *loop, equal, &candidates);
    }
    pair_best_first(&candidates, matching->partners[OLD], matching->partners[NEW]);
}

// The loops, among `others`, that lie about as far along as `index` does among `count`.
static Window facing(int index, int count, int others) {
    return window_around((int)((int64_t)index * others / count), others);
}

// Goes through the side that has more, so that each of them is tried.
static void pair_neighbours(Matching *matching) {
    Ints old = leftovers(matching, OLD), new = leftovers(matching, NEW);
    bool has_shrunk = old.count > new.count;
    const Ints *more = has_shrunk ? &old : &new, *fewer = has_shrunk ? &new : &old;
    Candidates candidates = {0};
    for (int i = 0; i < more->count; i++) {
        Window near = facing(i, more->count, fewer->count);
        window_each (j, near)
            propose(matching, old.items[has_shrunk ? i : j], new.items[has_shrunk ? j : i],
                    &candidates);
    }
    pair_best_first(&candidates, matching->partners[OLD], matching->partners[NEW]);
}

// An inner loop with few trips may be unrolled into the loop around it. That loop then has the
// inner loop's work, several times over, but it is the outer loop that it continues.
static void lift_unrolled(Matching *matching, SideIndex side) {
    SideIndex other = side == OLD ? NEW : OLD;
    int *partners = matching->partners[side];
    for (int inner = 0; inner < matching->sides[side].loops.count; inner++) {
        int outer = matching->sides[side].loops.items[inner].parent, flat = partners[inner];
        if (flat == NONE || outer == NONE || partners[outer] != NONE) continue;
        const Features *before = &matching->features[side][inner];
        const Features *after = &matching->features[other][flat];
        if (!before->accesses || after->accesses < 2 * before->accesses) continue;
        int around = after->loop->parent;
        if (around != NONE && matching->partners[other][around] == NONE) continue;
        partners[inner] = NONE;
        partners[outer] = flat;
        matching->partners[other][flat] = outer;
    }
}

static void find_partners(Arena *arena, Side sides[SIDES]) {
    Side *old = &sides[OLD], *new = &sides[NEW];
    Matching matching = {arena,
                         sides,
                         {loop_features(arena, old), loop_features(arena, new)},
                         {unpaired(arena, old->loops.count), unpaired(arena, new->loops.count)}};
    bool are_many = MIN_OF(old->loops.count, new->loops.count) > 2 * NEARBY_LOOPS;
    for (KeyKind kind = 0; are_many && kind < KEY_KINDS; kind++) pair_equal_keys(&matching, kind);
    pair_neighbours(&matching);
    lift_unrolled(&matching, OLD);
    lift_unrolled(&matching, NEW);
    for (int i = 0; i < old->loops.count; i++) {
        int partner = matching.partners[OLD][i];
        if (partner == NONE) continue;
        old->loops.items[i].partner = &new->loops.items[partner];
        new->loops.items[partner].partner = &old->loops.items[i];
    }
}

bool match_loops(Arena *arena, Side sides[SIDES], const Snapshot *const snapshots[SIDES],
                 Error *error) {
    Side *old = &sides[OLD], *new = &sides[NEW];
    side_index_calls(arena, new);
    side_add_own_loops(arena, new);
    if (old->method) {
        side_index_calls(arena, old);
        side_add_own_loops(arena, old);
        if (!side_add_callee_loops(arena, old, snapshots[OLD], new, error)) return false;
        if (!side_add_callee_loops(arena, new, snapshots[NEW], old, error)) return false;
        side_index_landmarks(arena, old);
        side_index_landmarks(arena, new);
        side_find_work(arena, old);
        side_find_work(arena, new);
        sides_find_twins(arena, sides);
        // The lists do not grow from here on, so loops can point to each other.
        find_partners(arena, sides);
        sides_follow_work(arena, sides);
        side_finish(arena, old);
    }
    side_finish(arena, new);
    return true;
}
