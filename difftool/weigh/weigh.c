#include "difftool/weigh/weigh.h"

#include "normalizer/names.h"

#include <math.h>

// C2 takes a method after 5,000 calls. A driver that makes 100,000 is compiled too, and is then an
// entry point that is seen. So a method that gets fewer than one call in 20 may have some other
// caller, unless the user has named the entry points. That matters unless a call of it is small.
static const double EXPLAINING_RUNS = 0.05, SMALL_SHARE = 0.05;
static const double NOTICEABLE_SHARE = 0.01;

// By node of the new side: the old side's node that it can be set beside, or NONE. With only OSR
// bodies a method's work is counted for one iteration, and otherwise for one call, so those are not
// paired.
static int *pair_nodes(Arena *arena, const Weighing *weighing, const MethodPairs *pairs) {
    const Work *old = &weighing->work[OLD], *new = &weighing->work[NEW];
    int *partners = NEW_ARRAY(arena, int, new->nodes.count);
    for (int i = 0; i < new->nodes.count; i++) partners[i] = NONE;
    vec_each (pair, *pairs) {
        if (!pair->old || !pair->new) continue;
        int before = work_first_node_of(old, pair->old->body);
        int after = work_first_node_of(new, pair->new->body);
        assert(before != NONE && after != NONE);
        if (pair->old->body->osr == pair->new->body->osr) partners[after] = before;
    }
    return partners;
}

typedef struct {
    Arena *arena;
    Weighing *weighing;
    const int *partners;
    bool is_other_jvm;
    Runs *runs;
    bool *is_explained; // by node: an entry point so far accounts for its calls
    bool has_named;
} Search;

// A method keeps one stake however small, and any other that is noticeable. Returns whether it is.
static bool add_stake(Search *search, const EntryPoint *point, SideIndex side, int index) {
    Weighing *weighing = search->weighing;
    double runs = search->runs[index].called + search->runs[index].inlined;
    if (runs <= 0) return false;
    double cycles = runs * weighing->work[side].nodes.items[index].total;
    bool is_noticeable = cycles >= NOTICEABLE_SHARE * point->cycles[side];
    Stakes *stakes = &weighing->stakes[side][index];
    if (is_noticeable || !stakes->count)
        vec_push(search->arena, *stakes, (Stake){weighing->entry_points.count, runs});
    return is_noticeable;
}

// What an entry point's work is made of.
typedef struct {
    double shares[CHARGE_KIND_COUNT];
    double iterations, cycles_an_iteration;
    long long bytecodes; // of the methods that have it, inlined ones included
} Makeup;

static Makeup makeup_of(const Work *work, int entry_point, Runs *runs) {
    work_spread(work, entry_point, runs);
    const WorkNode *start = &work->nodes.items[entry_point];
    Arena scratch = {0};
    Map seen = {0};
    Makeup makeup = {0};
    for (int i = 0; i < work->nodes.count; i++) {
        const WorkNode *node = &work->nodes.items[i];
        const Body *body = node->entry->body;
        if (runs[i].called <= 0) continue;
        vec_each (charge, node->charges)
            makeup.shares[charge->kind] +=
                runs[i].called * charge->cycles * start->unit / start->total;
        makeup.iterations += runs[i].called * node->iterations;
        if (name_is_jdk(body->name)) continue;
        if (map_tally(&scratch, &seen, body_full_name(&scratch, body)) == 1)
            makeup.bytecodes += body->bytecode_size;
        vec_each (call, body->decisions) {
            if (call->kind != DECISION_INLINED || name_is_jdk(call->subject)) continue;
            if (map_tally(&scratch, &seen,
                          arena_format(&scratch, "%s%s", call->subject, call->signature)) == 1)
                makeup.bytecodes += call->bytes;
        }
    }
    arena_free(&scratch);
    makeup.cycles_an_iteration = start->total / start->unit / MAX_OF(makeup.iterations, 1e-9);
    return makeup;
}

