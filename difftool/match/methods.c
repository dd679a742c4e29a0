// By name and signature first. A method that is gone is then matched with one that is new, by name
// or by similarity, so that a rename cannot carry a regression past the gate. Lambdas and anonymous
// classes are numbered in source order, so for them similarity counts for more than the number.
#include "difftool/match/methods.h"

#include "difftool/match/statements.h"
#include "difftool/model/code_view.h"
#include "normalizer/names.h"

#include <assert.h>

// Beyond this many pairs the change is a rewrite, and guessing at renames would only be slow.
enum { MAX_GUESSES = 40000 };

// A method that its name did not pair. Its features are gathered only if a guess needs them.
typedef struct {
    const Entry *entry;
    const char *stem; // the name without ordinals
    bool has_features;
    uint64_t fingerprint;
    Bag bytecodes;
    Bag events;      // the calls and array accesses in its own bytecode
    Statements work; // of its loops
} Leftover;

// A decision's subject is a type or a callee, and pairs of neighbours keep some of their order.
static void gather_events(Arena *arena, const Body *body, Bag *events) {
    const char *previous = "";
    vec_each (decision, body->decisions) {
        if (!decision->site || decision->site->caller || !decision->subject) continue;
        if (decision->kind == DECISION_DEOPTIMIZED) continue;
        const char *event = decision_is_call(decision)
                                ? name_method_part(decision->subject)
                                : arena_format(arena, "%d %s", decision->kind, decision->subject);
        bag_add_word(arena, events, event);
        bag_add_word(arena, events, arena_format(arena, "%s %s", previous, event));
        previous = event;
    }
    bag_close(events);
}

static Bag bag_copy(Arena *arena, const Bag *bag) {
    Bag copy = {0};
    vec_each (feature, *bag) vec_push(arena, copy, *feature);
    return copy;
}

// The analysis is far larger than the features, and is not kept. Another method has other
// parameters and fields, so their names prove little.
static void gather_work(Arena *arena, Arena *scratch, const Method *method, Statements *into) {
    enum { ENOUGH = 8 };
    if (!method->loops.count) return;
    Tracer *tracer = tracer_new(scratch, method);
    for (int i = 0; i < method->loops.count && into->count < ENOUGH; i++) {
        Statements statements = loop_work(tracer, &method->loops.items[i]);
        vec_each (work, statements)
            vec_push(arena, *into,
                     (Statement){
                         work->kind, work->target ? arena_string(arena, work->target) : NULL, true,
                         bag_copy(arena, &work->operations), bag_copy(arena, &work->reads)});
    }
}

static void gather_features(Arena *arena, Leftover *leftover) {
    if (leftover->has_features) return;
    leftover->has_features = true;
    const Body *body = leftover->entry->body;
    gather_events(arena, body, &leftover->events);

    Arena scratch = {0};
    Sites sites = {0};
    vec_each (note, body->notes) {
        if (!note->site || !note->bytecode || sites_contain(&sites, note->site)) continue;
        sites_add_once(&scratch, &sites, note->site);
        bag_add_bytecode(arena, &leftover->bytecodes, note->bytecode);
    }
    bag_close(&leftover->bytecodes);

    Error ignored; // the comparison will report it
    const Method *method = method_analyse(&scratch, body, &ignored);
    if (method) {
        leftover->fingerprint = method_fingerprint(method)->hash;
        gather_work(arena, &scratch, method, &leftover->work);
    }
    arena_free(&scratch);
}

// The machine code's bytecodes change with all that is inlined or vectorized. The method's own
// events and the work of its loops do not.
static double similarity(const Leftover *old, const Leftover *new, bool *shares_work) {
    *shares_work = false;
    if (old->fingerprint == new->fingerprint) return 1;
    double sum = bag_similarity(&old->bytecodes, &new->bytecodes);
    int measures = 1;
    if (old->events.count || new->events.count) {
        sum += bag_similarity(&old->events, &new->events);
        measures++;
    }
    if (old->work.count && new->work.count) {
        sum += statements_likeness(&old->work, &new->work, shares_work);
        measures++;
    }
    return sum / measures;
}

static bool is_numbered(const Leftover *leftover) {
    return !same(leftover->stem, leftover->entry->body->name);
}

// Whether a method can have gone on under another name. One that is named in a pattern and still
// exists cannot; another may have been left behind as a forwarder.
static bool may_have_moved(const Snapshot *other, const Entry *entry) {
    const Body *body = entry->body;
    return !snapshot_entry(other, body->name, body->signature) &&
           !(entry->named && snapshot_gap(other, body->name, body->signature));
}

