// Works out how often each block runs in one call of the method.
//
// 1. The profile of a loop's test gives its trip count, which is dealt to its pre, main and post
//    loops. With no profile every loop makes the same number of trips, so only depth counts.
// 2. From the innermost loop outwards, one pass is followed along the odds of its branches. What
//    comes back to the header says how many passes there are, and the rest where the loop leads.
// 3. Multiplied out, those give each loop's passes in one call. A wrong guess on the way to a loop
//    would spoil that, so a loop is scaled to the iterations that the profile counted if those are
//    far off.
#include "normalizer/facts/facts.h"
#include "normalizer/facts/odds.h"

enum { GUESSED_TRIPS = 100, TRIPS_IN_INTRINSIC = 3 };
static const double FEWEST_TRIPS = 0.01; // C2 leaves out a loop that never ran
static const double MOST_RUNS = 1e15;    // keeps the sums finite in an absurdly deep nest

typedef struct {
    int to;
    double share;
} Edge;

// A machine loop, or the method's code outside all loops.
typedef struct {
    Ints nodes;      // its own blocks, and the headers of the loops directly inside, in order
    double entries;  // in one pass of the region around it
    double passes;   // for one entry
    VEC(Edge) exits; // for one entry
    double scale;
} Region;

typedef struct {
    Arena arena;
    Method *method;
    const Graph *graph;
    Region *regions;      // by machine loop; at NONE, the method's
    double *full_passes;  // by machine loop, for one entry, if only its test ends it
    const Branch **tests; // by source loop; each may be NULL
    double *flow;         // by block, in one pass of its region
} Counter;

enum { MOST_COPIES = 1024 }; // of a loop's body; a longer stride is the source's own

// How often the body of a loop follows its test. javac tests at the top and jumps out when done,
// except in a do-while.
static double stays(const Branch *test) {
    return test->target > test->site->bci ? test->not_taken : test->taken + test->not_taken;
}

static double trips_of(const Branch *test) {
    double exits = test->target > test->site->bci ? test->taken : test->not_taken;
    // A test that never ended its loop says only that all of a call's iterations might be one run.
    return exits > 0 ? stays(test) / exits : stays(test);
}

// Where strides do not show how far a loop is unrolled, its copies of one branch or access may.
static int count_copies(Counter *counter, const SourceLoop *source) {
    // Vector instructions keep few sites, so such a loop is easily parted from its scalar copies.
    int64_t stride = counter->graph->loops.items[source->main].stride;
    bool is_vector_loop = counter->method->machine_loops[source->main].vector_bits && stride > 1;
    if (is_vector_loop && facts_source_step(&counter->arena, counter->method, source) == 1)
        return (int)MIN_OF(stride, MOST_COPIES);
    Map copies = {0};
    int most = 1;
    Ints path = graph_loop_path(&counter->arena, counter->graph, source->main);
    vec_each (block, path) {
        block_each_insn (insn, counter->graph, *block) {
            const Site *site = insn->note.site;
            bool is_made_once = insn->op == OP_BRANCH
                                    ? method_branch_at(counter->method, site) != NULL
                                    : insn_accesses_heap(insn) &&
                                          bytecode_accesses_array(insn->note.bytecode) &&
                                          !same(insn->note.bytecode, "aastore");
            if (!is_made_once || sites_contain(&counter->method->loop_tests, site)) continue;
            int **count = (int **)map_place(&counter->arena, &copies, &site, sizeof(const Site *));
            if (!*count) *count = NEW(&counter->arena, int);
            ++**count;
            most = MAX_OF(most, **count);
        }
    }
    return most;
}

// Source iterations in one pass of a part.
static double iterations_in_pass(const Method *method, const SourceLoop *source, int part) {
    const Loop *loops = method->graph.loops.items;
    if (!source->unrolling || !loops[part].stride) return part == source->main ? source->copies : 1;
    double share = (double)loops[part].stride / (double)loops[source->main].stride;
    return MAX_OF((double)source->unrolling * share, 1);
}

// The main loop leaves half a pass over on average. A vector loop that drains it leaves half of one
// of its own to the scalar loop.
static double left_for_post_loop(const Method *method, const SourceLoop *source, int part) {
    double own = iterations_in_pass(method, source, part);
    double next_larger = iterations_in_pass(method, source, source->main);
    Window near = window_around(source->parts.count / 2, source->parts.count);
    window_each (i, near) {
        double other = iterations_in_pass(method, source, source->parts.items[i]);
        if (other > own) next_larger = MIN_OF(next_larger, other);
    }
    return MAX_OF(next_larger - own, 0) / 2;
}

