// Follows the calls of the chosen methods, to decide which other bodies a snapshot keeps.
#include "difftool/capture/collector.h"

#include "difftool/store/bodies.h"
#include "normalizer/names.h"

// A walk over the calls, from the chosen methods down.
typedef struct {
    Collector *collector;
    bool *reached; // for each entry
    EntryList work;
} Walk;

static void reach(Walk *walk, const Entry *first) {
    bool *reached = &walk->reached[first - walk->collector->snapshot->entries.items];
    if (!*reached) vec_push(walk->collector->arena, walk->work, first);
    *reached = true;
}

static void reach_callees(Walk *walk, const char *name, const Decision *decision) {
    Arena scratch = {0};
    EntryList callees =
        snapshot_callees(&scratch, walk->collector->snapshot, name,
                         decision ? decision->signature : NULL, !decision || decision->is_virtual);
    vec_each (callee, callees) reach(walk, *callee);
    arena_free(&scratch);
}

static bool visit_calls(Walk *walk, const Body *body, Error *error) {
    Arena scratch = {0};
    const Method *method = method_analyse(&scratch, body, error);
    for (int i = 0; method && i < method->calls.count; i++) {
        const Cost *call = &method->calls.items[i];
        if (call->decision && walk->collector->follows_calls)
            gaps_add_callees(walk->collector, call->decision);
        reach_callees(walk, call->subject, call->decision);
    }
    arena_free(&scratch);
    return method != NULL;
}

// A lambda is named after the method that holds it. That link stands even where the JDK's code
// between the two ran too seldom to be compiled.
static void reach_lambdas(Walk *walk, const char *host) {
    Arena scratch = {0};
    const char *class_name = name_class_part(&scratch, host), *method = name_method_part(host);
    // As javac, Kotlin and Scala write them.
    const char *prefixes = arena_format(&scratch, "%s::lambda$%s$* %s$lambda* %s::$anonfun$%s$*",
                                        class_name, method, host, class_name, method);
    EntryList methods = {0};
    vec_each (entry, walk->collector->snapshot->entries) {
        if (is_one_of(entry->body->name, prefixes))
            vec_push(&scratch, methods,
                     snapshot_entry(walk->collector->snapshot, entry->body->name,
                                    entry->body->signature));
    }
    vec_each (first, methods) reach(walk, *first);
    arena_free(&scratch);
}

static bool has_own_loop(const Body *body) {
    Arena scratch = {0};
    Error ignored; // the walk reports it, for a body that is reached
    const Method *method = method_analyse(&scratch, body, &ignored);
    bool found = false;
    for (int i = 0; method && i < method->loops.count; i++) {
        const Site *site = method->loops.items[i].site;
        found |= site && !site->caller;
    }
    arena_free(&scratch);
    return found;
}

// A kernel that the benchmark inlines has a body of its own too. That one is what callers that do
// not inline it get, and it can regress alone.
static void visit_inlined(Walk *walk, const Body *body) {
    reach_lambdas(walk, body->name);
    vec_each (decision, body->decisions) {
        if (decision->kind != DECISION_INLINED || !method_is_application(decision->subject))
            continue;
        reach_lambdas(walk, decision->subject);
        const Entry *own =
            snapshot_entry(walk->collector->snapshot, decision->subject, decision->signature);
        if (own && !own->body->osr && has_own_loop(own->body)) reach(walk, own);
    }
}

// The JDK's methods are not gated. Nor are lambda classes, which share one name.
static bool is_passage(const char *name) { return name_is_jdk(name) || name_is_hidden(name); }

// Since a passage is not kept, what it inlines is reached just as what it calls is.
static void visit_passage(Walk *walk, const Body *passage) {
    vec_each (listing, walk->collector->listings) {
        vec_each (body, listing->bodies) {
            if (!body_is_of(*body, passage->name, passage->signature)) continue;
            vec_each (decision, (*body)->decisions) {
                if (decision_is_call(decision)) reach_callees(walk, decision->subject, decision);
            }
        }
    }
}

static bool visit(Walk *walk, const Entry *first, Error *error) {
    const Collector *collector = walk->collector;
    if (collector->follows_calls && is_passage(first->body->name)) {
        visit_passage(walk, first->body);
        return true;
    }
    EntryList bodies = bodies_standing_for(collector->arena, collector->snapshot, first, false);
    vec_each (entry, bodies) {
        if (!visit_calls(walk, (*entry)->body, error)) return false;
        if (collector->follows_calls) visit_inlined(walk, (*entry)->body);
    }
    return true;
}

bool collector_keep_reachable(Collector *collector, Error *error) {
    Snapshot *snapshot = collector->snapshot;
    Walk walk = {collector, NEW_ARRAY(collector->arena, bool, snapshot->entries.count)};
    EntryList chosen = snapshot_chosen(collector->arena, snapshot);
    vec_each (first, chosen) reach(&walk, *first);
    while (walk.work.count) {
        if (!visit(&walk, walk.work.items[--walk.work.count], error)) return false;
    }
    int kept = 0;
    vec_each (entry, snapshot->entries) {
        bool follows_kept = kept && body_is_of(snapshot->entries.items[kept - 1].body,
                                               entry->body->name, entry->body->signature);
        if (!walk.reached[entry - snapshot->entries.items] && !follows_kept) continue;
        if (collector->follows_calls && name_is_jdk(entry->body->name)) continue;
        entry->chosen |= collector->follows_calls && !is_passage(entry->body->name);
        snapshot->entries.items[kept++] = *entry;
    }
    snapshot->entries.count = kept;
    return true;
}
