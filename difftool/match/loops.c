// Pairs the source loops of two bodies, best fit first. Whatever is left is paired if it can be,
// since a rewritten loop must still be judged. Among very many loops, those that are the same in
// some respect are paired first, and the rest are tried only against their neighbours.
#include "difftool/match/side_loops.h"

#include <xxhash.h>

typedef struct {
    Comparison *comparison;
    const Features *features[SIDES];
    int *partners[SIDES];
} Matching;

typedef enum { SAME_IN_ALL, SAME_TEXT, SAME_INSTRUCTIONS, RESPECTS } Respect;

static uint64_t bag_hash(const Bag *bag, uint64_t seed) {
    return XXH3_64bits_withSeed(bag->items, (size_t)bag->count * sizeof *bag->items, seed);
}

// 0 if the loop has nothing to show in this respect.
static uint64_t key_of(const Features *loop, Respect respect) {
    if (respect == SAME_TEXT) return loop->text.count ? bag_hash(&loop->text, 0) : 0;
    if (respect == SAME_INSTRUCTIONS) return bag_hash(&loop->instructions, 0);
    const SourceLoop *facts = loop->view->loop;
    uint64_t seed = (uint64_t)facts->vector_bits << 32 | (uint64_t)facts->checks.count;
    return bag_hash(&loop->text, bag_hash(&loop->instructions, bag_hash(&loop->bytecodes, seed)));
}

static Ints leftovers(const Matching *matching, SideIndex side) {
    Ints left = {0};
    for (int i = 0; i < matching->comparison->sides[side].loops.count; i++) {
        if (matching->partners[side][i] == NONE) vec_push(matching->comparison->arena, left, i);
    }
    return left;
}

static void propose(const Matching *matching, int old, int new, Candidates *candidates) {
    double fit = 0;
    if (loop_fit(matching->comparison, &matching->features[OLD][old], &matching->features[NEW][new],
                 &fit))
        vec_push(matching->comparison->arena, *candidates, (Candidate){old, new, fit});
}

// Loops with one key are paired in order.
static void pair_twins(Matching *matching, Respect respect) {
    Arena *arena = matching->comparison->arena;
    Ints old = leftovers(matching, OLD), new = leftovers(matching, NEW);
    Twins twins = {0};
    Candidates candidates = {0};
    while (new.count) {
        int loop = new.items[--new.count];
        uint64_t key = key_of(&matching->features[NEW][loop], respect);
        if (key) twins_add(arena, &twins, key, loop);
    }
    vec_each (loop, old) {
        int twin = twins_take(&twins, key_of(&matching->features[OLD][*loop], respect));
        if (twin != NONE) propose(matching, *loop, twin, &candidates);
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

static void find_partners(Comparison *comparison) {
    Arena *arena = comparison->arena;
    Side *old = &comparison->sides[OLD], *new = &comparison->sides[NEW];
    Matching matching = {comparison,
                         {loop_features(arena, old), loop_features(arena, new)},
                         {unpaired(arena, old->loops.count), unpaired(arena, new->loops.count)}};
    bool are_many = MIN_OF(old->loops.count, new->loops.count) > 2 * NEARBY_LOOPS;
    for (Respect respect = 0; are_many && respect < RESPECTS; respect++)
        pair_twins(&matching, respect);
    pair_neighbours(&matching);
    for (int i = 0; i < old->loops.count; i++) {
        int partner = matching.partners[OLD][i];
        if (partner == NONE) continue;
        old->loops.items[i].partner = &new->loops.items[partner];
        new->loops.items[partner].partner = &old->loops.items[i];
    }
}

// Loops are split from their neighbours and fused with them, so a host lies near the partner of
// the last loop that has one.
static void find_hosts(Arena *arena, Side *side, Side *other) {
    int place = 0;
    vec_each (orphan, side->loops) {
        if (orphan->partner) place = (int)(orphan->partner - other->loops.items);
        Window near = window_around(place, orphan->partner ? 0 : other->loops.count);
        window_each (index, near) {
            LoopView *candidate = &other->loops.items[index];
            if (!loop_hosts(candidate, orphan)) continue;
            orphan->host = candidate;
            vec_push(arena, candidate->guests, orphan);
            break;
        }
    }
}

bool match_loops(Comparison *comparison, Error *error) {
    Arena *arena = comparison->arena;
    Side *old = &comparison->sides[OLD], *new = &comparison->sides[NEW];
    side_index_calls(arena, new);
    side_add_own_loops(arena, new);
    if (old->method) {
        side_index_calls(arena, old);
        side_add_own_loops(arena, old);
        if (!side_add_callee_loops(arena, old, new, error) ||
            !side_add_callee_loops(arena, new, old, error))
            return false;
        find_partners(comparison);
        find_hosts(arena, old, new);
        find_hosts(arena, new, old);
        side_settle(arena, old);
    }
    side_settle(arena, new);
    return true;
}

void each_loop_pair(const Way *way,
                    void (*visit)(const Way *way, const LoopView *better, const LoopView *worse)) {
    vec_each (worse, way->worse->loops) {
        if (worse->partner || worse->host)
            visit(way, worse->partner ? worse->partner : worse->host, worse);
        vec_each (guest, worse->guests) visit(way, *guest, worse);
    }
}