// Longer arrays give other machine code, since C2 unrolls by the profile. But the bytecode keeps
// its size, an iteration costs no more, and the work grows in every kind alike.
static bool has_only_other_input(const Search *search, const EntryPoint *point) {
    const double like_share = 0.15, dearer = 1.15;
    Makeup before = makeup_of(&search->weighing->work[OLD], point->nodes[OLD], search->runs);
    Makeup after = makeup_of(&search->weighing->work[NEW], point->nodes[NEW], search->runs);
    for (ChargeKind kind = 0; kind < CHARGE_KIND_COUNT; kind++) {
        if (fabs(after.shares[kind] - before.shares[kind]) > like_share) return false;
    }
    if (after.cycles_an_iteration > dearer * before.cycles_an_iteration) return false;
    return before.bytecodes && before.bytecodes == after.bytecodes;
}

// Guessed trips multiply with each level of loops, whatever those really do.
static bool has_deeper_loops(const Search *search, const EntryPoint *point) {
    Makeup before = makeup_of(&search->weighing->work[OLD], point->nodes[OLD], search->runs);
    Makeup after = makeup_of(&search->weighing->work[NEW], point->nodes[NEW], search->runs);
    return after.iterations > 10 * MAX_OF(before.iterations, 1);
}

// A method that is called once for much work may have had C2 code when one run ended, and not when
// the other did. Whether most of one side's work lies behind a call that the other cannot follow.
static bool is_hidden_from(const Search *search, const EntryPoint *point, SideIndex blind) {
    const double often = 0.2;
    SideIndex seeing = blind == OLD ? NEW : OLD;
    const Work *work = &search->weighing->work[blind];
    Arena scratch = {0};
    Map unseen = {0};
    work_spread(work, point->nodes[blind], search->runs);
    for (int i = 0; i < work->nodes.count; i++) {
        vec_each (call, work->nodes.items[i].unseen) {
            if (search->runs[i].called * call->runs >= often)
                map_put(&scratch, &unseen, name_method_part(call->name), call);
        }
    }
    work = &search->weighing->work[seeing];
    work_spread(work, point->nodes[seeing], search->runs);
    bool is_hidden = false;
    for (int i = 0; i < work->nodes.count; i++) {
        const WorkNode *node = &work->nodes.items[i];
        const Body *body = node->entry->body;
        if (!name_is_jdk(body->name) || !map_get(&unseen, name_method_part(body->name))) continue;
        double cycles = search->runs[i].called * node->total / node->rounds;
        is_hidden |= 2 * cycles > point->cycles[seeing] - point->cycles[blind];
    }
    arena_free(&scratch);
    return is_hidden;
}

static void add_entry_point(Search *search, int index) {
    Weighing *weighing = search->weighing;
    const Work *old = &weighing->work[OLD], *new = &weighing->work[NEW];
    const WorkNode *before = &old->nodes.items[search->partners[index]];
    const WorkNode *after = &new->nodes.items[index];
    EntryPoint point = {{search->partners[index], index},
                        {before->total / before->unit, after->total / after->unit},
                        search->is_other_jvm};
    if (before->total <= before->misses || after->total <= after->misses) return;
    // OSR code is counted for an iteration of its outer loop. If the two sides do not seem to have
    // the same one, their work cannot be compared, and a finding is weighed against the new side's
    // alone.
    bool is_comparable = after->unit < 1.5 * before->unit && before->unit < 1.5 * after->unit;
    double misses[SIDES] = {before->misses / before->unit, after->misses / after->unit};
    double ratio = point.cycles[NEW] / point.cycles[OLD];
    double if_predicted = (point.cycles[NEW] - misses[NEW]) / (point.cycles[OLD] - misses[OLD]);
    point.most_ratio = MAX_OF(ratio, if_predicted);
    // Code that was rewritten to do without its branches has the right to more instructions.
    point.ignores_misses = if_predicted > ratio && misses[NEW] >= misses[OLD] / 2;
    for (SideIndex side = OLD; point.ignores_misses && side < SIDES; side++)
        point.cycles[side] -= misses[side];
    if (ratio > 1.1 || ratio < 0.9)
        is_comparable &= !is_hidden_from(search, &point, ratio > 1 ? OLD : NEW);
    if (!is_comparable) {
        point.cycles[OLD] = point.cycles[NEW];
        point.most_ratio = CLEARLY_COSTLIER; // so that the whole excuses nothing
        point.is_incomparable = true;
    }

    work_spread(old, point.nodes[OLD], search->runs);
    for (int i = 0; i < old->nodes.count; i++) add_stake(search, &point, OLD, i);
    work_spread(new, index, search->runs);
    for (int i = 0; i < new->nodes.count; i++) {
        const WorkNode *node = &new->nodes.items[i];
        double runs = search->runs[i].called + search->runs[i].inlined;
        bool is_noticeable = add_stake(search, &point, NEW, i);
        bool is_small = node->total < SMALL_SHARE * point.cycles[NEW];
        search->is_explained[i] |=
            runs >= EXPLAINING_RUNS || (runs > 0 && (is_small || search->has_named));
        if (!is_noticeable || search->runs[i].called == 0) continue;
        int partner = work_first_node_of(old, node->entry->body);
        point.has_changed |=
            partner == NONE || old->nodes.items[partner].fingerprint != node->fingerprint;
    }
    bool is_far = point.most_ratio > 1.1 || ratio < 0.5;
    if (point.has_changed && is_far && !search->is_other_jvm && weighing->is_counted)
        point.has_changed = !has_only_other_input(search, &point);
    if (is_far && !weighing->is_counted) point.is_mostly_guessed = has_deeper_loops(search, &point);
    vec_push(search->arena, weighing->entry_points, point);
}

