#include "difftool/match/blocks.h"

// Blocks are compared only with those near their expected place, which keeps the work linear.
enum { SEARCH_WINDOW = 24 };

Region region_of_method(Arena *arena, const Method *method) {
    Region region = {.method = method};
    for (int block = 0; block < method->graph.blocks.count; block++) {
        if (!method->graph.blocks.items[block].cold) vec_push(arena, region.blocks, block);
    }
    return region;
}

Region region_of_loop(const Method *method, int machine_loop) {
    return (Region){method, method->graph.loops.items[machine_loop].blocks};
}

static const Block *block_at(const Region *region, int position) {
    return &region->method->graph.blocks.items[region->blocks.items[position]];
}

static uint64_t fingerprint_at(const Region *region, int position) {
    return method_block_fingerprints(region->method)[region->blocks.items[position]];
}

// Blocks with one fingerprint are paired in order.
static void match_identical(Arena *arena, const Region *old, const Region *new, int *partner_of_old,
                            int *partner_of_new) {
    Buckets buckets = {0};
    for (int j = new->blocks.count - 1; j >= 0; j--)
        buckets_add(arena, &buckets, fingerprint_at(new, j), j);
    for (int i = 0; i < old->blocks.count; i++) {
        partner_of_old[i] = buckets_take(&buckets, fingerprint_at(old, i));
        if (partner_of_old[i] != NONE) partner_of_new[partner_of_old[i]] = i;
    }
}

static Bag *bags_of(Arena *arena, const Region *region) {
    Bag *bags = NEW_ARRAY(arena, Bag, region->blocks.count);
    for (int i = 0; i < region->blocks.count; i++) {
        bag_add_block(arena, &bags[i], &region->method->graph, region->blocks.items[i]);
        bag_close(&bags[i]);
    }
    return bags;
}

static bool is_header(const Region *region, int position) {
    int loop = block_at(region, position)->loop;
    return loop != NONE &&
           region->method->graph.loops.items[loop].header == region->blocks.items[position];
}

static uint64_t dominator_fingerprint(const Region *region, int position) {
    int dominator = block_at(region, position)->dominator;
    return dominator == NONE ? 0 : method_block_fingerprints(region->method)[dominator];
}

static double place_score(const Region *old, int i, const Region *new, int j) {
    bool both_headers = is_header(old, i) && is_header(new, j);
    bool same_dominator = dominator_fingerprint(old, i) == dominator_fingerprint(new, j);
    return 0.4 * both_headers + 0.2 * same_dominator +
           0.05 * (block_at(old, i)->successors.count == block_at(new, j)->successors.count);
}

int *match_blocks(Arena *arena, const Region *old, const Region *new) {
    static const double enough = 0.4;
    int *partner_of_old = unpaired(arena, old->blocks.count),
        *partner_of_new = unpaired(arena, new->blocks.count);
    match_identical(arena, old, new, partner_of_old, partner_of_new);
    const Bag *old_bags = bags_of(arena, old), *new_bags = bags_of(arena, new);
    Candidates candidates = {0};
    for (int i = 0, expected = 0; i < old->blocks.count; i++, expected++) {
        if (partner_of_old[i] != NONE) {
            expected = partner_of_old[i];
            continue;
        }
        int end = MIN_OF(expected + SEARCH_WINDOW, new->blocks.count);
        for (int j = MAX_OF(expected - SEARCH_WINDOW, 0); j < end; j++) {
            double score = bag_similarity(&old_bags[i], &new_bags[j]) + place_score(old, i, new, j);
            if (score >= enough)
                vec_push(arena, candidates,
                         (Candidate){i, j, score - 0.001 * MAX_OF(j - expected, expected - j)});
        }
    }
    pair_best_first(&candidates, partner_of_old, partner_of_new);
    return partner_of_old;
}

Region region_of_whole(Arena *arena, const Method *method) {
    Region region = {.method = method};
    for (int block = 0; block < method->graph.blocks.count; block++)
        vec_push(arena, region.blocks, block);
    return region;
}

int count_changed_blocks(Arena *arena, const Method *old, const Method *new) {
    Region before = region_of_whole(arena, old), after = region_of_whole(arena, new);
    int *partner_of_new = unpaired(arena, after.blocks.count), changed = 0;
    match_identical(arena, &before, &after, unpaired(arena, before.blocks.count), partner_of_new);
    for (int block = 0; block < after.blocks.count; block++)
        changed += partner_of_new[block] == NONE;
    return changed;
}
