// Follows each statement to the loop that has it on the other side. Most stay in their loop's
// partner. Where one does not, loops were split or fused, and a loop that has no partner becomes a
// piece of the loop that its work came from.
#include "difftool/match/loops.h"

void sides_find_twins(Arena *arena, Side sides[SIDES]) {
    Numbering shapes[SIDES] = {{0}};
    for (SideIndex side = 0; side < SIDES; side++) {
        vec_each (loop, sides[side].loops) {
            vec_each (work, loop->work) numbering_add(arena, &shapes[side], statement_shape(work));
        }
    }
    for (SideIndex side = 0; side < SIDES; side++) {
        const Numbering *others = &shapes[side == OLD ? NEW : OLD];
        vec_each (loop, sides[side].loops) {
            vec_each (work, loop->work)
                work->has_twin = numbering_find(others, statement_shape(work)) >= 0;
        }
    }
}

// All the work of one side, numbered.
typedef struct {
    VEC(Statement *) items;
    int *first_of_loop;
} Listed;

static Listed list_work(Arena *arena, Side *side) {
    Listed listed = {.first_of_loop = NEW_ARRAY(arena, int, side->loops.count)};
    vec_each (loop, side->loops) {
        listed.first_of_loop[loop - side->loops.items] = listed.items.count;
        vec_each (work, loop->work) {
            work->loop = loop;
            vec_push(arena, listed.items, work);
        }
    }
    return listed;
}

// Among equals, a statement stays in its loop, and keeps its pace.
static void propose(Arena *arena, const MatchedLoop *old, int first_old, const MatchedLoop *new,
                    int first_new, Candidates *candidates) {
    if (old->in_callee && new->in_callee) return;
    for (int i = 0; i < old->work.count; i++) {
        for (int j = 0; j < new->work.count; j++) {
            const Statement *a = &old->work.items[i], *b = &new->work.items[j];
            double likeness = statement_likeness(a, b);
            if (!statement_is_same(a, b, likeness)) continue;
            double hints = 0.06 * (old->partner == new) + 0.03 * (a->is_scalar == b->is_scalar);
            vec_push(arena, *candidates,
                     (Candidate){first_old + i, first_new + j, likeness + hints});
        }
    }
}

// Loops are split from their neighbours and fused with them, so a loop's work lies near the partner
// of the last loop that has one.
static void pair_work(Arena *arena, Side *old, Side *new) {
    enum { NEIGHBOURS = 12 };
    Listed before = list_work(arena, old), after = list_work(arena, new);
    Candidates candidates = {0};
    int place = 0;
    for (int i = 0; i < old->loops.count; i++) {
        const MatchedLoop *loop = &old->loops.items[i];
        if (loop->partner) place = (int)(loop->partner - new->loops.items);
        int end = MIN_OF(place + NEIGHBOURS + 1, new->loops.count);
        for (int j = MAX_OF(place - NEIGHBOURS, 0); j < end; j++)
            propose(arena, loop, before.first_of_loop[i], &new->loops.items[j],
                    after.first_of_loop[j], &candidates);
    }
    int *partners = unpaired(arena, before.items.count);
    pair_best_first(&candidates, partners, unpaired(arena, after.items.count));
    for (int i = 0; i < before.items.count; i++) {
        if (partners[i] == NONE) continue;
        before.items.items[i]->counterpart = after.items.items[partners[i]];
        after.items.items[partners[i]]->counterpart = before.items.items[i];
    }
}

static void find_pieces(Arena *arena, Side *side, Side *other) {
    vec_each (loop, side->loops) {
        vec_each (work, loop->work) {
            if (!work->counterpart || !loop_is_unmatched(loop)) continue;
            MatchedLoop *whole = &other->loops.items[work->counterpart->loop - other->loops.items];
            if (!whole->partner || whole->facts->children.count) continue;
            // The loop around it continues as the whole, into which this one was unrolled.
            if (whole->partner == side_loop(side, loop->parent)) continue;
            loop->piece_of = whole;
            vec_push(arena, whole->pieces, loop);
        }
    }
}

void sides_follow_work(Arena *arena, Side sides[SIDES]) {
    pair_work(arena, &sides[OLD], &sides[NEW]);
    find_pieces(arena, &sides[OLD], &sides[NEW]);
    find_pieces(arena, &sides[NEW], &sides[OLD]);
}