// A method that the user named is one, and so is any that those before it do not explain. The
// counts of an OSR body stop at a moment of chance, so it explains no method that has a standard
// one.
static void find_entry_points(Search *search) {
    const Work *new = &search->weighing->work[NEW];
    vec_each (node, new->nodes) search->has_named |= node->entry->named;
    for (int osr = 0; osr <= 1; osr++) {
        vec_each (index, new->order) {
            const Entry *entry = new->nodes.items[*index].entry;
            if ((new->nodes.items[*index].unit > 1) != osr || search->partners[*index] == NONE)
                continue;
            if (entry->named || !search->is_explained[*index]) add_entry_point(search, *index);
        }
    }
}

Weighing weigh_snapshots(Arena *arena, const Snapshot *old, const Snapshot *new,
                         const MethodPairs *pairs, double least_ratio) {
    Weighing weighing = {0};
    if (!old || old->is_hot_regions || new->is_hot_regions) return weighing;
    weighing.is_counted = snapshot_has_profile(old) && snapshot_has_profile(new);
    weighing.work[OLD] = work_of(arena, old, weighing.is_counted);
    weighing.work[NEW] = work_of(arena, new, weighing.is_counted);
    if (!weighing.work[OLD].is_whole || !weighing.work[NEW].is_whole) return weighing;

    int count = weighing.work[NEW].nodes.count;
    int old_count = weighing.work[OLD].nodes.count;
    weighing.stakes[OLD] = NEW_ARRAY(arena, Stakes, old_count);
    weighing.stakes[NEW] = NEW_ARRAY(arena, Stakes, count);
    weighing.gains = NEW_ARRAY(arena, Gains, count);
    Search search = {arena,
                     &weighing,
                     pair_nodes(arena, &weighing, pairs),
                     !same(old->vm->version, new->vm->version),
                     NEW_ARRAY(arena, Runs, MAX_OF(count, old_count)),
                     NEW_ARRAY(arena, bool, count)};
    find_entry_points(&search);
    weighing.is_known = weighing.entry_points.count > 0;

    // The same code with other counts has been given other input, and that is no loss.
    if (snapshots_are_same_program(old, new)) return weighing;
    vec_each (point, weighing.entry_points) {
        if (point->has_changed && point->cycles[NEW] >= least_ratio * point->cycles[OLD])
            gains_find(arena, &weighing, point);
    }
    return weighing;
}

static int new_node_of(const Weighing *weighing, const Body *body) {
    return weighing->is_known ? work_node_of(&weighing->work[NEW], body) : NONE;
}

// An improvement is weighed as the loss that it was, in the old side's body.
static SideIndex side_with(const Weighing *weighing, const Body *body) {
    return new_node_of(weighing, body) == NONE ? OLD : NEW;
}

