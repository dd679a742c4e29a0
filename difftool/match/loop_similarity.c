// How alike two loops are. Lines, bytecode indexes and order all move in harmless edits, so loops
// are known by what they do: their work, the arrays and fields that they use, their bytecodes, and
// the instructions of their scalar copy.
#include "difftool/match/loops.h"

#include "normalizer/names.h"

static void add_bytecodes(Arena *arena, const MatchedLoop *loop, Bag *bytecodes) {
    Sites counted = {0};
    vec_each (part, loop->facts->parts) {
        loop_each_insn (insn, &loop->method->graph, *part) {
            const Note *note = &insn->note;
            if (!note->bytecode || !note->site || sites_contain(&counted, note->site)) continue;
            sites_add_once(arena, &counted, note->site);
            bag_add_bytecode(arena, bytecodes, note->bytecode);
        }
    }
    bag_close(bytecodes);
}

static const Origin *root_of(const Origin *origin) {
    while (origin->holder) origin = origin->holder;
    return origin;
}

static void add_places(Arena *arena, const MatchedLoop *loop, const SourceLoop *facts,
                       Features *features) {
    HeapAccesses accesses = loop_accesses(loop->tracer, loop_plainest_part(loop->method, facts));
    if (facts == loop->facts) features->accesses = accesses.count;
    vec_each (access, accesses) {
        bag_add_word(arena, &features->places, access->place->name);
        bag_add_word(arena, &features->roots, root_of(access->place)->name);
        features->uses_only_parameters &= access->place->root == ORIGIN_PARAMETER;
    }
}

static Features features_of(Arena *arena, const MatchedLoop *loop) {
    const Method *method = loop->method;
    Features features = {loop, .uses_only_parameters = true};
    add_bytecodes(arena, loop, &features.bytecodes);
    vec_each (block, method->graph.loops.items[loop_plainest_part(method, loop->facts)].blocks)
        bag_add_block(arena, &features.instructions, &method->graph, *block);
    bag_close(&features.instructions);

    // An outer loop does little itself, and is known by the loops in it.
    add_places(arena, loop, loop->facts, &features);
    vec_each (child, loop->facts->children)
        add_places(arena, loop, &method->loops.items[*child], &features);
    bag_close_as_set(&features.places);
    bag_close_as_set(&features.roots);
    return features;
}

Features *loop_features(Arena *arena, const Side *side) {
    Features *features = NEW_ARRAY(arena, Features, side->loops.count);
    for (int i = 0; i < side->loops.count; i++)
        features[i] = features_of(arena, &side->loops.items[i]);
    return features;
}

static const char *owner_of(const MatchedLoop *loop) {
    return loop->facts->site ? loop->facts->site->method : loop->method->body->name;
}

static bool is_same_place(const Site *a, const Site *b) {
    for (; a && b; a = a->caller, b = b->caller) {
        if (a->bci != b->bci || !same(a->method, b->method)) return false;
    }
    return a == b;
}

static bool is_inlined_alike(const Site *a, const Site *b) {
    for (; a && b; a = a->caller, b = b->caller) {
        if (!same(a->method, b->method)) return false;
    }
    return a == b;
}

static bool has_inner_loop(const MatchedLoop *loop) { return loop->facts->children.count; }

static bool has_call(const MatchedLoop *loop) {
    vec_each (work, loop->work) {
        if (work->kind == STATEMENT_CALL) return true;
    }
    return false;
}

static bool is_called_by(const Side *side, const MatchedLoop *loop) {
    for (const Site *site = loop->facts->site; site && site->caller; site = site->caller) {
        if (side_calls_named(side, name_method_part(site->method))->calls.count) return true;
    }
    return false;
}

typedef struct {
    double similarity; // from 0 to 1
    bool shares_work;
} Likeness;

