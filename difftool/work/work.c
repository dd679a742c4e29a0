#include "difftool/work/work.h"

#include "difftool/model/bodies.h"
#include "difftool/os/parallel.h"
#include "normalizer/names.h"

// In cycles, for a callee that has no C2 code: it is native, or was left to C1 or the interpreter.
enum { UNSEEN_CALLEE = 12, INTERPRETED_CALLEE = 5000 };
static const double CYCLES_FOR_A_BYTECODE = 0.4;
// A profile shows recursion that never ends if the deepest calls were counted last.
static const double MOST_RECURSION = 0.99;

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    bool use_profile;
    Work work;
    Arena *arenas;   // by node, while it is estimated
    Map by_selector; // Ints of first nodes, by the name without its class, and the signature
    bool *is_partial;
} Builder;

bool snapshot_has_profile(const Snapshot *snapshot) {
    vec_each (entry, snapshot->entries) {
        if (entry->body->invocations) return true;
    }
    return false;
}

static const char *selector_of(Arena *arena, const char *name, const char *signature) {
    return arena_format(arena, "%s%s", name_method_part(name), signature);
}

static void add_nodes(Builder *builder, const Entries *entries, bool is_library) {
    Arena *arena = builder->arena;
    Work *work = &builder->work;
    const Snapshot holder = {.entries = *entries};
    vec_each (first, *entries) {
        const Body *body = first->body;
        if (first != snapshot_entry(&holder, body->name, body->signature)) continue;
        map_put(arena, &builder->work.by_method, body_full_name(arena, body),
                arena_copy(arena, &work->nodes.count, sizeof(int)));
        const char *selector = selector_of(arena, body->name, body->signature);
        if (!map_get(&builder->by_selector, selector))
            map_put(arena, &builder->by_selector, selector, NEW(arena, Ints));
        vec_push(arena, *(Ints *)map_get(&builder->by_selector, selector), work->nodes.count);

        EntryList bodies = bodies_standing_for(arena, &holder, first, false);
        vec_each (entry, bodies) {
            vec_push(arena, work->nodes, (WorkNode){*entry, is_library, .rounds = 1, .unit = 1});
        }
    }
}

static int first_node(const Builder *builder, Arena *scratch, const char *name,
                      const char *signature) {
    const int *node =
        map_get(&builder->work.by_method, arena_format(scratch, "%s%s", name, signature));
    return node ? *node : NONE;
}

// The class hierarchy is not known. So a virtual call goes to the receivers that the profile names,
// or failing those to any method that it could mean.
static Ints targets_of(const Builder *builder, Arena *scratch, const Charge *charge) {
    const Decision *call = charge->call;
    Ints targets = {0};
    if (!call) {
        const Ints *like = NULL;
        vec_each (node, builder->work.nodes) {
            const Body *body = node->entry->body;
            if (builder->work.nodes.count > 4 * NEARBY_LOOPS || like) break;
            if (!same(name_method_part(body->name), charge->subject)) continue;
            like =
                map_get(&builder->by_selector, selector_of(scratch, body->name, body->signature));
        }
        return like ? *like : targets;
    }
    const char *method = name_method_part(call->subject);
    vec_each (receiver, call->receivers) {
        int node = first_node(builder, scratch, arena_format(scratch, "%s::%s", *receiver, method),
                              call->signature);
        if (node != NONE && call->is_virtual) vec_push(scratch, targets, node);
    }
    if (targets.count && !call->more_receivers) return targets;
    if (call->is_virtual) {
        const Ints *like =
            map_get(&builder->by_selector, selector_of(scratch, call->subject, call->signature));
        return like ? *like : targets;
    }
    int node = first_node(builder, scratch, call->subject, call->signature);
    if (node != NONE) vec_push(scratch, targets, node);
    return targets;
}

