// The profile counts branches of the bytecode, and the machine code has branches of its own. One
// that came from an `if` takes that one's counts, and only has to be turned the right way round.
// The tests of loops follow from their trip counts. The rest are C2's: guards, barriers and slow
// paths. For those, and for a body with no profile, the layout tells, since C2 places the likelier
// successor next and moves what is rare out of the way.
#include "normalizer/facts/odds.h"

// Neither is 0, so that the profile can still scale up a loop that lies behind a wrong guess.
static const double RARE = 0.02, SLOW_PATH = 0.0005;

static bool is_join(const Graph *graph, int block) {
    const Block *blocks = graph->blocks.items;
    int ways_in = 0;
    vec_each (from, blocks[block].predecessors)
        ways_in += blocks[*from].order != NONE && blocks[*from].order < blocks[block].order;
    return ways_in > 1;
}

static int count_warm_ways(const Graph *graph, int block) {
    int warm = 0;
    vec_each (to, graph->blocks.items[block].successors) warm += !graph->blocks.items[*to].cold;
    return graph->blocks.items[block].cold ? 0 : warm;
}

static bool asks_vm_for_help(const Method *method, const Insn *insn) {
    if (insn->role == ROLE_ALLOCATE || insn->role == ROLE_LOCK) return true;
    if (insn->role == ROLE_JAVA_CALL)
        return method_decision_at(method, insn->note.site, DECISION_INTRINSIC) &&
               !method_decision_at(method, insn->note.site, DECISION_CALLED);
    return insn->role == ROLE_RUNTIME &&
           is_one_of(insn->callee,
                     "safepoint entry_barrier inline_cache_miss slow_arraycopy* "
                     "complete_monitor_unlocking* f2i_fixup f2l_fixup d2i_fixup d2l_fixup");
}

// G1 dirties a card after a fence and a second look at it, and seldom has to.
static bool rechecks_card(const Graph *graph, int block) {
    bool has_fence = false;
    block_each_insn (insn, graph, block) {
        if (insn_accesses_heap(insn))
            return has_fence && insn_operand(insn, OPERAND_MEMORY)->bits == 8;
        has_fence |= insn->op == OP_FENCE;
    }
    return false;
}

// The thread says whether its buffer is full, the collector is marking, or a safepoint is due.
static bool tests_thread(const Graph *graph, int block) {
    const Insn *branch = graph_last_insn(graph, block);
    if (branch == &graph->insns.items[graph->blocks.items[block].first]) return false;
    const Operand *memory = insn_operand(branch - 1, OPERAND_MEMORY);
    return memory && memory->reg.kind == REG_THREAD;
}

// On x86-64 a division is bypassed for the one pair of operands with which it would overflow.
static bool starts_with_division(const Graph *graph, int block) {
    const Insn *first = &graph->insns.items[graph->blocks.items[block].first];
    return first < graph_last_insn(graph, block) && first[1].op == OP_DIVIDE &&
           is_join(graph, block);
}

static bool *find_slow_paths(Arena *arena, const Method *method) {
    const Graph *graph = &method->graph;
    bool *is_slow = NEW_ARRAY(arena, bool, graph->blocks.count);
    for (int i = graph->ordered.count - 1; i >= 0; i--) {
        int block = graph->ordered.items[i], warm = 0, slow = 0;
        vec_each (to, graph->blocks.items[block].successors) {
            warm += !graph->blocks.items[*to].cold;
            slow += !graph->blocks.items[*to].cold && is_slow[*to];
        }
        is_slow[block] = (warm && slow == warm) || rechecks_card(graph, block);
        block_each_insn (insn, graph, block)
            is_slow[block] |= insn->role != ROLE_NONE && asks_vm_for_help(method, insn);
    }
    return is_slow;
}

static double rarer_share(const Branch *branch) {
    return (double)(MIN_OF(branch->taken, branch->not_taken) / (branch->taken + branch->not_taken));
}

