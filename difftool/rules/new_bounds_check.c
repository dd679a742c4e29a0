// Counts checked source accesses in main loops, not branches: unrolling multiplies those. Loops
// that were split, fused or fully unrolled into their parent are counted together.
#include "difftool/compare/comparison.h"

typedef struct {
    const LoopView *loop;
    const Site *site;
} Check;

typedef VEC(Check) Checks;

static void add_checks(const Way *way, const Side *side, const LoopView *member, Checks *checks) {
    vec_each (site, member->loop->checks) {
        // A check in a callee that has just been inlined was there before, out of sight.
        bool was_out_of_sight = side == way->worse && side_hides(way->better, side, *site) &&
                                !side_hides(way->better, side, member->loop->site);
        if (!was_out_of_sight) vec_push(way->arena, *checks, (Check){member, *site});
    }
}

static Checks checks_of(const Way *way, const Side *side, const LoopView *loop) {
    Checks checks = {0};
    add_checks(way, side, loop, &checks);
    vec_each (guest, loop->partner->guests) add_checks(way, side, *guest, &checks);
    // A loop that is gone from inside another may have been unrolled into it.
    for (int i = 0; side == way->better && i < loop->inner_orphans.count; i++)
        add_checks(way, side, loop->inner_orphans.items[i], &checks);
    return checks;
}

// A loop that was unrolled by hand has more checked accesses, and no more checks for each element.
static bool is_no_denser(const LoopView *better, const LoopView *worse) {
    int64_t better_stride = better->method->graph.loops.items[better->loop->main].stride;
    int64_t worse_stride = worse->method->graph.loops.items[worse->loop->main].stride;
    if (!better->loop->unrolling || !worse_stride) return false;
    int64_t better_step = better_stride / better->loop->unrolling,
            worse_step = worse_stride / MAX_OF(worse->loop->unrolling, 1);
    return worse_step > better_step &&
           worse->loop->checks.count * better_step <= better->loop->checks.count * worse_step;
}

static const char *name_of(const Way *way, const Side *side, const Check *check) {
    return source_name_of_access(way->arena, &side->snapshot->sources, check->loop->method,
                                 check->site);
}

// What a check may have in common with one on the other side. The first tells most.
enum { BY_NAME = 4, BY_STATEMENT = 2, BY_BYTECODE = 1, BY_ALL = 7 };

static const char *traits_of(const Way *way, const Side *side, const Check *check, int traits) {
    const Site *site = check->site;
    const char *statement =
        source_statement(way->arena, &side->snapshot->sources, site->method, site->line);
    return arena_format(
        way->arena, "%d\n%s\n%s\n%d", traits, traits & BY_NAME ? name_of(way, side, check) : "",
        traits & BY_STATEMENT && statement ? statement : "", traits & BY_BYTECODE ? site->bci : 0);
}

// How surely each check on the worse side is one that the better side had too, up to BY_ALL.
static int *familiarities(const Way *way, const Checks *before, const Checks *after) {
    int *familiarity = NEW_ARRAY(way->arena, int, after->count);
    Map known = {0};
    for (int traits = 1; traits <= BY_ALL; traits++) {
        vec_each (check, *before)
            map_put(way->arena, &known, traits_of(way, way->better, check, traits), check);
        for (int i = 0; i < after->count; i++) {
            if (map_get(&known, traits_of(way, way->worse, &after->items[i], traits)))
                familiarity[i] = traits;
        }
    }
    return familiarity;
}

static const char *message_for(const Way *way, const Check *check, const LoopView *better) {
    const char *title = loop_title(way, check->loop, better),
               *access = name_of(way, way->worse, check);
    return arena_format(way->arena,
                        way->improving ? "%s no longer checks the bounds of %s"
                                       : "%s now checks the bounds of %s on every pass",
                        title, access);
}