static double cycles_unseen(const Vm *vm, const Decision *call) {
    int bytes = call ? call->bytes : 0;
    if (bytes > HUGE_METHOD_BYTES && !same(vm_flag(vm, "DontCompileHugeMethods"), "false"))
        return INTERPRETED_CALLEE;
    return UNSEEN_CALLEE + CYCLES_FOR_A_BYTECODE * bytes;
}

static void link_calls(const Builder *builder, Arena *arena, Arena *scratch, WorkNode *node) {
    vec_each (charge, node->charges) {
        if (charge->kind != CHARGE_CALL) continue;
        Ints targets = targets_of(builder, scratch, charge);
        const Decision *call = charge->call;
        bool is_guess = targets.count > (call && call->receivers.count == 2 ? 2 : 1);
        vec_each (target, targets)
            vec_push(arena, node->calls,
                     (WorkCall){*target, charge->runs / targets.count, charge->site,
                                .is_guess = is_guess});
        if (targets.count) continue;
        charge->cycles += charge->runs * cycles_unseen(builder->snapshot->vm, charge->call);
        vec_push(arena, node->unseen, (NamedCall){charge->subject, charge->runs});
    }
}

static void link_inlined(const Builder *builder, Arena *arena, Arena *scratch, const Method *method,
                         WorkNode *node) {
    vec_each (call, method->body->decisions) {
        if (call->kind != DECISION_INLINED) continue;
        int callee = first_node(builder, scratch, call->subject, call->signature);
        if (callee == NONE || builder->work.nodes.items[callee].is_library) continue;
        vec_push(arena, node->calls,
                 (WorkCall){callee, method_runs_of(method, call), call->site, true});
    }
}

static void list_jdk_calls(Arena *arena, const Method *method, WorkNode *node) {
    vec_each (call, method->body->decisions) {
        if (!decision_is_call(call) || call->never_ran) continue;
        const Site *own = site_in_user_code(call->site);
        // A switch comes to the JDK's code, or to a class that this makes, through method handles.
        if (is_one_of(name_method_part(call->subject), "doTypeSwitch typeSwitch tableSwitch") &&
            own != call->site) {
            const Decision *linked = method_decision_at(method, own, DECISION_INLINED);
            vec_push(arena, node->jdk_calls,
                     (NamedCall){PATTERN_SWITCH, method_runs_of(method, linked ? linked : call)});
        } else if (own == call->site && name_is_jdk(call->subject) &&
                   !starts_with(call->subject, "java.lang.invoke.") &&
                   !same(call->subject, "java.lang.Object::<init>")) {
            vec_push(arena, node->jdk_calls,
                     (NamedCall){call->subject, method_runs_of(method, call)});
        }
    }
}

static void estimate_node(void *context, int index) {
    Builder *builder = context;
    WorkNode *node = &builder->work.nodes.items[index];
    Arena *arena = &builder->arenas[index], scratch = {0};
    const Body *body = node->entry->body;
    Error ignored; // whoever compares the method reports it
    const Method *method = method_analyse(
        &scratch, builder->use_profile ? body : body_without_profile(arena, body), &ignored);
    builder->is_partial[index] = !method || !method_shows_slow_paths(method);
    if (method) {
        node->fingerprint = method_fingerprint(method)->hash;
        node->charges = method_estimate(arena, method).charges;
        link_calls(builder, arena, &scratch, node);
        link_inlined(builder, arena, &scratch, method, node);
        if (node->entry->chosen) list_jdk_calls(arena, method, node);
        vec_each (charge, node->charges) node->own += charge->cycles;
        vec_each (loop, method->loops) {
            node->iterations += loop->iterations;
            if (body->osr && loop->parent == NONE)
                node->unit = MAX_OF(node->unit, loop->iterations);
        }
    }
    arena_free(&scratch);
}

static bool is_same_method(const WorkNode *a, const WorkNode *b) {
    return body_is_of(a->entry->body, b->entry->body->name, b->entry->body->signature);
}

