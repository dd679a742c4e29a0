// Pairs the source loops of two bodies. Lines, bytecode indexes and order all move in harmless
// edits, so loops are matched on what they are made of: their text where there is source, their
// bytecodes, and the instructions of their scalar copy. Whatever is left is paired if it can be,
// since a rewritten loop must still be judged.
#include "difftool/compare/comparison.h"

#include "difftool/store/bodies.h"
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

static void add_loop(Arena *arena, Side *side, const Method *method, const SourceLoop *loop,
                     bool in_callee) {
    LoopView view = {method, in_callee, loop, source_range_of_loop(side->snapshot, method, loop)};
    for (int line = view.lines.first; line && line <= view.lines.last; line++) {
        const char *statement = source_statement(arena, side->snapshot, view.lines.method, line);
        if (statement) vec_push(arena, view.statements, statement);
    }
    const char *body =
        view.statements.count == 1 ? source_body_on_heading(view.statements.items[0]) : NULL;
    if (body) vec_push(arena, view.statements, body);
    vec_push(arena, side->loops, view);
}

// Each body brings the loops that those before it lack.
static void add_own_loops(Arena *arena, Side *side) {
    for (int index = 0; index < side->bodies.count; index++) {
        vec_each (loop, side->bodies.items[index]->loops) {
            bool is_known = false;
            for (int i = 0; i < index; i++)
                is_known |= body_has_loop(side->bodies.items[i]->body, loop);
            if (!is_known) add_loop(arena, side, side->bodies.items[index], loop, false);
        }
    }
}

static void add_costs_in(Arena *arena, Costs *into, const Costs *costs, const LoopView *view,
                         int index) {
    vec_each (cost, *costs) {
        if (cost->loop != view->loop - view->method->loops.items) continue;
        vec_push(arena, *into, *cost);
        vec_last(*into).loop = index;
    }
}

// A loop that was followed into a callee takes its costs along. The callee's others are its own
// affair.
static void gather_costs(Arena *arena, Side *side) {
    vec_each (cost, side->method->allocations) vec_push(arena, side->allocations, *cost);
    vec_each (cost, side->method->locks) vec_push(arena, side->locks, *cost);
    for (int index = side->method->loops.count; index < side->loops.count; index++) {
        const LoopView *view = &side->loops.items[index];
        if (view->in_callee && loop_is_orphan(view)) continue;
        add_costs_in(arena, &side->allocations, &view->method->allocations, view, index);
        add_costs_in(arena, &side->locks, &view->method->locks, view, index);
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
                vec_each (loop, vec_last(methods)->loops)
                    add_loop(arena, side, vec_last(methods), loop, true);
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

// Calls of Java methods, and of stubs that do a loop's work, such as copying an array.
static int count_calls_outside_loops(const Method *method) {
    int count = 0;
    vec_each (insn, method->graph.insns) {
        const Block *block = &method->graph.blocks.items[method_block_of(method, insn)];
        count += insn->op == OP_CALL && !block->cold && block->loop == NONE &&
                 (insn->role == ROLE_JAVA_CALL || insn->role == ROLE_RUNTIME);
    }
    return count;
}

// As when a loop gives way to System.arraycopy(), and an unrelated loop is added.
static bool gave_way_to_call(const Side *from, const LoopView *loop, const Side *to,
                             const LoopView *other) {
    if (loop->statements.count < 2 || other->statements.count < 2 || other->in_callee ||
        count_calls_outside_loops(to->method) <= count_calls_outside_loops(from->method))
        return false;
    for (int i = 1; i < loop->statements.count; i++) {
        if (does_work(loop->statements.items[i]) && has_statement(other, loop->statements.items[i]))
            return false;
    }
    vec_each (call, other->method->calls) {
        if (call->loop == other->loop - other->method->loops.items) return false;
    }
    return true;
}

// Two leftovers are taken for one rewritten loop unless something says that they are not.
static bool may_be_same(const Comparison *comparison, const LoopView *old, const LoopView *new,
                        double likeness) {
    static const double alike = 0.5;
    if (likeness < alike &&
        gave_way_to_call(&comparison->sides[OLD], old, &comparison->sides[NEW], new))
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
            bool is_ours = !a->in_callee || !b->in_callee;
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

static bool has_text(const LoopView *loop, const char *text) {
    vec_each (statement, loop->statements) {
        if (strstr(*statement, text)) return true;
    }
    return false;
}

// When loops are split or fused, a statement turns up in a loop whose partner does not have it.
static bool hosts(const LoopView *candidate, const LoopView *orphan) {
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

static void find_hosts(Side *side, const Side *other) {
    vec_each (orphan, side->loops) {
        vec_each (candidate, other->loops) {
            if (!orphan->partner && !orphan->host && hosts(candidate, orphan))
                orphan->host = candidate;
        }
    }
}

bool match_loops(Comparison *comparison, Error *error) {
    Arena *arena = comparison->arena;
    Side *old = &comparison->sides[OLD], *new = &comparison->sides[NEW];
    add_own_loops(arena, new);
    if (old->method) {
        add_own_loops(arena, old);
        if (!add_callee_loops(arena, old, new, error) || !add_callee_loops(arena, new, old, error))
            return false;
        find_partners(comparison);
        find_hosts(old, new);
        find_hosts(new, old);
        gather_costs(arena, old);
    }
    gather_costs(arena, new);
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

bool loop_is_inside(const LoopView *inner, const LoopView *outer) {
    if (inner->method != outer->method) return false;
    for (int parent = inner->loop->parent; parent != NONE;
         parent = inner->method->loops.items[parent].parent) {
        if (&inner->method->loops.items[parent] == outer->loop) return true;
    }
    return false;
}
