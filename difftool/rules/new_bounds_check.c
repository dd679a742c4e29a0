// Counts checked source accesses in main loops, not branches: unrolling multiplies those. Loops
// that were split, fused or fully unrolled into their parent are counted together.
#include "difftool/rules/detector.h"

static const FindingKind checked = {"{loop} now checks the bounds of {name} on every pass",
                                    "{loop} no longer checks the bounds of {name}"};
// Nothing got worse in a loop that did not exist, but its author will want to know.
static const FindingKind checked_in_new_loop = {
    "{loop} is new, and checks the bounds of {name} on every pass", .is_tentative = true};

static const CauseKind predicate_failed = {
    "C2 first moved the checks before the loop, but that test failed at run time, and the method "
    "was compiled again without it"};
static const CauseKind indirect_index = {
    "the index is read from another array, so C2 cannot know its range"};

typedef struct {
    const MatchedLoop *loop;
    const Site *site;
} Check;

typedef VEC(Check) Checks;

static void add_checks(const RuleRun *run, const Side *side, const MatchedLoop *loop,
                       Checks *checks) {
    vec_each (site, loop->facts->checks) {
        // A check in a callee that has just been inlined was there before, out of sight.
        bool came_into_sight = side == run->worse && is_inlined_only_on(side, run->better, *site);
        if (came_into_sight && !is_inlined_only_on(side, run->better, loop->facts->site)) continue;
        vec_push(run->arena, *checks, (Check){loop, *site});
    }
}

static Checks checks_of(const RuleRun *run, const Side *side, const MatchedLoop *loop) {
    Checks checks = {0};
    add_checks(run, side, loop, &checks);
    vec_each (piece, loop->partner->pieces) add_checks(run, side, *piece, &checks);
    if (side == run->worse) return checks;
    // A loop that is gone from inside another may have been unrolled into it.
    vec_each (inner, loop->unmatched_inside) {
        add_checks(run, side, *inner, &checks);
        // What was hoisted out of it ran in every pass of this loop already.
        const SourceLoop *gone = (*inner)->facts;
        for (int i = 0; gone->site && i < gone->entry_tests; i++)
            vec_push(run->arena, checks, (Check){*inner, gone->site});
    }
    return checks;
}

// A loop that was unrolled by hand has more checked accesses, and no more checks for each element.
static bool is_unrolled_by_hand(const MatchedLoop *better, const MatchedLoop *worse) {
    int64_t better_stride = better->method->graph.loops.items[better->facts->main].stride;
    int64_t worse_stride = worse->method->graph.loops.items[worse->facts->main].stride;
    if (!better->facts->unrolling || !worse_stride) return false;
    int64_t better_step = better_stride / better->facts->unrolling;
    int64_t worse_step = worse_stride / MAX_OF(worse->facts->unrolling, 1);
    if (worse_step <= better_step) return false;
    return worse->facts->checks.count * better_step <= better->facts->checks.count * worse_step;
}

// Where the check first appears in a main loop, or NULL.
static const Insn *branch_of(const Check *check) {
    const Method *method = check->loop->method;
    vec_each (index, check->loop->facts->parts) {
        const MachineLoop *part = &method->machine_loops[*index];
        for (int i = 0; part->part == PART_MAIN && i < part->checks.count; i++) {
            if (part->checks.items[i] == check->site) return part->first_branches.items[i];
        }
    }
    return NULL;
}

static int block_of(const Check *check) {
    const Insn *branch = branch_of(check);
    return branch ? method_block_of(check->loop->method, branch) : 0;
}

static bool precedes(const Check *first, const Check *second) {
    if (first->loop != second->loop || first == second) return first < second;
    return graph_leads_to(&first->loop->method->graph, block_of(first), block_of(second));
}

// A check that ran in every pass may become one on each of several branches, at no cost. So what
// counts is the most checks on any one path: the longest chain in which each leads to the next.
static int most_in_one_pass(Arena *arena, const Checks *before, const Checks *after) {
    enum { MAX_CHECKS = 16 }; // the work is cubic, and so many checks are no branches of one
    if (after->count > MAX_CHECKS) return after->count;
    vec_each (check, *before) {
        if (!graph_always_runs(&check->loop->method->graph, block_of(check))) return after->count;
    }
    int *chain = NEW_ARRAY(arena, int, after->count), longest = 0;
    for (int round = 0; round < after->count; round++) {
        for (int i = 0; i < after->count; i++) {
            for (int j = 0; j < after->count; j++) {
                if (precedes(&after->items[j], &after->items[i]))
                    chain[i] = MAX_OF(chain[i], chain[j] + 1);
            }
            longest = MAX_OF(longest, chain[i] + 1);
        }
    }
    return MIN_OF(longest, after->count);
}