// A do-while loop may stand under an `if`, which then looks like the test at a loop's head.
static const Branch *test_at_foot(const Method *method, const SourceLoop *source,
                                  const Branch *guard) {
    int last = source->extent.last_bci;
    // Code in the loop can carry the mark of what follows it, and the work's end is then not known.
    bool has_stray_end = last >= guard->target && guard->taken <= 0;
    vec_each (branch, method->body->branches) {
        if (site_seen_from(guard->site, branch->site) != branch->site) continue;
        bool spans_work = branch->target <= last && (last <= branch->site->bci || has_stray_end);
        bool is_foot = branch->target <= branch->site->bci;
        bool is_guarded = guard->site->bci < branch->target && branch->site->bci < guard->target;
        if (is_foot && spans_work && is_guarded && stays(branch) > 0) return branch;
    }
    return guard;
}

// A loop whose test left no mark in the code has one in the profile: of the branches that jump past
// its end, the busiest of those that land nearest.
static const Branch *test_of(const Method *method, const SourceLoop *source) {
    const Branch *test = method_branch_at(method, source->site);
    const Extent *extent = &source->extent;
    if (!extent->frame) return test;
    // The site may be that of `if (done) break`, whose jump goes on with the loop.
    bool is_doubtful = test && trips_of(test) < 1 && test->target < extent->last_bci;
    if (method->loops.count > 4 * NEARBY_LOOPS) return test;
    if (test && !is_doubtful)
        return source->children.count ? test : test_at_foot(method, source, test);
    const Branch *best = NULL;
    vec_each (branch, method->body->branches) {
        if (site_seen_from(extent->frame, branch->site) != branch->site || stays(branch) <= 0)
            continue;
        if (branch->site->bci > extent->last_bci || branch->target < extent->last_bci) continue;
        if (best && branch->target > best->target) continue;
        if (!best || branch->target < best->target || stays(branch) > stays(best)) best = branch;
    }
    return best ? best : test;
}

// C2 can tangle two nested loops so that they are taken for one, with the outer one's test. The
// branch that ends the main loop then has the inner one's.
static const Branch *inner_test_of(const Method *method, const SourceLoop *source,
                                   const Branch *test) {
    if (source->children.count) return test;
    const Site *site =
        graph_last_insn(&method->graph, method->graph.loops.items[source->main].latch)->note.site;
    const Branch *closing = method_branch_at(method, site);
    if (!closing || !test || !source_loop_covers(source, site)) return test;
    return site->caller == test->site->caller && stays(closing) > 2 * stays(test) ? closing : test;
}

static void deal_trips(Counter *counter, SourceLoop *source) {
    const Method *method = counter->method;
    const Branch *test = counter->tests[source - method->loops.items] =
        inner_test_of(method, source, test_of(method, source));
    bool may_be_unrolled = !source->unrolling && !source->children.count && source->parts.count > 1;
    source->copies =
        may_be_unrolled ? count_copies(counter, source) : (int)MAX_OF(source->unrolling, 1);
    source->trips = test ? trips_of(test) : 0;
    double trips = test ? MAX_OF(source->trips, FEWEST_TRIPS) : GUESSED_TRIPS;
    double widest = iterations_in_pass(method, source, source->main), in_pre = 0, in_post = 0;
    vec_each (part, source->parts) {
        LoopPart role = method->machine_loops[*part].part;
        if (role == PART_PRE) in_pre = MIN_OF(trips, 1);
        if (role == PART_POST) in_post = (widest - 1) / 2;
    }
    in_post = MIN_OF(in_post, trips - in_pre);
    vec_each (part, source->parts) {
        LoopPart role = method->machine_loops[*part].part;
        double iterations = trips - in_pre - in_post;
        if (role == PART_PRE) iterations = in_pre;
        if (role == PART_POST)
            iterations = MIN_OF(left_for_post_loop(method, source, *part), in_post);
        counter->full_passes[*part] =
            role == PART_OUTER ? 1 : iterations / iterations_in_pass(method, source, *part);
    }
}

