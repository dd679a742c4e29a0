// How alike two loops are. Lines, bytecode indexes and order all move in harmless edits, so loops
// are known by what they are made of: their text where there is source, their bytecodes, and the
// instructions of their scalar copy.
#include "difftool/match/side_loops.h"

#include "normalizer/names.h"

// A pre or post loop is the same scalar code whether or not the main loop was vectorized.
static int plainest_part(const LoopView *view) {
    const Loop *loops = view->method->graph.loops.items;
    int best = view->loop->main;
    vec_each (part, view->loop->parts) {
        if (view->method->machine_loops[*part].part != PART_OUTER &&
            loops[*part].stride <= loops[best].stride)
            best = *part;
    }
    return best;
}

static Features features_of(Arena *arena, const LoopView *view) {
    const Graph *graph = &view->method->graph;
    Features features = {view};
    Sites counted = {0};
    vec_each (statement, view->statements) bag_add_source(arena, &features.text, *statement);
    vec_each (block, graph->loops.items[plainest_part(view)].blocks)
        bag_add_block(arena, &features.instructions, graph, *block);
    vec_each (part, view->loop->parts) {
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

static const char *owner_of(const LoopView *view) {
    return view->loop->site ? view->loop->site->method : view->method->body->name;
}

static bool is_same_place(const Site *a, const Site *b) {
    for (; a && b; a = a->caller, b = b->caller) {
        if (a->bci != b->bci || !same(a->method, b->method)) return false;
    }
    return a == b;
}

static bool has_inner_loop(const LoopView *view) { return view->loop->children.count; }

static bool is_called_by(const Side *side, const LoopView *view) {
    for (const Site *site = view->loop->site; site && site->caller; site = site->caller) {
        if (side_namesakes(side, name_method_part(site->method))->calls.count) return true;
    }
    return false;
}

// The length of the name that a statement assigns to, as in "sum[i] = ...", or 0.
static size_t assigned_name(const char *statement) {
    size_t length = strcspn(statement, " [(=+-*^|&");
    const char *rest = skip_blanks(statement + length);
    return length && *rest && *rest != '(' && !is_letter(*rest) && strchr(rest, '=') ? length : 0;
}

// Whether the loop has the statement, or another that assigns to the same name.
static bool has_statement(const LoopView *loop, const char *statement) {
    size_t length = assigned_name(statement);
    vec_each (other, loop->statements) {
        if (same(*other, statement) ||
            (length && assigned_name(*other) == length && strncmp(*other, statement, length) == 0))
            return true;
    }
    return false;
}

static bool does_work(const char *statement) { return strpbrk(statement, "=("); }

// As when a loop gives way to System.arraycopy(), and an unrelated loop is added.
static bool gave_way_to_call(const Side *from, const LoopView *loop, const Side *to,
                             const Features *successor) {
    const LoopView *other = successor->view;
    if (successor->has_call || loop->statements.count < 2 || other->statements.count < 2 ||
        other->in_callee || to->calls_outside_loops <= from->calls_outside_loops)
        return false;
    for (int i = 1; i < loop->statements.count; i++) {
        if (does_work(loop->statements.items[i]) && has_statement(other, loop->statements.items[i]))
            return false;
    }
    return true;
}

// Two leftovers are taken for one rewritten loop unless something says that they are not.
static bool may_be_same(const Comparison *comparison, const LoopView *old,
                        const Features *successor, double likeness) {
    static const double alike = 0.5;
    const LoopView *new = successor->view;
    if (likeness < alike &&
        gave_way_to_call(&comparison->sides[OLD], old, &comparison->sides[NEW], successor))
        return false;
    if (same(owner_of(old), owner_of(new))) return true;
    bool both_in_jdk = name_is_jdk(owner_of(old)) && name_is_jdk(owner_of(new));
    bool moved_out_of_sight =
        is_called_by(&comparison->sides[NEW], old) || is_called_by(&comparison->sides[OLD], new);
    if (both_in_jdk)
        return same(name_method_part(owner_of(old)), name_method_part(owner_of(new))) &&
               !moved_out_of_sight;
    return likeness >= alike || !moved_out_of_sight;
}

// Likeness is worth up to 1. The rest only decides between loops that are about equally alike, and
// then prefers the pairing that raises no alarm.
static double score(const LoopView *old, const LoopView *new, double likeness, double distance) {
    const SourceLoop *a = old->loop, *b = new->loop;
    bool same_text = old->statements.count && strings_equal(&old->statements, &new->statements);
    double hints = 4.0 * (has_inner_loop(old) == has_inner_loop(new)) +
                   2.0 * same(owner_of(old), owner_of(new)) + (a->vector_bits == b->vector_bits) +
                   (a->checks.count == b->checks.count) - 0.5 * distance;
    return likeness + same_text + 0.04 * hints + (same_text && is_same_place(a->site, b->site));
}

static double likeness_of(const Features *a, const Features *b) {
    double code = (bag_similarity(&a->bytecodes, &b->bytecodes) +
                   bag_similarity(&a->instructions, &b->instructions)) /
                  2;
    return a->text.count && b->text.count ? (bag_similarity(&a->text, &b->text) + code) / 2 : code;
}

Features *loop_features(Arena *arena, const Side *side) {
    Features *features = NEW_ARRAY(arena, Features, side->loops.count);
    bool *has_call = NULL; // by loop of the method whose views are being visited
    for (int i = 0; i < side->loops.count; i++) {
        const LoopView *view = &side->loops.items[i];
        if (!has_call || view->method != view[-1].method) {
            has_call = NEW_ARRAY(arena, bool, view->method->loops.count);
            vec_each (call, view->method->calls) {
                if (call->loop != NONE) has_call[call->loop] = true;
            }
        }
        features[i] = features_of(arena, view);
        features[i].has_call = has_call[view->loop - view->method->loops.items];
    }
    return features;
}

bool loop_fit(const Comparison *comparison, const Features *old, const Features *new, double *fit) {
    const Side *sides = comparison->sides;
    int apart = (int)((old->view - sides[OLD].loops.items) - (new->view - sides[NEW].loops.items));
    double likeness = likeness_of(old, new),
           distance = (double)MAX_OF(apart, -apart) /
                      MAX_OF(sides[OLD].loops.count, sides[NEW].loops.count);
    *fit = score(old->view, new->view, likeness, distance);
    // Two callees' loops are compared with their own methods, if those are chosen.
    bool is_ours = !old->view->in_callee || !new->view->in_callee;
    return is_ours && may_be_same(comparison, old->view, new, likeness);
}

static bool has_text(const LoopView *loop, const char *text) {
    vec_each (statement, loop->statements) {
        if (strstr(*statement, text)) return true;
    }
    return false;
}

// When loops are split or fused, a statement turns up in a loop whose partner does not have it.
bool loop_hosts(const LoopView *candidate, const LoopView *orphan) {
    if (!candidate->partner || has_inner_loop(candidate)) return false;
    for (int i = 1; i < orphan->statements.count; i++) {
        const char *statement = orphan->statements.items[i];
        bool moved_as_it_is =
            has_text(candidate, statement) && !has_text(candidate->partner, statement);
        bool moved_and_edited =
            has_statement(candidate, statement) && !has_statement(candidate->partner, statement);
        if (does_work(statement) && (moved_as_it_is || moved_and_edited)) return true;
    }
    return false;
}
