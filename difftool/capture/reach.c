// Follows the calls of the chosen methods, to decide which other bodies a snapshot keeps. A loop
// that an edit moves into a helper can then be followed there. For a benchmark with no patterns,
// what is reached is also chosen, and the walk goes on through the JDK's code and through lambdas.
#include "difftool/capture/steps.h"

#include "difftool/model/bodies.h"
#include "normalizer/names.h"

#include <assert.h>

// A walk over the calls, from the chosen methods down.
typedef struct {
    Selection *selection;
    bool *reached; // for each entry
    EntryList worklist;
} Walk;

// A method is marked at the first of its entries.
static void reach(Walk *walk, const Entry *first) {
    assert(first);
    bool *reached = &walk->reached[first - walk->selection->snapshot->entries.items];
    if (!*reached) vec_push(walk->selection->arena, walk->worklist, first);
    *reached = true;
}

static void reach_callees(Walk *walk, const char *name, const Decision *decision) {
    Arena scratch = {0};
    // A call that the log does not describe may reach any method of its name.
    const char *signature = decision ? decision->signature : NULL;
    bool is_virtual = !decision || decision->is_virtual;
    EntryList callees =
        snapshot_callees(&scratch, walk->selection->snapshot, name, signature, is_virtual);
    vec_each (callee, callees) reach(walk, *callee);
    arena_free(&scratch);
}

static bool visit_calls(Walk *walk, const Body *body, Error *error) {
    Arena scratch = {0};
    const Method *method = method_analyse(&scratch, body, error);
    for (int i = 0; method && i < method->calls.count; i++) {
        const Cost *call = &method->calls.items[i];
        if (call->decision && walk->selection->launch->follows_calls)
            gaps_add_callees(walk->selection, call->decision);
        reach_callees(walk, call->subject, call->decision);
    }
    arena_free(&scratch);
    return method != NULL;
}

static bool calls_lambda_of(const Body *body, const char *holder) {
    vec_each (decision, body->decisions) {
        // Every lambda's name has a '$', which is quicker to look for.
        if (!decision_is_call(decision) || !strchr(name_method_part(decision->subject), '$'))
            continue;
        if (method_is_lambda_of(decision->subject, holder)) return true;
    }
    return false;
}

// A lambda is named after the method that holds it. That link stands even where the JDK's code
// between the two ran too seldom to be compiled. It leads to the lambda's own body, and to the
// JDK's methods that run the lambda, unless `body` does so itself.
static void reach_lambdas(Walk *walk, const Body *body, const char *holder) {
    const Snapshot *snapshot = walk->selection->snapshot;
    bool runs_them = calls_lambda_of(body, holder);
    vec_each (entry, snapshot->entries) {
        const Body *other = entry->body;
        bool is_jdk = name_is_jdk(other->name);
        if (is_jdk && runs_them) continue;
        if (is_jdk ? calls_lambda_of(other, holder) : method_is_lambda_of(other->name, holder))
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
            snapshot_entry(walk->selection->snapshot, decision->subject, decision->signature);
        if (own && !own->body->osr && has_own_loop(own->body)) reach(walk, own);
    }
}

// Glue may not be kept, so what it inlines is reached just as what it calls is. Every body counts,
// since the classes of all lambdas in a class share one name.
static void visit_glue(Walk *walk, const Body *glue) {
    vec_each (listing, walk->selection->listings) {
        vec_each (body, listing->bodies) {
            if (!body_is_of(*body, glue->name, glue->signature)) continue;
            vec_each (decision, (*body)->decisions) {
                if (decision_is_call(decision)) reach_callees(walk, decision->subject, decision);
            }
        }
    }
}

// A method of the JDK is gated if it calls the application's code itself, or holds the loop that
// does. It stays gated if an edit has made that a call of some interface. Methods further out are
// shared with the rest of the JVM, whose use of them would sway their code.
static bool runs_application(const Snapshot *earlier, const Body *body) {
    if (earlier && snapshot_entry(earlier, body->name, body->signature)) return true;
    bool calls_it = false;
    vec_each (decision, body->decisions) {
        if (!decision_is_call(decision) || !method_is_application(decision->subject)) continue;
        if (decision->site && !decision->site->caller) return true;
        calls_it = true;
    }
    return calls_it && has_own_loop(body);
}

bool selection_keep_reachable(Selection *selection, Error *error) {
    Snapshot *snapshot = selection->snapshot;
    bool follows_calls = selection->launch->follows_calls;
    Walk walk = {selection, NEW_ARRAY(selection->arena, bool, snapshot->entries.count)};
    EntryList chosen = snapshot_chosen(selection->arena, snapshot);
    vec_each (first, chosen) reach(&walk, *first);
    while (walk.worklist.count) {
        const Entry *first = walk.worklist.items[--walk.worklist.count];
        if (follows_calls && method_is_glue(first->body->name)) {
            visit_glue(&walk, first->body);
            continue;
        }
        EntryList bodies = bodies_standing_for(selection->arena, snapshot, first, false);
        vec_each (entry, bodies) {
            if (!visit_calls(&walk, (*entry)->body, error)) return false;
            if (follows_calls) visit_inlined(&walk, (*entry)->body);
        }
    }

    int kept = 0;
    vec_each (entry, snapshot->entries) {
        const Body *body = entry->body;
        // A method's entries are adjacent, and the first decides for all.
        if (!kept ||
            !body_is_of(snapshot->entries.items[kept - 1].body, body->name, body->signature)) {
            if (!walk.reached[entry - snapshot->entries.items]) continue;
            bool is_jdk_callee = follows_calls && name_is_jdk(body->name);
            if (is_jdk_callee && !runs_application(selection->launch->earlier, body)) continue;
        }
        entry->chosen |= follows_calls && !name_is_hidden(body->name);
        snapshot->entries.items[kept++] = *entry;
    }
    snapshot->entries.count = kept;
    return true;
}