// A body that was compiled during its method's first call has traps for the loops that had not run
// yet. An OSR body may then have far more of the work, and takes the calls in its place.
static void index_bodies(Arena *arena, Work *work) {
    WorkNode *first = work->nodes.items;
    bool has_standard = false;
    vec_each (node, work->nodes) {
        if (node == first || !is_same_method(node, first)) {
            first = node;
            has_standard = !node->entry->body->osr;
        }
        if (has_standard) node->unit = 1;
        if (node->own <= 2 * first->own) continue;
        WorkNode former = *first;
        *first = *node;
        *node = former;
    }
    for (int i = 0; i < work->nodes.count; i++)
        *map_place(arena, &work->by_body, &work->nodes.items[i].entry->body, sizeof(Body *)) =
            arena_copy(arena, &i, sizeof i);
}

// The reverse postorder of a search that starts from the methods that nothing calls.
static void put_in_order(Arena *arena, Work *work) {
    int count = work->nodes.count;
    bool *is_called = NEW_ARRAY(arena, bool, count), *is_met = NEW_ARRAY(arena, bool, count);
    int *next_call = NEW_ARRAY(arena, int, count), place = count;
    vec_each (node, work->nodes) {
        vec_each (call, node->calls)
            is_called[call->callee] |= call->callee != node - work->nodes.items;
    }
    work->order = (Ints){NEW_ARRAY(arena, int, count), count, count};
    Ints path = {0};
    for (int i = 0; i < 2 * count; i++) {
        int start = i % count;
        if (is_met[start] || (i < count && is_called[start])) continue;
        is_met[start] = true;
        vec_push(arena, path, start);
        while (path.count) {
            int at = vec_last(path);
            WorkNode *node = &work->nodes.items[at];
            if (next_call[at] == node->calls.count) {
                node->place = --place;
                work->order.items[place] = path.items[--path.count];
                continue;
            }
            int callee = node->calls.items[next_call[at]++].callee;
            if (!is_met[callee]) vec_push(arena, path, callee);
            is_met[callee] = true;
        }
    }
}

// Hands the runs of the nodes in a stretch of the order on to their callees. Returns how many calls
// came back to the first.
static double hand_down(const Work *work, Window stretch, bool follows_guesses, Runs *runs) {
    double back = 0;
    window_each (place, stretch) {
        int index = work->order.items[place];
        const WorkNode *node = &work->nodes.items[index];
        if (runs[index].called == 0) continue;
        runs[index].called = MIN_OF(runs[index].called * node->rounds, 1e18);
        vec_each (call, node->calls) {
            if (call->is_guess && !follows_guesses) continue;
            double times = runs[index].called * call->runs;
            int target = work->nodes.items[call->callee].place;
            if (call->is_inlined) {
                runs[call->callee].inlined += times;
            } else if (target > place) {
                runs[call->callee].called += times;
            } else if (target == stretch.first) {
                back += times;
            }
        }
    }
    return back;
}

// If each call of a method leads to r more, one call from outside leads to 1 / (1 - r) in all. An
// iterator that wraps another is no recursion, though a guess at the callee makes it look like one.
static void count_rounds(Arena *arena, Work *work) {
    int count = work->nodes.count;
    int *last_caller = NEW_ARRAY(arena, int, count); // its place plus one, of those that call back
    vec_each (node, work->nodes) {
        vec_each (call, node->calls) {
            if (!call->is_inlined && work->nodes.items[call->callee].place <= node->place)
                last_caller[call->callee] = MAX_OF(last_caller[call->callee], node->place + 1);
        }
    }
    Runs *runs = NEW_ARRAY(arena, Runs, count);
    for (int place = count - 1; place >= 0; place--) {
        int index = work->order.items[place];
        if (!last_caller[index]) continue;
        memset(runs, 0, (size_t)count * sizeof *runs);
        runs[index].called = 1;
        double back = hand_down(work, (Window){place, last_caller[index]}, false, runs);
        work->nodes.items[index].rounds = 1 / (1 - MIN_OF(back, MOST_RECURSION));
    }
}

