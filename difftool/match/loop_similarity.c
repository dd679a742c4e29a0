// How alike two loops are. Lines, bytecode indexes and order all move in harmless edits, so loops
// are known by what they are made of: their text where there is source, their bytecodes, and the
// instructions of their scalar copy.
#include "difftool/match/loops.h"

#include "normalizer/names.h"

// A pre or post loop is the same scalar code whether or not the main loop was vectorized.
static int plainest_part(const MatchedLoop *loop) {
    const Loop *loops = loop->method->graph.loops.items;
    int best = loop->facts->main;
    vec_each (part, loop->facts->parts) {
        if (loop->method->machine_loops[*part].part != PART_OUTER &&
            loops[*part].stride <= loops[best].stride)
            best = *part;
    }
    return best;
}

static Features features_of(Arena *arena, const MatchedLoop *loop) {
    const Graph *graph = &loop->method->graph;
    Features features = {loop};
    Sites counted = {0};
    vec_each (statement, loop->statements) bag_add_source(arena, &features.text, *statement);
    vec_each (block, graph->loops.items[plainest_part(loop)].blocks)
        bag_add_block(arena, &features.instructions, graph, *block);
    vec_each (part, loop->facts->parts) {
        loop_each_insn (insn, graph, *part) {
            if (!insn->note.bytecode || !insn->note.site ||
                sites_contain(&counted, insn->note.site))
                continue;
            sites_add_once(arena, &counted, insn->note.site);
            bag_add(arena, &features.bytecodes, insn->note.bytecode, strlen(insn->note.bytecode));
        }
    }
    bag_close(&features.text);
    bag_close(&features.bytecodes);
    bag_close(&features.instructions);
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

static bool has_inner_loop(const MatchedLoop *loop) { return loop->facts->children.count; }

static bool is_called_by(const Side *side, const MatchedLoop *loop) {
    for (const Site *site = loop->facts->site; site && site->caller; site = site->caller) {
        if (side_calls_named(side, name_method_part(site->method))->calls.count) return true;
    }
    return false;
}

// The length of the name that a statement assigns to, as in "sum[i] = ...", or 0.
static size_t assigned_name(const char *statement) {
    size_t length = strcspn(statement, " [(=+-*^|&");
    const char *rest = skip_blanks(statement + length);
    if (*rest == '(' || is_letter(*rest)) return 0; // a call, or a declaration
    return strchr(rest, '=') ? length : 0;
}

// Whether the loop has the statement, or another that assigns to the same name.
static bool has_statement(const MatchedLoop *loop, const char *statement) {
    size_t length = assigned_name(statement);
    vec_each (other, loop->statements) {
        if (same(*other, statement)) return true;
        if (length && assigned_name(*other) == length && strncmp(*other, statement, length) == 0)
            return true;
    }
    return false;
}

static bool does_work(const char *statement) { return strpbrk(statement, "=("); }

// As when a loop gives way to System.arraycopy(), and an unrelated loop is added.
static bool was_replaced_by_call(const Side *from, const MatchedLoop *loop, const Side *to,
                                 const Features *successor) {
    const MatchedLoop *other = successor->loop;
    if (successor->has_call || other->in_callee) return false;
    if (loop->statements.count < 2 || other->statements.count < 2) return false;
    if (to->calls_outside_loops <= from->calls_outside_loops) return false;
    for (int i = 1; i < loop->statements.count; i++) {
        if (does_work(loop->statements.items[i]) && has_statement(other, loop->statements.items[i]))
            return false;
    }
    return true;
}

// Two leftovers are taken for one rewritten loop unless something says that they are not.
static bool may_be_same(const Side *sides, const MatchedLoop *old, const Features *successor,
                        double similarity) {
    static const double alike = 0.5;
    const MatchedLoop *new = successor->loop;
    if (similarity < alike && was_replaced_by_call(&sides[OLD], old, &sides[NEW], successor))
        return false;
    if (same(owner_of(old), owner_of(new))) return true;
    bool both_in_jdk = name_is_jdk(owner_of(old)) && name_is_jdk(owner_of(new));
    bool moved_out_of_sight = is_called_by(&sides[NEW], old) || is_called_by(&sides[OLD], new);
    if (both_in_jdk)
        return same(name_method_part(owner_of(old)), name_method_part(owner_of(new))) &&
               !moved_out_of_sight;
    return similarity >= alike || !moved_out_of_sight;
}

// Likeness is worth up to 1. The rest only decides between loops that are about equally alike, and
// then prefers the pairing that raises no alarm.
static double score(const MatchedLoop *old, const MatchedLoop *new, double similarity,
                    double distance) {
    const SourceLoop *a = old->facts, *b = new->facts;
    bool same_text = loops_have_same_text(old, new);
    double hints = 4.0 * (has_inner_loop(old) == has_inner_loop(new)) +
                   2.0 * same(owner_of(old), owner_of(new)) + (a->vector_bits == b->vector_bits) +
                   (a->checks.count == b->checks.count) - 0.5 * distance;
    return similarity + same_text + 0.04 * hints + (same_text && is_same_place(a->site, b->site));
}

static double similarity_of(const Features *a, const Features *b) {
    double code = (bag_similarity(&a->bytecodes, &b->bytecodes) +
                   bag_similarity(&a->instructions, &b->instructions)) /
                  2;
    return a->text.count && b->text.count ? (bag_similarity(&a->text, &b->text) + code) / 2 : code;
}

Features *loop_features(Arena *arena, const Side *side) {
    Features *features = NEW_ARRAY(arena, Features, side->loops.count);
    bool *has_call = NULL; // by loop of the method whose loops are being visited
    for (int i = 0; i < side->loops.count; i++) {
        const MatchedLoop *loop = &side->loops.items[i];
        if (!has_call || loop->method != loop[-1].method) {
            has_call = NEW_ARRAY(arena, bool, loop->method->loops.count);
            vec_each (call, loop->method->calls) {
                if (call->loop != NONE) has_call[call->loop] = true;
            }
        }
        features[i] = features_of(arena, loop);
        features[i].has_call = has_call[loop->facts - loop->method->loops.items];
    }
    return features;
}

bool loop_fit(const Side sides[SIDES], const Features *old, const Features *new, double *fit) {
    int apart = (int)((old->loop - sides[OLD].loops.items) - (new->loop - sides[NEW].loops.items));
    double similarity = similarity_of(old, new),
           distance = (double)MAX_OF(apart, -apart) /
                      MAX_OF(sides[OLD].loops.count, sides[NEW].loops.count);
    *fit = score(old->loop, new->loop, similarity, distance);
    // Two callees' loops are compared with their own methods, if those are chosen.
    bool is_ours = !old->loop->in_callee || !new->loop->in_callee;
    return is_ours && may_be_same(sides, old->loop, new, similarity);
}

static bool has_text(const MatchedLoop *loop, const char *text) {
    vec_each (statement, loop->statements) {
        if (strstr(*statement, text)) return true;
    }
    return false;
}

// When loops are split or fused, a statement turns up in a loop whose partner does not have it.
bool loop_is_piece_of(const MatchedLoop *loop, const MatchedLoop *whole) {
    if (!whole->partner || has_inner_loop(whole)) return false;
    for (int i = 1; i < loop->statements.count; i++) {
        const char *statement = loop->statements.items[i];
        bool moved_as_it_is = has_text(whole, statement) && !has_text(whole->partner, statement);
        bool moved_and_edited =
            has_statement(whole, statement) && !has_statement(whole->partner, statement);
        if (does_work(statement) && (moved_as_it_is || moved_and_edited)) return true;
    }
    return false;
}