// Branches lose their sites, above all in unrolled loops. `loop` is NONE for the code outside all.
static Branches find_unmarked(Arena *arena, const Method *method, int loop) {
    enum { MOST_KEPT = 64 };
    const Graph *graph = &method->graph;
    int source = loop == NONE ? NONE : method->machine_loops[loop].source;
    Branches unmarked = {0};
    if ((loop != NONE && source == NONE) || graph->loops.count > 4 * NEARBY_LOOPS) return unmarked;
    Sites marked = {0};
    for (int block = 0; block < graph->blocks.count; block++) {
        bool is_here = loop == NONE || graph->blocks.items[block].loop == loop;
        if (is_here && count_warm_ways(graph, block) == 2)
            sites_add_once(arena, &marked, graph_last_insn(graph, block)->note.site);
    }
    bool has_copies = source != NONE && method->loops.items[source].copies > 1;
    vec_each (branch, method->body->branches) {
        if (rarer_share(branch) <= 0 || sites_contain(&method->loop_tests, branch->site)) continue;
        if (unmarked.count == MOST_KEPT || (sites_contain(&marked, branch->site) && !has_copies))
            continue;
        if (source == NONE || source_loop_covers(&method->loops.items[source], branch->site))
            vec_push(arena, unmarked, branch);
    }
    return unmarked;
}

Oddsmaker odds_prepare(Arena *arena, const Method *method, const double *passes) {
    const Graph *graph = &method->graph;
    Oddsmaker maker = {method, passes, .is_slow_path = find_slow_paths(arena, method)};
    maker.leads_into_loop = NEW_ARRAY(arena, bool, graph->blocks.count);
    maker.unmarked = NEW_ARRAY(arena, Branches, graph->loops.count + 1) - NONE;
    for (int loop = NONE; loop < graph->loops.count; loop++)
        maker.unmarked[loop] = find_unmarked(arena, method, loop);
    vec_each (loop, method->loops) {
        vec_each (part, loop->parts) {
            int block = graph->loops.items[*part].header;
            for (; block != NONE && !maker.leads_into_loop[block];
                 block = graph->blocks.items[block].dominator)
                maker.leads_into_loop[block] = true;
        }
    }
    return maker;
}

// The first sites in the code that only one way out of a block leads to.
typedef struct {
    const Site *sites[4];
    int count;
} Arm;

static Arm arm_at(const Graph *graph, int to) {
    enum { MOST_STEPS = 8 };
    const Block *blocks = graph->blocks.items;
    Arm arm = {0};
    int block = is_join(graph, to) ? NONE : to;
    for (int steps = 0; steps < MOST_STEPS && block != NONE; steps++) {
        if (!window_holds(blocks[to].span, blocks[block].span)) break;
        block_each_insn (insn, graph, block) {
            if (insn->note.site) arm.sites[arm.count++] = insn->note.site;
            if (arm.count == COUNT_OF(arm.sites)) return arm;
        }
        int next = NONE;
        vec_each (after, blocks[block].successors) {
            if (!blocks[*after].cold && blocks[*after].order > blocks[block].order) next = *after;
        }
        block = next;
    }
    return arm;
}

// 1 if the arm is where the bytecode's branch goes when it is taken, -1 if it is where that falls
// through to, and 0 if it shows neither. Code from before the branch may have sunk into it.
static int side_of(const Branch *branch, const Arm *arm) {
    int bci = branch->site->bci;
    for (int i = 0; i < arm->count; i++) {
        const Site *seen = site_seen_from(branch->site, arm->sites[i]);
        if (seen && seen->bci > bci)
            return branch->target > bci && seen->bci >= branch->target ? 1 : -1;
    }
    return 0;
}

static bool is_decided_above(const Method *method, const Branch *branch, int block) {
    enum { MOST_STEPS = 32 };
    for (int steps = 0; steps < MOST_STEPS && block > 0; steps++) {
        block = method->graph.blocks.items[block].dominator;
        if (method->branch_of[block] == branch) return true;
    }
    return false;
}

// The outermost `if` that has one of the ways in its statement, and not the other; or NULL.
static const Branch *separating_branch(const Method *method, const Branches *unmarked, int from,
                                       int first, int second) {
    if (!unmarked->count) return NULL;
    const Arm arms[] = {arm_at(&method->graph, first), arm_at(&method->graph, second)};
    vec_each (branch, *unmarked) {
        int one = side_of(*branch, &arms[0]), other = side_of(*branch, &arms[1]);
        if (one * other < 0) return *branch;
        bool skips = is_join(&method->graph, one ? second : first);
        if (one + other == -1 && skips && !is_decided_above(method, *branch, from)) return *branch;
    }
    return NULL;
}