static Likeness likeness_of(const Features *a, const Features *b) {
    double code = (bag_similarity(&a->bytecodes, &b->bytecodes) +
                   bag_similarity(&a->instructions, &b->instructions)) /
                  2;
    double places = bag_similarity(&a->places, &b->places);
    Likeness likeness = {code};
    if (a->loop->work.count && b->loop->work.count) {
        double work = statements_likeness(&a->loop->work, &b->loop->work, &likeness.shares_work);
        likeness.similarity = 0.5 * work + 0.4 * code + 0.1 * places;
    } else if (a->places.count || b->places.count) {
        likeness.similarity = 0.6 * code + 0.4 * places;
    }
    return likeness;
}

// As when a loop gives way to System.arraycopy(), and an unrelated loop is added.
static bool was_replaced_by_call(const Side *sides, const MatchedLoop *old,
                                 const MatchedLoop *new) {
    if (has_call(new) || new->in_callee || !old->work.count) return false;
    return sides[NEW].calls_outside_loops > sides[OLD].calls_outside_loops;
}

// Only a parameter is surely another object than the one that has another name.
static bool use_other_parameters(const Features *old, const Features *new) {
    if (old->loop->in_callee || new->loop->in_callee) return false;
    if (!same(old->loop->method->body->signature, new->loop->method->body->signature)) return false;
    if (!old->uses_only_parameters || !new->uses_only_parameters) return false;
    return old->roots.count && new->roots.count && !bag_shared(&old->roots, &new->roots);
}

// Two leftovers are taken for one rewritten loop unless something says that they are not.
static bool may_be_same(const Side *sides, const Features *before, const Features *after,
                        Likeness likeness) {
    const MatchedLoop *old = before->loop, *new = after->loop;
    bool are_alike = likeness.similarity >= 0.5;
    if (!are_alike && !likeness.shares_work) {
        if (was_replaced_by_call(sides, old, new)) return false;
        if (use_other_parameters(before, after)) return false;
    }
    if (same(owner_of(old), owner_of(new))) return true;
    bool both_in_jdk = name_is_jdk(owner_of(old)) && name_is_jdk(owner_of(new));
    bool moved_out_of_sight = is_called_by(&sides[NEW], old) || is_called_by(&sides[OLD], new);
    if (both_in_jdk)
        return same(name_method_part(owner_of(old)), name_method_part(owner_of(new))) &&
               !moved_out_of_sight;
    return are_alike || !moved_out_of_sight;
}

// Likeness is worth up to 1. The rest only decides between loops that are about equally alike, and
// then prefers the pairing that raises no alarm.
static double score(const MatchedLoop *old, const MatchedLoop *new, double similarity,
                    double distance) {
    const SourceLoop *a = old->facts, *b = new->facts;
    bool has_kept_size = old->method->body->bytecode_size == new->method->body->bytecode_size;
    double hints = 4.0 * (has_inner_loop(old) == has_inner_loop(new));
    hints += 2.0 * same(owner_of(old), owner_of(new));
    hints += 2.0 * is_inlined_alike(a->site, b->site);
    hints += 3.0 * (has_kept_size && a->site && is_same_place(a->site, b->site));
    hints += a->vector_bits == b->vector_bits;
    hints += a->checks.count == b->checks.count;
    return similarity + 0.04 * (hints - 0.5 * distance);
}

bool loop_fit(const Side sides[SIDES], const Features *old, const Features *new, double *fit) {
    // Two callees' loops are compared with their own methods, if those are chosen.
    if (old->loop->in_callee && new->loop->in_callee) return false;
    int apart = (int)((old->loop - sides[OLD].loops.items) - (new->loop - sides[NEW].loops.items));
    double distance =
        (double)MAX_OF(apart, -apart) / MAX_OF(sides[OLD].loops.count, sides[NEW].loops.count);
    Likeness likeness = likeness_of(old, new);
    *fit = score(old->loop, new->loop, likeness.similarity, distance);
    return may_be_same(sides, old, new, likeness);
}