static void keep_graver(Weight *gravest, Weight weight) {
    int heavier = (weight_class(&weight) == WEIGHT_HEAVY) - (weight_class(gravest) == WEIGHT_HEAVY);
    if (gravest->ratio == 0 || heavier > 0 || (heavier == 0 && weight.added > gravest->added))
        *gravest = weight;
}

Weight weighing_of(const Weighing *weighing, const Body *body, double added, double carried) {
    Weight gravest = {0};
    SideIndex side = side_with(weighing, body);
    int node = weighing->is_known ? work_node_of(&weighing->work[side], body) : NONE;
    if (node == NONE) return gravest;
    vec_each (stake, weighing->stakes[side][node]) {
        const EntryPoint *point = &weighing->entry_points.items[stake->entry_point];
        const double *cycles = point->cycles;
        Weight weight = {point->most_ratio, stake->runs * added / cycles[OLD],
                         stake->runs * carried / cycles[NEW]};
        keep_graver(&gravest, weight);
    }
    return gravest;
}

// How often the new side still calls a method, for one call of an entry point.
static double calls_of(const Weighing *weighing, int entry_point, const char *name) {
    const Work *new = &weighing->work[NEW];
    double calls = 0;
    for (int i = 0; i < new->nodes.count; i++) {
        vec_each (stake, weighing->stakes[NEW][i]) {
            if (stake->entry_point != entry_point) continue;
            vec_each (charge, new->nodes.items[i].charges) {
                if (charge->kind == CHARGE_CALL && same(charge->subject, name))
                    calls += stake->runs * charge->runs;
            }
        }
    }
    return calls;
}

// A method that the new code no longer calls costs nothing, and whatever took over its work is
// weighed. One that it does call now takes at least twice as long. Of a method that only the
// workload itself called, nothing is known.
Weight weighing_of_lost_body(const Weighing *weighing, const Body *body) {
    Weight gravest = {0};
    int node = weighing->is_known ? work_node_of(&weighing->work[OLD], body) : NONE;
    if (node == NONE) return gravest;
    vec_each (stake, weighing->stakes[OLD][node]) {
        const double *cycles = weighing->entry_points.items[stake->entry_point].cycles;
        double calls = calls_of(weighing, stake->entry_point, body->name);
        double added = calls * weighing->work[OLD].nodes.items[node].total / cycles[OLD];
        keep_graver(&gravest, (Weight){cycles[NEW] / cycles[OLD] + 2 * added, added});
    }
    return gravest;
}

static bool lies_under(const Site *site, const Site *call) {
    return site && site_at_depth(site, site_depth(call)) == call;
}

double weighing_cycles_under(const Weighing *weighing, const Body *body, const Site *site) {
    const Work *work = &weighing->work[side_with(weighing, body)];
    int index = weighing->is_known ? work_node_of(work, body) : NONE;
    if (index == NONE) return 0;
    const WorkNode *node = &work->nodes.items[index];
    double cycles = 0;
    vec_each (charge, node->charges) {
        if (lies_under(charge->site, site)) cycles += charge->cycles;
    }
    vec_each (call, node->calls) {
        if (!call->is_inlined && lies_under(call->site, site))
            cycles += call->runs * work->nodes.items[call->callee].total;
    }
    return cycles;
}

const Gains *weighing_gains_in(const Weighing *weighing, const Body *body) {
    int node = new_node_of(weighing, body);
    return node == NONE || !weighing->gains[node].count ? NULL : &weighing->gains[node];
}

double weighing_ratio(const Weighing *weighing) {
    const EntryPoint *largest = NULL;
    vec_each (point, weighing->entry_points) {
        if (!largest ||
            point->cycles[NEW] + point->cycles[OLD] > largest->cycles[NEW] + largest->cycles[OLD])
            largest = point;
    }
    return largest && !largest->is_incomparable ? largest->cycles[NEW] / largest->cycles[OLD] : 0;
}

const EntryPoint *weighing_resized(const Weighing *weighing) {
    vec_each (point, weighing->entry_points) {
        double ratio = point->cycles[NEW] / point->cycles[OLD];
        bool is_per_call = weighing->work[NEW].nodes.items[point->nodes[NEW]].unit == 1;
        if (!point->has_changed && is_per_call && (ratio > 2 || ratio < 0.5)) return point;
    }
    return NULL;
}