// The `if` whose operands are computed nearest before the end of the block, or NULL. The branch
// itself may instead be marked as what follows the `if`.
static const Branch *likely_branch(const Graph *graph, const Branches *unmarked, int block) {
    enum { MOST_BYTECODES = 16 };
    const Branch *nearest = NULL;
    int least = MOST_BYTECODES;
    block_each_insn (insn, graph, block) {
        for (int i = 0; insn->note.site && i < unmarked->count; i++) {
            const Site *site = unmarked->items[i]->site,
                       *seen = site_seen_from(site, insn->note.site);
            int distance = seen ? site->bci - seen->bci : 0;
            if (insn->op == OP_BRANCH) distance = MAX_OF(distance, -distance);
            if (distance <= 0 || distance > least) continue;
            nearest = unmarked->items[i];
            least = distance;
        }
    }
    return nearest;
}

// Whether `to` was moved out of the way. Following the code down from the branch then comes to the
// end of the pass, or of the method, before it comes to `to`.
static bool is_out_of_line(const Graph *graph, int from, int to) {
    enum { MOST_STEPS = 48 };
    const Block *blocks = graph->blocks.items;
    // Loops are rotated, so what lies before the branch may be the rare way or the common one.
    if (to <= from + 1 || is_join(graph, to)) return false;
    int block = from + 1;
    for (int steps = 0; steps < MOST_STEPS && block < to; steps++) {
        int next = NONE;
        vec_each (after, blocks[block].successors) {
            if (blocks[*after].cold) continue;
            bool ends_pass = *after <= from && blocks[*after].loop == blocks[from].loop;
            if (ends_pass && blocks[block].successors.items[0] != to) return true;
            if (*after > block && (next == NONE || *after < next)) next = *after;
        }
        if (next == NONE) return true;
        block = next;
    }
    return block < to;
}

// The chance of going to `first`, by the layout alone.
static double guess(const Graph *graph, int from, int first, int second, double rare) {
    bool is_first_away = is_out_of_line(graph, from, first);
    if (is_first_away == is_out_of_line(graph, from, second)) return 0.5;
    return is_first_away ? rare : 1 - rare;
}

static bool leaves_loop(const Graph *graph, int from, int to) {
    int loop = graph->blocks.items[from].loop;
    return loop != NONE && !graph_loop_contains(graph, loop, to);
}

static double by_profile(const Method *method, const Branch *branch, int from, int first,
                         int second) {
    const Graph *graph = &method->graph;
    method->branch_of[from] = branch;
    double taken = (double)branch->taken / (double)(branch->taken + branch->not_taken);
    taken = MIN_OF(MAX_OF(taken, SLOW_PATH), 1 - SLOW_PATH);
    double likelier = MAX_OF(taken, 1 - taken);
    bool first_leaves = leaves_loop(graph, from, first);
    if (first_leaves != leaves_loop(graph, from, second))
        return first_leaves ? 1 - likelier : likelier;

    const Arm arms[] = {arm_at(graph, first), arm_at(graph, second)};
    int side = side_of(branch, &arms[0]) - side_of(branch, &arms[1]);
    if (side) return side > 0 ? taken : 1 - taken;
    double by_layout = guess(graph, from, first, second, RARE);
    if (by_layout != 0.5) return by_layout > 0.5 ? likelier : 1 - likelier;
    // An `if` without an `else` jumps over its statement.
    bool first_joins = is_join(graph, first);
    if (first_joins != is_join(graph, second) && likelier < 0.8)
        return first_joins ? taken : 1 - taken;
    return first == from + 1 ? likelier : 1 - likelier;
}

static bool enters_loop(const Oddsmaker *maker, int block) {
    return maker->leads_into_loop[block] && !is_join(&maker->method->graph, block);
}

