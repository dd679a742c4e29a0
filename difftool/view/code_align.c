// Matched loops and blocks are the landmarks. The longest chain of them that kept its order cuts
// both sides into stretches, and the others have moved. Within a stretch, instructions are paired
// only if they have one opcode, and preferably with the same operands.
#include "difftool/view/code_align.h"

enum {
    LEAST_LANDMARK = 3,  // instructions; shorter blocks resemble each other by chance
    MAX_CELLS = 1 << 18, // of one table; longer stretches are halved first
};

typedef struct {
    Ints blocks[SIDES];
    bool may_move, in_order;
} Landmark;

typedef struct {
    Arena *arena;
    const Region *regions;
    InsnKey *const *keys;
    bool *taken[SIDES]; // by block: it is in a landmark
    VEC(Landmark) landmarks;
    Pairings rows;
} Aligner;

typedef struct {
    const int *insns;
    int count;
} Stretch;

static const Graph *graph_of(const Aligner *aligner, SideIndex side) {
    return &aligner->regions[side].method->graph;
}

static int likeness(const InsnKey *old, const InsnKey *new) {
    if (old->opcode != new->opcode) return 0;
    return old->form != new->form ? 1 : 3 + (old->constants == new->constants);
}

static void add_unpaired(Arena *arena, Pairings *rows, Stretch old, Stretch new) {
    for (int i = 0; i < old.count; i++) vec_push(arena, *rows, (Pairing){{old.insns[i], NONE}});
    for (int i = 0; i < new.count; i++) vec_push(arena, *rows, (Pairing){{NONE, new.insns[i]}});
}

// The best total likeness of each pair of suffixes (Needleman and Wunsch, with free gaps).
static const int *score_suffixes(Arena *arena, InsnKey *const *keys, Stretch old, Stretch new) {
    int width = new.count + 1, *best = NEW_ARRAY(arena, int, (old.count + 1) * width);
    for (int i = old.count - 1; i >= 0; i--) {
        for (int j = new.count - 1; j >= 0; j--) {
            int at = i * width + j;
            int paired =
                best[at + width + 1] + likeness(&keys[OLD][old.insns[i]], &keys[NEW][new.insns[j]]);
            best[at] = MAX_OF(paired, MAX_OF(best[at + 1], best[at + width]));
        }
    }
    return best;
}

static Stretch part_of(Stretch whole, int first, int end) {
    return (Stretch){whole.insns + first, end - first};
}

static void align_stretches(const Aligner *aligner, Stretch old, Stretch new, Pairings *rows) {
    if ((int64_t)old.count * new.count > MAX_CELLS) {
        int i = old.count / 2, j = new.count / 2;
        align_stretches(aligner, part_of(old, 0, i), part_of(new, 0, j), rows);
        align_stretches(aligner, part_of(old, i, old.count), part_of(new, j, new.count), rows);
        return;
    }
    Arena scratch = {0};
    const int *best = score_suffixes(&scratch, aligner->keys, old, new);
    int width = new.count + 1, old_done = 0, new_done = 0;
    for (int i = 0, j = 0; i < old.count && j < new.count;) {
        int at = i * width + j;
        int score = likeness(&aligner->keys[OLD][old.insns[i]], &aligner->keys[NEW][new.insns[j]]);
        if (score && best[at] == best[at + width + 1] + score) {
            add_unpaired(aligner->arena, rows, part_of(old, old_done, i),
                         part_of(new, new_done, j));
            vec_push(aligner->arena, *rows, (Pairing){{old.insns[i], new.insns[j]}});
            old_done = ++i;
            new_done = ++j;
        } else if (best[at] == best[at + 1]) {
            j++;
        } else {
            i++;
        }
    }
    add_unpaired(aligner->arena, rows, part_of(old, old_done, old.count),
                 part_of(new, new_done, new.count));
    arena_free(&scratch);
}

static Pairings align_blocks(const Aligner *aligner, const Ints blocks[SIDES]) {
    Ints insns[SIDES];
    for (SideIndex side = OLD; side < SIDES; side++) {
        insns[side] =
            (Ints){NEW(aligner->arena, int), 0, 1}; // even an empty stretch has an address
        vec_each (index, blocks[side]) {
            const Block *block = &graph_of(aligner, side)->blocks.items[*index];
            for (int i = block->first; i < block->end; i++)
                vec_push(aligner->arena, insns[side], i);
        }
    }
    Pairings rows = {0};
    align_stretches(aligner, (Stretch){insns[OLD].items, insns[OLD].count},
                    (Stretch){insns[NEW].items, insns[NEW].count}, &rows);
    return rows;
}

static void take(Aligner *aligner, const Landmark *landmark, bool taken) {
    for (SideIndex side = OLD; side < SIDES; side++) {
        vec_each (block, landmark->blocks[side]) aligner->taken[side][*block] = taken;
    }
}

static void add_landmark(Aligner *aligner, Landmark landmark) {
    if (!landmark.blocks[OLD].count || !landmark.blocks[NEW].count) return;
    take(aligner, &landmark, true);
    vec_push(aligner->arena, aligner->landmarks, landmark);
}

// The side's blocks that no landmark has: those of one machine loop, or with NONE all of them.
static Region free_blocks(const Aligner *aligner, SideIndex side, int loop) {
    Region rest = {aligner->regions[side].method};
    vec_each (block, aligner->regions[side].blocks) {
        if (!aligner->taken[side][*block] &&
            (loop == NONE || graph_of(aligner, side)->blocks.items[*block].loop == loop))
            vec_push(aligner->arena, rest.blocks, *block);
    }
    return rest;
}