static void list_nodes(Counter *counter) {
    const Graph *graph = counter->graph;
    vec_each (block, graph->ordered) {
        int loop = graph->blocks.items[*block].loop;
        vec_push(&counter->arena, counter->regions[loop].nodes, *block);
        if (loop != NONE && graph->loops.items[loop].header == *block)
            vec_push(&counter->arena, counter->regions[graph->loops.items[loop].parent].nodes,
                     *block);
    }
}

// Returns how much of it went back to the header.
static double send(Counter *counter, int loop, Edge edge) {
    const Graph *graph = counter->graph;
    if (edge.share <= 0) return 0;
    if (loop != NONE && edge.to == graph->loops.items[loop].header) return edge.share;
    if (loop != NONE && !graph_loop_contains(graph, loop, edge.to)) {
        // Exits are handed outwards level by level, so very deep nests keep only their own.
        if (graph->loops.items[loop].height <= MAX_NEST_HEIGHT ||
            !counter->regions[loop].exits.count)
            vec_push(&counter->arena, counter->regions[loop].exits, edge);
        return 0;
    }
    int inner = graph->blocks.items[edge.to].loop;
    if (inner == loop) {
        counter->flow[edge.to] += edge.share;
        return 0;
    }
    while (graph->loops.items[inner].parent != loop) inner = graph->loops.items[inner].parent;
    counter->regions[inner].entries += edge.share;
    return 0;
}

// In one call; 0 if the profile does not say.
static double counted_by_test(const Counter *counter, int source) {
    const Branch *test = counter->tests[source];
    return test ? stays(test) * method_frame_runs(counter->method, test->site) : 0;
}

static void follow_one_pass(Counter *counter, const Oddsmaker *maker, int loop, double *odds) {
    const Graph *graph = counter->graph;
    Region *region = &counter->regions[loop];
    double back = 0, iterations = 1;
    if (loop != NONE) {
        int source = counter->method->machine_loops[loop].source;
        iterations = source == NONE ? 0 : counted_by_test(counter, source);
    }
    if (loop == NONE) {
        send(counter, NONE, (Edge){0, 1});
    } else {
        counter->flow[graph->loops.items[loop].header] = 1;
    }
    vec_each (node, region->nodes) {
        const Block *block = &graph->blocks.items[*node];
        if (block->loop != loop) {
            const Region *inner = &counter->regions[block->loop];
            vec_each (exit, inner->exits)
                back += send(counter, loop, (Edge){exit->to, exit->share * inner->entries});
            continue;
        }
        odds_of(maker, *node, iterations * counter->flow[*node], odds);
        for (int i = 0; i < block->successors.count; i++)
            back += send(counter, loop,
                         (Edge){block->successors.items[i], odds[i] * counter->flow[*node]});
    }
    if (loop == NONE) return;

    double leaving = 0;
    vec_each (exit, region->exits) leaving += exit->share;
    vec_each (exit, region->exits) exit->share /= leaving;
    // A loop that never ended while it was profiled has only a trap for an exit.
    double full = counter->full_passes[loop];
    region->passes = leaving > 0 && back < 1 ? MIN_OF(full, 1) / (1 - back) : full;
    region->passes = MIN_OF(region->passes, full);
}

static double scale_around(const Counter *counter, int loop) {
    double scale = 1;
    for (int levels = 0; loop != NONE && levels < MAX_NEST_HEIGHT; levels++) {
        scale *= counter->regions[loop].scale;
        loop = counter->graph->loops.items[loop].parent;
    }
    return scale;
}