// The chance of going to `first`. Neither way is cold.
static double chance_of_first(const Oddsmaker *maker, int from, int first, int second) {
    const Method *method = maker->method;
    const Graph *graph = &method->graph;
    const Note *note = &graph_last_insn(graph, from)->note;
    const Branch *branch = note->site ? method_branch_at(method, note->site) : NULL;
    bool is_loop_test = note->site && sites_contain(&method->loop_tests, note->site);
    if (maker->is_slow_path[first] != maker->is_slow_path[second])
        return maker->is_slow_path[first] ? SLOW_PATH : 1 - SLOW_PATH;
    if (starts_with_division(graph, second)) return SLOW_PATH;
    if (branch && !is_loop_test) return by_profile(method, branch, from, first, second);

    if (tests_thread(graph, from) && !is_join(graph, second)) return 1 - SLOW_PATH;
    bool first_leaves = leaves_loop(graph, from, first);
    if (first_leaves != leaves_loop(graph, from, second)) {
        double exit = 1 / MAX_OF(maker->passes[graph->blocks.items[from].loop], 1);
        return first_leaves ? exit : 1 - exit;
    }
    if (is_one_of(note->bytecode, "tableswitch lookupswitch")) return 0.5;
    // Each part of a loop is guarded by a test of whether it has anything to do. They are all taken
    // to be entered, and a part that seldom is then makes a fraction of a pass.
    bool first_enters = enters_loop(maker, first);
    if (first_enters != enters_loop(maker, second) && !is_one_of(note->bytecode, "invoke*"))
        return first_enters ? 1 - SLOW_PATH : SLOW_PATH;
    if (branch) return by_profile(method, branch, from, first, second);
    const Branches *unmarked = &maker->unmarked[graph->blocks.items[from].loop];
    branch = separating_branch(method, unmarked, from, first, second);
    if (!branch && is_one_of(note->bytecode, "aastore putfield* putstatic* instanceof checkcast"))
        return guess(graph, from, first, second, RARE);
    if (!branch) branch = likely_branch(graph, unmarked, from);
    if (branch) return by_profile(method, branch, from, first, second);
    // It may be any of them, so its rare way is taken to be as common as the commonest of theirs.
    if (graph->blocks.items[from].loop == NONE) return guess(graph, from, first, second, RARE);
    double rare = unmarked->count ? SLOW_PATH : RARE;
    vec_each (other, *unmarked) rare = MAX_OF(rare, rarer_share(*other));
    return guess(graph, from, first, second, rare);
}

// A way that starts in an inlined method is taken no more often than that is called.
static double most_odds(const Method *method, int from, int to, double runs) {
    const Graph *graph = &method->graph;
    Arm arm = arm_at(graph, to);
    int loop = method_loop_of(method, from);
    int loop_depth = loop == NONE ? 1 : site_depth(method->loops.items[loop].site);
    if (runs <= 0 || arm.count < 2) return 1;
    double calls = 0;
    for (int i = 0; i < 2; i++) {
        if (site_depth(arm.sites[i]) <= loop_depth) return 1;
        double counted = method_frame_runs(method, arm.sites[i]);
        if (counted <= 0) return 1;
        calls = MAX_OF(calls, counted);
    }
    return calls / runs;
}

void odds_of(const Oddsmaker *maker, int block, double runs, double *odds) {
    const Graph *graph = &maker->method->graph;
    const Ints *successors = &graph->blocks.items[block].successors;
    int warm = count_warm_ways(graph, block);
    for (int i = 0; i < successors->count; i++)
        odds[i] = !warm || graph->blocks.items[successors->items[i]].cold ? 0 : 1.0 / warm;
    if (successors->count != 2 || warm != 2) return;
    odds[0] = chance_of_first(maker, block, successors->items[0], successors->items[1]);
    odds[1] = 1 - odds[0];
    for (int i = 0; i < 2; i++) {
        if (leaves_loop(graph, block, successors->items[i]) ||
            leaves_loop(graph, block, successors->items[!i]))
            break;
        double most =
            odds[i] > RARE ? most_odds(maker->method, block, successors->items[i], runs) : 1;
        if (4 * most > odds[i]) continue;
        odds[i] = MAX_OF(most, SLOW_PATH);
        odds[!i] = 1 - odds[i];
        break;
    }
}
