// Follows the calls of the chosen methods, to decide which other bodies a snapshot keeps.
#include "difftool/capture/collector.h"

#include "difftool/model/bodies.h"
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

// As javac, Kotlin and Scala write them.
bool method_is_lambda_of(const char *name, const char *holder) {
    Arena scratch = {0};
    const char *class_name = name_class_part(&scratch, holder), *method = name_method_part(holder);
    bool is_lambda =
        is_one_of(name, arena_format(&scratch, "%s::lambda$%s$* %s$lambda* %s::$anonfun$%s$*",
                                     class_name, method, holder, class_name, method));
    arena_free(&scratch);
    return is_lambda;
}

static bool calls_lambda_of(const Body *body, const char *holder) {
    vec_each (decision, body->decisions) {
        if (decision_is_call(decision) && strchr(name_method_part(decision->subject), '$') &&
            method_is_lambda_of(decision->subject, holder))
            return true;
    }
    return false;
}

// A lambda is named after the method that holds it. That link stands even where the JDK's code
// between the two ran too seldom to be compiled. It leads to the lambda's own body, and to the
// JDK's methods that run the lambda, unless `body` does so itself.
static void reach_lambdas(Walk *walk, const Body *body, const char *holder) {
    const Snapshot *snapshot = walk->collector->snapshot;
    bool runs_them = calls_lambda_of(body, holder);
    vec_each (entry, snapshot->entries) {
        const Body *other = entry->body;
        if (name_is_jdk(other->name) ? !runs_them && calls_lambda_of(other, holder)
                                     : method_is_lambda_of(other->name, holder))
            reach(walk, snapshot_entry(snapshot, other->name, other->signature));
    }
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
    reach_lambdas(walk, body, body->name);
    vec_each (decision, body->decisions) {
        if (decision->kind != DECISION_INLINED || !method_is_application(decision->subject))
            continue;
        reach_lambdas(walk, body, decision->subject);
        const Entry *own =
            snapshot_entry(walk->collector->snapshot, decision->subject, decision->signature);
        if (own && !own->body->osr && has_own_loop(own->body)) reach(walk, own);
    }
}

// What lies between the application's methods: the JDK's, and lambda classes, which share one name.
bool method_is_passage(const char *name) { return name_is_jdk(name) || name_is_hidden(name); }

// Since a passage may not be kept, what it inlines is reached just as what it calls is.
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
    if (collector->follows_calls && method_is_passage(first->body->name)) {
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

// A method of the JDK is gated if it calls the application's code itself, or holds the loop that
// does. It stays gated if an edit has made that a call of some interface. Methods further out are
// shared with the rest of the JVM, whose use of them would sway their code.
static bool hosts_application(const Collector *collector, const Body *body) {
    if (collector->earlier && snapshot_entry(collector->earlier, body->name, body->signature))
        return true;
    bool calls_it = false;
    vec_each (decision, body->decisions) {
        if (!decision_is_call(decision) || !method_is_application(decision->subject)) continue;
        if (decision->site && !decision->site->caller) return true;
        calls_it = true;
    }
    return calls_it && has_own_loop(body);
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
        if (collector->follows_calls && name_is_jdk(entry->body->name) && !follows_kept &&
            !hosts_application(collector, entry->body))
            continue;
        entry->chosen |= collector->follows_calls && !name_is_hidden(entry->body->name);
        snapshot->entries.items[kept++] = *entry;
    }
    snapshot->entries.count = kept;
    return true;
}