static void find_landmarks(Aligner *aligner, const Pairings *loops) {
    vec_each (pair, *loops) {
        add_landmark(aligner, (Landmark){{free_blocks(aligner, OLD, pair->at[OLD]).blocks,
                                          free_blocks(aligner, NEW, pair->at[NEW]).blocks},
                                         .may_move = true});
    }
    Region old = free_blocks(aligner, OLD, NONE), new = free_blocks(aligner, NEW, NONE);
    const int *partners = match_blocks(aligner->arena, &old, &new);
    if (!new.blocks.items) return;
    for (int i = 0; i < old.blocks.count; i++) {
        if (partners[i] == NONE) continue;
        int *from = &old.blocks.items[i], *to = &new.blocks.items[partners[i]];
        const Block *before = &old.method->graph.blocks.items[*from],
                    *after = &new.method->graph.blocks.items[*to];
        bool is_long =
            MIN_OF(before->end - before->first, after->end - after->first) >= LEAST_LANDMARK;
        bool are_same = method_block_fingerprints(old.method)[*from] ==
                        method_block_fingerprints(new.method)[*to];
        if (is_long || after->cold)
            add_landmark(aligner, (Landmark){{{from, 1}, {to, 1}}, are_same});
    }
}

static int start_of(const Landmark *landmark, SideIndex side) {
    return landmark->blocks[side].items[0];
}

static int by_new_place(const void *left, const void *right) {
    return start_of(left, NEW) - start_of(right, NEW);
}

// The longest increasing subsequence of the old places, by patience sorting.
static void mark_longest_chain(Aligner *aligner) {
    Landmark *all = aligner->landmarks.items;
    int count = aligner->landmarks.count, length = 0;
    int *ends = unpaired(aligner->arena, count), *before = unpaired(aligner->arena, count);
    for (int i = 0; i < count; i++) {
        int low = 0;
        for (int high = length; low < high;) {
            int middle = (low + high) / 2;
            if (start_of(&all[ends[middle]], OLD) < start_of(&all[i], OLD)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (low) before[i] = ends[low - 1];
        ends[low] = i;
        length += low == length;
    }
    for (int i = length ? ends[length - 1] : NONE; i != NONE; i = before[i]) all[i].in_order = true;
}

static void add_rows_of(Aligner *aligner, const Landmark *landmark) {
    if (!landmark->in_order && !landmark->may_move) return;
    Pairings rows = align_blocks(aligner, landmark->blocks);
    vec_each (row, rows) {
        row->moved = !landmark->in_order;
        vec_push(aligner->arena, aligner->rows, *row);
    }
}

// Adds the stretch that ends at landmark `end`, or with the region, and among its rows the moved
// landmarks from `first` on. `done` counts the blocks of each region that have been passed.
static void add_stretch(Aligner *aligner, int first, int end, int done[SIDES]) {
    const Landmark *all = aligner->landmarks.items;
    Ints blocks[SIDES] = {{0}};
    for (SideIndex side = OLD; side < SIDES; side++) {
        const Ints *region = &aligner->regions[side].blocks;
        for (; done[side] < region->count; done[side]++) {
            int block = region->items[done[side]];
            if (end < aligner->landmarks.count && block == start_of(&all[end], side)) break;
            if (!aligner->taken[side][block]) vec_push(aligner->arena, blocks[side], block);
        }
    }
    Pairings rows = align_blocks(aligner, blocks);
    vec_each (row, rows) {
        while (first < end && row->at[NEW] != NONE &&
               start_of(&all[first], NEW) < graph_of(aligner, NEW)->block_of[row->at[NEW]])
            add_rows_of(aligner, &all[first++]);
        vec_push(aligner->arena, aligner->rows, *row);
    }
    while (all && first <= end && first < aligner->landmarks.count)
        add_rows_of(aligner, &all[first++]);
}

static void align_regions(Aligner *aligner, const Pairings *loops) {
    aligner->landmarks.count = 0;
    if (aligner->regions[OLD].blocks.count && aligner->regions[NEW].blocks.count)
        find_landmarks(aligner, loops);
    vec_sort(aligner->landmarks, by_new_place);
    mark_longest_chain(aligner);
    vec_each (landmark, aligner->landmarks)
        take(aligner, landmark, landmark->in_order || landmark->may_move);
    int done[SIDES] = {0}, count = aligner->landmarks.count;
    for (int first = 0, end = 0; first <= count; first = ++end) {
        while (end < count && !aligner->landmarks.items[end].in_order) end++;
        add_stretch(aligner, first, end, done);
    }
}

Pairings code_align(Arena *arena, const Region regions[SIDES], InsnKey *const keys[SIDES],
                    const Pairings *loops) {
    Region hot[SIDES], cold[SIDES];
    Aligner aligner = {arena, hot, keys};
    for (SideIndex side = OLD; side < SIDES; side++) {
        const Method *method = regions[side].method;
        hot[side] = cold[side] = (Region){method};
        aligner.taken[side] = NEW_ARRAY(arena, bool, method ? method->graph.blocks.count : 0);
        for (int i = 0; method && i < regions[side].blocks.count; i++) {
            int block = regions[side].blocks.items[i];
            Region *part = method->graph.blocks.items[block].cold ? &cold[side] : &hot[side];
            vec_push(arena, part->blocks, block);
        }
    }
    align_regions(&aligner, loops);
    aligner.regions = cold;
    align_regions(&aligner, &(Pairings){0});
    return aligner.rows;
}