static void add_causes(const Way *way, Finding *finding, const Check *check) {
    vec_each (decision, check->loop->method->body->decisions) {
        if (decision->kind == DECISION_DEOPTIMIZED &&
            is_one_of(decision->reason, "predicate profile_predicate") &&
            (decision->site == check->loop->loop->site ||
             source_loop_covers(check->loop->loop, decision->site))) {
            finding_add_cause(way, finding,
                              "C2 first moved the checks before the loop, but that test failed at "
                              "run time, and the method was compiled again without it");
        }
    }
    const char *index = after_marker(name_of(way, way->worse, check), "[");
    if (index && strchr(index, '[') && strchr(index, '[') < strchr(index, ']'))
        finding_add_cause(way, finding,
                          "the index is read from another array, so C2 cannot know its range");
}

static void report(const Way *way, const Check *check, const LoopView *better) {
    const char *subject = arena_format(way->arena, "%s@%d", check->site->method, check->site->bci);
    Finding *finding =
        way_report(way, (Loss){RULE_NEW_BOUNDS_CHECK, subject, message_for(way, check, better),
                               .loop = check->loop, .counterpart = better, .site = check->site});
    add_causes(way, finding, check);
    if (!finding || better) return;
    // Nothing got worse in a loop that did not exist, but its author will want to know.
    finding->message =
        arena_format(way->arena, "%s is new, and checks the bounds of %s on every pass",
                     loop_title(way, check->loop, NULL), name_of(way, way->worse, check));
    finding->severity = MAX_OF(finding->severity, SEVERITY_WARNING);
}

// Where the check first appears in a main loop.
static int block_of(const Check *check) {
    const Method *method = check->loop->method;
    vec_each (index, check->loop->loop->parts) {
        const MachineLoop *part = &method->machine_loops[*index];
        for (int i = 0; part->part == PART_MAIN && i < part->checks.count; i++) {
            if (part->checks.items[i] == check->site)
                return method_block_of(method, part->first_branches.items[i]);
        }
    }
    return 0;
}

// A check that ran in every pass may become one on each of several branches, at no cost.
static int count_shared(Arena *arena, const Checks *before, const Checks *after) {
    vec_each (check, *before) {
        if (!graph_always_runs(&check->loop->method->graph, block_of(check))) return 0;
    }
    // The most checks on any one path, found as the longest chain in which each leads to the next.
    int *chain = NEW_ARRAY(arena, int, after->count), longest = 0;
    for (int round = 0; round < after->count; round++) {
        for (int i = 0; i < after->count; i++) {
            const Check *check = &after->items[i];
            for (int j = 0; j < after->count; j++) {
                bool precedes =
                    after->items[j].loop != check->loop
                        ? j < i
                        : j != i && graph_leads_to(&check->loop->method->graph,
                                                   block_of(&after->items[j]), block_of(check));
                if (precedes) chain[i] = MAX_OF(chain[i], chain[j] + 1);
            }
            longest = MAX_OF(longest, chain[i] + 1);
        }
    }
    return MAX_OF(after->count - longest, 0);
}

static void judge(const Way *way, const LoopView *better, const LoopView *worse) {
    Checks before = checks_of(way, way->better, better), after = checks_of(way, way->worse, worse);
    if (after.count <= before.count || is_no_denser(better, worse)) return;
    enum { MAX_UNTANGLED = 16 }; // the work is cubic, and so many checks are no branch of one
    int shared = after.count <= MAX_UNTANGLED ? count_shared(way->arena, &before, &after) : 0;
    int extra = after.count - shared - before.count;
    const int *familiarity = familiarities(way, &before, &after);
    for (int least = 0; least <= BY_ALL; least++) {
        for (int i = 0; i < after.count && extra > 0; i++) {
            if (familiarity[i] != least) continue;
            report(way, &after.items[i], better);
            extra--;
        }
    }
}

void rule_new_bounds_check(const Way *way) {
    vec_each (loop, way->worse->loops) {
        if (loop->partner) judge(way, loop->partner, loop);
        bool is_programmers = !loop->in_callee &&
                              loop->loop->site == site_in_user_code(loop->loop->site) &&
                              !side_hides(way->better, way->worse, loop->loop->site);
        if (!way->improving && loop_is_orphan(loop) && is_programmers && loop->loop->checks.count)
            report(way, &(Check){loop, loop->loop->checks.items[0]}, NULL);
    }
}