static double count_iterations(const Counter *counter, const SourceLoop *source) {
    const Method *method = counter->method;
    double iterations = 0;
    vec_each (part, source->parts) {
        if (method->machine_loops[*part].part == PART_OUTER) continue;
        iterations += method->machine_loops[*part].passes * scale_around(counter, *part) *
                      iterations_in_pass(method, source, *part);
    }
    return iterations;
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// How often the profile says that an instruction runs in one call; 0 if it does not say.
static double counted_at(const Method *method, const Insn *insn) {
    const Site *site = insn->note.site;
    if (insn->role == ROLE_JAVA_CALL && !method_decision_at(method, site, DECISION_INLINED)) {
        const Decision *call = method_decision_at(method, site, DECISION_CALLED);
        return call ? method_counted_runs(method, call) : 0;
    }
    const Branch *branch = insn->op == OP_BRANCH ? method_branch_at(method, site) : NULL;
    if (!branch || sites_contain(&method->loop_tests, site)) return 0;
    return (double)(branch->taken + branch->not_taken) * method_frame_runs(method, site);
}

// The iterations that the profile counted in one call; 0 if it does not say. That is the count of
// the loop's test, unless most of the calls and branches in its body are far from it.
static double counted_iterations(Counter *counter, const SourceLoop *source) {
    const Method *method = counter->method;
    double by_test = counted_by_test(counter, (int)(source - method->loops.items));
    if (source->copies > 1) return by_test;
    VEC(double) counts = {0};
    loop_each_insn (insn, counter->graph, source->main) {
        double share = counter->flow[*insn_block],
               count = share >= 0.1 ? counted_at(method, insn) : 0;
        if (count > 0) vec_push(&counter->arena, counts, count / share);
    }
    if (counts.count < (by_test > 0 ? 3 : 1)) return by_test;
    vec_sort(counts, compare_doubles);
    double by_body = counts.items[(counts.count - 1) / 2];
    return by_test > 0 && counts_agree(by_test, by_body) ? by_test : by_body;
}

static void scale_to_profile(Counter *counter, const SourceLoop *source) {
    const Method *method = counter->method;
    double counted = counted_iterations(counter, source);
    // The copies of an inner loop in the parts of an outer one may be taken for several loops.
    int index = (int)(source - method->loops.items);
    double followed = 0;
    Window near = window_around(index, method->loops.count);
    window_each (other, near) {
        if (other == index ||
            (counter->tests[index] && counter->tests[other] == counter->tests[index]))
            followed += count_iterations(counter, &method->loops.items[other]);
    }
    if (counted <= 0 || followed <= 0 || counts_agree(counted, followed)) return;
    vec_each (part, source->parts) {
        if (method->machine_loops[*part].part != PART_OUTER)
            counter->regions[*part].scale = counted / followed;
    }
}

static void multiply_out(Counter *counter) {
    MachineLoop *parts = counter->method->machine_loops;
    for (int loop = counter->graph->loops.count - 1; loop >= 0; loop--) {
        int parent = counter->graph->loops.items[loop].parent;
        const Region *region = &counter->regions[loop];
        parts[loop].entries = region->entries * (parent == NONE ? 1 : parts[parent].passes);
        parts[loop].passes =
            MIN_OF(parts[loop].entries * region->passes * region->scale, MOST_RUNS);
    }
}

void facts_count_runs(Arena *arena, Method *method) {
    const Graph *graph = &method->graph;
    Counter counter = {.method = method, .graph = graph};
    Arena *scratch = &counter.arena;
    counter.regions = NEW_ARRAY(scratch, Region, graph->loops.count + 1) - NONE;
    counter.full_passes = NEW_ARRAY(scratch, double, graph->loops.count);
    method->branch_of = NEW_ARRAY(arena, const Branch *, graph->blocks.count);
    counter.tests = NEW_ARRAY(scratch, const Branch *, method->loops.count);
    counter.flow = method->runs = NEW_ARRAY(arena, double, graph->blocks.count);
    for (int loop = 0; loop < graph->loops.count; loop++) {
        counter.full_passes[loop] = TRIPS_IN_INTRINSIC;
        counter.regions[loop].scale = 1;
    }
    vec_each (source, method->loops) sites_add_once(arena, &method->loop_tests, source->site);
    vec_each (source, method->loops) deal_trips(&counter, source);

    list_nodes(&counter);
    Oddsmaker maker = odds_prepare(scratch, method, counter.full_passes);
    double *odds = NEW_ARRAY(scratch, double, graph->blocks.count);
    for (int loop = 0; loop < graph->loops.count; loop++)
        follow_one_pass(&counter, &maker, loop, odds);
    follow_one_pass(&counter, &maker, NONE, odds);

    multiply_out(&counter);
    vec_each (source, method->loops) scale_to_profile(&counter, source);
    vec_each (source, method->loops) source->iterations = count_iterations(&counter, source);
    multiply_out(&counter);
    for (int block = 0; block < graph->blocks.count; block++) {
        int loop = graph->blocks.items[block].loop;
        if (loop != NONE) method->runs[block] *= method->machine_loops[loop].passes;
    }
    arena_free(scratch);
}