static Comparison comparison_of(const Check *check) {
    const Insn *branch = branch_of(check);
    return branch ? loop_comparison_at(check->loop->tracer, branch) : (Comparison){0};
}

// What a check may have in common with one on the other side. The first tells most.
enum { BY_ARRAY = 8, BY_INDEX = 4, BY_NEIGHBOURS = 2, BY_BYTECODE = 1, BY_ALL = 15 };

static const char *key_of(Arena *arena, const Side *side, const Check *check,
                          const Comparison *comparison, int traits) {
    const Origin *array = traits & BY_ARRAY ? comparison->array : NULL;
    const Origin *index = traits & BY_INDEX ? comparison->index_source : NULL;
    uint64_t place = 0;
    if (traits & BY_NEIGHBOURS) place += side_place_of(side, check->site, PLACE_BETWEEN);
    if (traits & BY_BYTECODE) place += side_place_of(side, check->site, PLACE_FROM_START);
    return arena_format(arena, "%d %s %s %llx", traits, array ? array->name : "",
                        index ? index->name : "", (unsigned long long)place);
}

// How surely each check on the worse side is one that the better side had too, up to BY_ALL.
static int *shared_traits(const RuleRun *run, const Checks *before, const Checks *after) {
    Arena *arena = run->arena;
    int *shared = NEW_ARRAY(arena, int, after->count);
    Map known = {0};
    vec_each (check, *before) {
        Comparison comparison = comparison_of(check);
        for (int traits = 1; traits <= BY_ALL; traits++)
            map_put(arena, &known, key_of(arena, run->better, check, &comparison, traits), check);
    }
    vec_each (check, *after) {
        Comparison comparison = comparison_of(check);
        for (int traits = 1; traits <= BY_ALL; traits++) {
            if (map_get(&known, key_of(arena, run->worse, check, &comparison, traits)))
                shared[check - after->items] = traits;
        }
    }
    return shared;
}

// `better` is NULL for a loop that is new.
static void report(const RuleRun *run, const Check *check, const MatchedLoop *better) {
    const char *access =
        source_name_of_access(run->arena, run->worse->sources, check->loop->method, check->site);
    Loss loss = {better ? &checked : &checked_in_new_loop,
                 {.name = access},
                 .loop = check->loop,
                 .site = check->site,
                 .is_check = true,
                 .counterpart = better};
    loss.subject = arena_format(run->arena, "%s@%d", check->site->method, check->site->bci);
    if (!cause_add_if_table_varies(run, &loss) && branch_of(check))
        cause_add_if_masked(run, &loss, branch_of(check));
    const SourceLoop *loop = check->loop->facts;
    vec_each (trap, check->loop->method->body->decisions) {
        if (trap->kind != DECISION_DEOPTIMIZED) continue;
        if (!is_one_of(trap->reason, "predicate profile_predicate")) continue;
        if (trap->site == loop->site || source_loop_covers(loop, trap->site))
            loss_add_cause(run, &loss, &predicate_failed, (Terms){0});
    }
    if (comparison_of(check).index_source) loss_add_cause(run, &loss, &indirect_index, (Terms){0});
    loss_report(run, &loss);
}

static void compare_loops(const RuleRun *run, const MatchedLoop *better, const MatchedLoop *worse) {
    Checks before = checks_of(run, run->better, better), after = checks_of(run, run->worse, worse);
    if (after.count <= before.count || is_unrolled_by_hand(better, worse)) return;
    // The count says how many are new. They are taken to be those least like any old one.
    int extra = most_in_one_pass(run->arena, &before, &after) - before.count;
    const int *shared = shared_traits(run, &before, &after);
    for (int traits = 0; traits <= BY_ALL; traits++) {
        for (int i = 0; i < after.count && extra > 0; i++) {
            if (shared[i] != traits) continue;
            report(run, &after.items[i], better);
            extra--;
        }
    }
}

static void detect(const RuleRun *run) {
    vec_each (loop, run->worse->loops) {
        if (loop->partner) compare_loops(run, loop->partner, loop);
        if (run->is_improvement || !loop_is_unmatched(loop) || !loop->facts->checks.count) continue;
        // Only a new loop that the programmer wrote here is theirs to look at.
        if (loop->in_callee || loop_is_inside_jdk(loop->facts)) continue;
        if (is_inlined_only_on(run->worse, run->better, loop->facts->site)) continue;
        report(run, &(Check){loop, loop->facts->checks.items[0]}, NULL);
    }
}

const Detector new_bounds_check_detector = {
    .detect = detect,
    .fix = "Index by the loop's counter or through a mask, and let no access fail.",
    .holds_in_hot_loop = true,
    .flags = "RangeCheckElimination UseLoopPredicate",
    .hinders_loop = true,
};
