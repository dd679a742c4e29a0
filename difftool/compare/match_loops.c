// Pairs the source loops of two bodies. Lines, bytecode indexes and order all move in harmless
// edits, so loops are matched on what they are made of: their text where there is source, their
// bytecodes, and the instructions of their scalar copy. Whatever is left is paired if it can be,
// since a rewritten loop must still be judged.
#include "difftool/compare/comparison.h"

#include "normalizer/names.h"

typedef struct {
    Bag text, bytecodes, instructions;
} Features;

static bool calls(const Method *method, const Cost *call) {
    vec_each (other, method->calls) {
        if (same(other->subject, call->subject)) return true;
    }
    return false;
}

static void add_loops(Arena *arena, Side *side, const Method *method) {
    vec_each (loop, method->loops) {
        LoopView view = {.method = method,
                         .loop = loop,
                         .lines = source_range_of_loop(side->snapshot, method, loop)};
        for (int line = view.lines.first; line && line <= view.lines.last; line++) {
            const char *statement =
                source_statement(arena, side->snapshot, view.lines.method, line);
            if (statement) vec_push(arena, view.statements, statement);
        }
        vec_push(arena, side->loops, view);
    }
}

// A loop that moves between caller and callee is the same loop, so a side also brings the loops of
// the methods that it calls and the other side does not.
static bool add_callee_loops(Arena *arena, Side *side, const Side *other, Error *error) {
    Methods methods = {0};
    Map seen = {0};
    vec_push(arena, methods, side->method);
    map_put(arena, &seen, body_full_name(arena, side->method->body), side);
    for (int next = 0; next < methods.count; next++) {
        const Method *caller = methods.items[next];
        vec_each (call, caller->calls) {
            if (calls(other->method, call)) continue;
            const Decision *decision = call->decision;
            EntryList callees = snapshot_callees(arena, side->snapshot, call->subject,
                                                 decision ? decision->signature : NULL,
                                                 !decision || decision->is_virtual);
            vec_each (callee, callees) {
                const char *name = body_full_name(arena, (*callee)->body);
                if (map_get(&seen, name)) continue;
                map_put(arena, &seen, name, side);
                vec_push(arena, methods, method_analyse(arena, (*callee)->body, error));
                if (!vec_last(methods)) return false;
                add_loops(arena, side, vec_last(methods));
            }
        }
    }
    return true;
}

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
    Features features = {0};
    Sites counted = {0};
    vec_each (statement, view->statements) bag_add_source(arena, &features.text, *statement);
    vec_each (block, graph->loops.items[plainest_part(view)].blocks)
        bag_add_block(arena, &features.instructions, graph, *block);
    vec_each (part, view->loop->parts) {
        loop_each_insn (insn, graph, *part) {
            if (!insn->note.bytecode || !insn->note.site ||
                sites_contain(&counted, insn->note.site))
                continue;
            vec_push(arena, counted, insn->note.site);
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

static bool has_inner_loop(const LoopView *view) {
    vec_each (other, view->method->loops) {
        if (other->parent == view->loop - view->method->loops.items) return true;
    }
    return false;
}

static bool is_called_by(const Side *side, const LoopView *view) {
    for (const Site *site = view->loop->site; site && site->caller; site = site->caller) {
        vec_each (call, side->method->calls) {
            if (same(name_method_part(call->subject), name_method_part(site->method))) return true;
        }
    }
    return false;
}

// Two leftovers are taken for one rewritten loop unless something says that they are not.
static bool may_be_same(const Comparison *comparison, const LoopView *old, const LoopView *new,
                        double likeness) {
    static const double alike = 0.5;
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

static Features *features_of_all(Arena *arena, const Side *side) {
    Features *features = NEW_ARRAY(arena, Features, side->loops.count);
    for (int i = 0; i < side->loops.count; i++)
        features[i] = features_of(arena, &side->loops.items[i]);
    return features;
}

static void find_partners(Comparison *comparison) {
    Arena *arena = comparison->arena;
    Side *old = &comparison->sides[OLD], *new = &comparison->sides[NEW];
    const Features *old_features = features_of_all(arena, old),
                   *new_features = features_of_all(arena, new);
    Candidates candidates = {0};
    for (int i = 0; i < old->loops.count; i++) {
        for (int j = 0; j < new->loops.count; j++) {
            const LoopView *a = &old->loops.items[i], *b = &new->loops.items[j];
            double likeness = likeness_of(&old_features[i], &new_features[j]);
            double distance =
                (double)MAX_OF(i - j, j - i) / MAX_OF(old->loops.count, new->loops.count);
            // Two callees' loops are compared with their own methods, if those are chosen.
            bool is_ours = a->method == old->method || b->method == new->method;
            if (is_ours && may_be_same(comparison, a, b, likeness))
                vec_push(arena, candidates, (Candidate){i, j, score(a, b, likeness, distance)});
        }
    }
    int *partner_of_old = unpaired(arena, old->loops.count);
    pair_best_first(&candidates, partner_of_old, unpaired(arena, new->loops.count));
    for (int i = 0; i < old->loops.count; i++) {
        if (partner_of_old[i] == NONE) continue;
        old->loops.items[i].partner = &new->loops.items[partner_of_old[i]];
        new->loops.items[partner_of_old[i]].partner = &old->loops.items[i];
    }
}

// When loops are split or fused, a statement turns up in a loop whose partner does not have it.
static bool hosts(const LoopView *candidate, const LoopView *orphan) {
    if (!candidate->partner || has_inner_loop(candidate)) return false;
    for (int i = 1; i < orphan->statements.count; i++) {
        const char *statement = orphan->statements.items[i];
        bool does_work = strpbrk(statement, "=(") != NULL;
        if (does_work && strings_contain(&candidate->statements, statement) &&
            !strings_contain(&candidate->partner->statements, statement))
            return true;
    }
    return false;
}

static void find_hosts(Side *side, const Side *other) {
    vec_each (orphan, side->loops) {
        vec_each (candidate, other->loops) {
            if (!orphan->partner && !orphan->host && hosts(candidate, orphan))
                orphan->host = candidate;
        }
    }
}

bool match_loops(Comparison *comparison, Error *error) {
    Side *old = &comparison->sides[OLD], *new = &comparison->sides[NEW];
    add_loops(comparison->arena, new, new->method);
    if (!old->method) return true;
    add_loops(comparison->arena, old, old->method);
    if (!add_callee_loops(comparison->arena, old, new, error) ||
        !add_callee_loops(comparison->arena, new, old, error))
        return false;
    find_partners(comparison);
    find_hosts(old, new);
    find_hosts(new, old);
    return true;
}

void each_loop_pair(const Way *way,
                    void (*visit)(const Way *way, const LoopView *better, const LoopView *worse)) {
    vec_each (worse, way->worse->loops) {
        if (worse->partner || worse->host)
            visit(way, worse->partner ? worse->partner : worse->host, worse);
        vec_each (better, way->better->loops) {
            if (better->host == worse) visit(way, better, worse);
        }
    }
}