static void add_up(Work *work) {
    for (int place = work->order.count - 1; place >= 0; place--) {
        WorkNode *node = &work->nodes.items[work->order.items[place]];
        node->total = node->own;
        vec_each (charge, node->charges) {
            if (charge->kind == CHARGE_MISPREDICTION) node->misses += charge->cycles;
        }
        vec_each (call, node->calls) {
            const WorkNode *callee = &work->nodes.items[call->callee];
            if (call->is_inlined || callee->place <= place) continue;
            node->total += call->runs * callee->total;
            node->misses += call->runs * callee->misses;
        }
        node->misses = MIN_OF(node->misses * node->rounds, 1e29);
        node->total = MIN_OF(node->total * node->rounds, 1e30);
    }
}

Work work_of(Arena *arena, const Snapshot *snapshot, bool use_profile) {
    Builder builder = {arena, snapshot, use_profile, {.is_whole = true}};
    Work *work = &builder.work;
    add_nodes(&builder, &snapshot->entries, false);
    // A side without a profile has no library either, and both sides must see the same.
    if (use_profile) add_nodes(&builder, &snapshot->library, true);

    builder.arenas = NEW_ARRAY(arena, Arena, work->nodes.count);
    builder.is_partial = NEW_ARRAY(arena, bool, work->nodes.count);
    parallel_for(work->nodes.count, parallel_width(), estimate_node, &builder);
    for (int i = 0; i < work->nodes.count; i++) {
        arena_adopt(arena, &builder.arenas[i]);
        work->is_whole &= !builder.is_partial[i] || !work->nodes.items[i].entry->chosen;
    }
    index_bodies(arena, work);
    put_in_order(arena, work);
    if (use_profile) count_rounds(arena, work);
    add_up(work);
    return *work;
}

int work_node_of(const Work *work, const Body *body) {
    const int *node = map_find(&work->by_body, &body, sizeof(const Body *));
    return node ? *node : NONE;
}

int work_first_node_of(const Work *work, const Body *body) {
    Arena scratch = {0};
    const int *node = map_get(&work->by_method, body_full_name(&scratch, body));
    arena_free(&scratch);
    return node ? *node : NONE;
}

void work_spread(const Work *work, int entry_point, Runs *runs) {
    const WorkNode *node = &work->nodes.items[entry_point];
    memset(runs, 0, (size_t)work->nodes.count * sizeof *runs);
    runs[entry_point].called = 1 / node->unit;
    hand_down(work, (Window){node->place, work->nodes.count}, true, runs);
}

void work_trim_library(Snapshot *snapshot) {
    const double least_share = 0.01;
    if (!snapshot->library.count) return;
    Arena scratch = {0};
    Work work = work_of(&scratch, snapshot, true);
    // By node: the share of some chosen method's work that one cycle in it stands for.
    double *leverage = NEW_ARRAY(&scratch, double, work.nodes.count);
    vec_each (index, work.order) {
        const WorkNode *node = &work.nodes.items[*index];
        if (node->entry->chosen && node->total > 0)
            leverage[*index] = MAX_OF(leverage[*index], 1 / node->total);
        vec_each (call, node->calls) {
            if (!call->is_inlined && work.nodes.items[call->callee].place > node->place)
                leverage[call->callee] += leverage[*index] * node->rounds * call->runs;
        }
    }
    int kept = 0;
    vec_each (entry, snapshot->library) {
        int node = work_node_of(&work, entry->body);
        if (node != NONE && leverage[node] * work.nodes.items[node].total >= least_share)
            snapshot->library.items[kept++] = *entry;
    }
    snapshot->library.count = kept;
    arena_free(&scratch);
}