// Returns a negative score for two methods that must not be paired.
static double score(Arena *arena, const Snapshot *const snapshots[SIDES], Leftover *old,
                    Leftover *new) {
    static const double alike = 0.45, alike_in_place = 0.3, very_alike = 0.8;
    const Body *a = old->entry->body, *b = new->entry->body;
    bool same_signature = same(a->signature, b->signature);
    bool renumbered = is_numbered(old) && same(old->stem, new->stem) && same_signature;
    if (!renumbered &&
        !(may_have_moved(snapshots[NEW], old->entry) && may_have_moved(snapshots[OLD], new->entry)))
        return -1;
    gather_features(arena, old);
    gather_features(arena, new);
    bool shares_work = false;
    double shared = similarity(old, new, &shares_work);
    if (same(a->name, b->name)) return shared + (renumbered ? 0.1 : 2);
    if (old->entry->named && new->entry->named && same_signature) return shared;
    bool same_place = same(name_method_part(a->name), name_method_part(b->name)) ||
                      same(name_class_part(arena, a->name), name_class_part(arena, b->name));
    double enough = same_signature && same_place ? alike_in_place : alike;
    // With no loop in common, or when the old method is still there, chance similarity is too
    // common.
    bool is_doubtful = (!same_place && !same_signature && !shares_work) ||
                       (!renumbered && snapshot_gap(snapshots[NEW], a->name, a->signature));
    return shared >= (is_doubtful ? very_alike : enough) ? shared : -1;
}

typedef VEC(Leftover) Leftovers;

static Leftover leftover_of(Arena *arena, const Entry *entry) {
    return (Leftover){.entry = entry, .stem = name_without_ordinals(arena, entry->body->name)};
}

static const Entry *chosen_by_same_name(const Snapshot *snapshot, const Entry *entry) {
    const Entry *other =
        snapshot ? snapshot_entry(snapshot, entry->body->name, entry->body->signature) : NULL;
    return other && other->chosen ? other : NULL;
}

static void pair_leftovers(Arena *arena, const Snapshot *const snapshots[SIDES], Leftovers *old,
                           Leftovers *new, MethodPairs *pairs) {
    Candidates candidates = {0};
    bool can_guess = (long long)old->count * new->count <= MAX_GUESSES;
    for (int i = 0; i < old->count; i++) {
        for (int j = 0; j < new->count; j++) {
            if (!can_guess && !same(old->items[i].stem, new->items[j].stem)) continue;
            double value = score(arena, snapshots, &old->items[i], &new->items[j]);
            if (value >= 0) vec_push(arena, candidates, (Candidate){i, j, value});
        }
    }
    int *partner_of_old = unpaired(arena, old->count),
        *partner_of_new = unpaired(arena, new->count);
    pair_best_first(&candidates, partner_of_old, partner_of_new);
    for (int j = 0; j < new->count; j++) {
        if (partner_of_new[j] == NONE)
            vec_push(arena, *pairs, (MethodPair){NULL, new->items[j].entry});
    }
    for (int i = 0; i < old->count; i++) {
        int j = partner_of_old[i];
        assert(j < new->count);
        vec_push(arena, *pairs,
                 (MethodPair){old->items[i].entry, j < 0 ? NULL : new->items[j].entry});
    }
}

static int compare_pairs(const void *left, const void *right) {
    const MethodPair *a = left, *b = right;
    int order = body_compare((a->new ? a->new : a->old)->body, (b->new ? b->new : b->old)->body);
    return order ? order : (a->new == NULL) - (b->new == NULL);
}

static bool is_unnamed(const Entry *entry) { return starts_with(entry->body->name, UNNAMED_CLASS); }

MethodPairs match_methods(Arena *arena, const Snapshot *old, const Snapshot *new) {
    MethodPairs pairs = {0};
    Leftovers gone = {0}, arrived = {0};
    EntryList before = old ? snapshot_chosen(arena, old) : (EntryList){0},
              after = snapshot_chosen(arena, new);
    if (before.count == 1 && after.count == 1 &&
        (new->is_paired || is_unnamed(before.items[0]) || is_unnamed(after.items[0]))) {
        vec_push(arena, pairs, (MethodPair){before.items[0], after.items[0]});
        return pairs;
    }
    vec_each (entry, after) {
        Leftover leftover = leftover_of(arena, *entry);
        if (chosen_by_same_name(old, *entry) && !is_numbered(&leftover)) {
            vec_push(arena, pairs, (MethodPair){chosen_by_same_name(old, *entry), *entry});
        } else {
            vec_push(arena, arrived, leftover);
        }
    }
    vec_each (entry, before) {
        Leftover leftover = leftover_of(arena, *entry);
        if (!chosen_by_same_name(new, *entry) || is_numbered(&leftover))
            vec_push(arena, gone, leftover);
    }
    pair_leftovers(arena, (const Snapshot *[]){old, new}, &gone, &arrived, &pairs);
    vec_sort(pairs, compare_pairs);
    return pairs;
}
