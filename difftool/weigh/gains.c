// Says why an entry point got costlier. All of its work on each side is entered in a ledger,
// through inlined code, callees and the library alike, so it does not matter where an edit has
// moved the work. Sites move with every edit, so accounts go by names: of the programmer's method,
// and of the library's method that it calls.
#include "difftool/weigh/weigh.h"

#include "normalizer/names.h"

// Shares of the old work, and of what the work grew by.
static const double REAL_GAIN = 0.10, REAL_PART = 0.15;

// Where work is booked: the chosen code that does it, or that calls the library for it.
typedef struct {
    int node;
    const Site *site;
    const char *inside; // the library's method that is called there, or NULL
} Spot;

typedef struct {
    double cycles, runs, amount;
    Spot place;    // of its largest charge
    Charge charge; // that one, for a call of the entry point
} Account;

typedef struct {
    Arena *arena;
    double by_kind[CHARGE_KIND_COUNT];
    Map accounts[CHARGE_KIND_COUNT]; // by owner and library method
    Map library_calls, owners;       // of every kind, by each of those alone
    Strings keys[CHARGE_KIND_COUNT];
    Strings library_names, owner_names;
    Map jdk_calls; // their runs, as doubles
    Strings jdk_names;
} Ledger;

static void book(Ledger *ledger, Map *accounts, Strings *keys, const char *key, const Spot *place,
                 const Charge *charge) {
    Account *account = map_get(accounts, key);
    if (!account) {
        account = NEW(ledger->arena, Account);
        map_put(ledger->arena, accounts, key, account);
        vec_push(ledger->arena, *keys, key);
    }
    account->cycles += charge->cycles;
    account->runs += charge->runs;
    account->amount = MAX_OF(account->amount, charge->amount);
    if (charge->cycles <= account->charge.cycles) return;
    account->place = *place;
    account->charge = *charge;
}

// A lambda's class and the frames of method handles only pass a call on.
static const char *library_method_at(const Site *site, const char *callee) {
    const Site *own = site_in_user_code(site);
    for (int depth = site_depth(own) + 1; depth <= site_depth(site); depth++) {
        const char *method = site_at_depth(site, depth)->method;
        if (!name_is_hidden(method) && !starts_with(method, "java.lang.invoke.")) return method;
    }
    return callee;
}

static Spot place_of(const Work *work, int node, const Site *site, const char *callee,
                     const Spot *reached_from) {
    if (!work->nodes.items[node].entry->chosen) return reached_from[node];
    return (Spot){node, site, library_method_at(site, callee)};
}

static void book_charges(Ledger *ledger, const Work *work, int node, double runs,
                         const Spot *reached_from) {
    vec_each (once, work->nodes.items[node].charges) {
        Charge charge = *once;
        charge.cycles *= runs;
        charge.runs *= runs;
        bool names_callee = charge.kind == CHARGE_CALL || charge.kind == CHARGE_STUB;
        bool calls_library = names_callee && charge.subject && name_is_jdk(charge.subject);
        Spot place =
            place_of(work, node, charge.site, calls_library ? charge.subject : NULL, reached_from);
        const Site *own = site_in_user_code(place.site);
        const char *owner = own ? own->method : work->nodes.items[place.node].entry->body->name;
        const char *key =
            arena_format(ledger->arena, "%s %s", owner, place.inside ? place.inside : "");
        ledger->by_kind[charge.kind] += charge.cycles;
        book(ledger, &ledger->accounts[charge.kind], &ledger->keys[charge.kind], key, &place,
             &charge);
        book(ledger, &ledger->owners, &ledger->owner_names, owner, &place, &charge);
        if (place.inside)
            book(ledger, &ledger->library_calls, &ledger->library_names, place.inside, &place,
                 &charge);
    }
}

static void book_jdk_calls(Ledger *ledger, const WorkNode *node, double runs) {
    vec_each (call, node->jdk_calls) {
        if (!map_get(&ledger->jdk_calls, call->name)) {
            map_put(ledger->arena, &ledger->jdk_calls, call->name, NEW(ledger->arena, double));
            vec_push(ledger->arena, ledger->jdk_names, call->name);
        }
        *(double *)map_get(&ledger->jdk_calls, call->name) += runs * call->runs;
    }
}

static Ledger ledger_of(Arena *arena, const Work *work, int entry_point) {
    Ledger ledger = {arena};
    Runs *runs = NEW_ARRAY(arena, Runs, work->nodes.count);
    work_spread(work, entry_point, runs);
    // A body that is not chosen is booked where most of its calls come from.
    Spot *reached_from = NEW_ARRAY(arena, Spot, work->nodes.count);
    double *most_calls = NEW_ARRAY(arena, double, work->nodes.count);
    vec_each (index, work->order) {
        if (runs[*index].called <= 0) continue;
        book_charges(&ledger, work, *index, runs[*index].called, reached_from);
        book_jdk_calls(&ledger, &work->nodes.items[*index], runs[*index].called);
        vec_each (call, work->nodes.items[*index].calls) {
            double calls = runs[*index].called * call->runs;
            if (call->is_inlined || calls <= most_calls[call->callee]) continue;
            most_calls[call->callee] = calls;
            const char *callee = work->nodes.items[call->callee].entry->body->name;
            reached_from[call->callee] = place_of(work, *index, call->site, callee, reached_from);
        }
    }
    return ledger;
}

typedef struct {
    const Account *before, *after;
} Growth;

// The account that grew most. With `only_new`, of those that the old side hardly has.
static Growth most_grown(const Map *old, const Map *new, const Strings *keys, bool only_new) {
    static const Account empty = {0};
    Growth most = {&empty, &empty};
    vec_each (key, *keys) {
        Growth growth = {map_get(old, *key) ? map_get(old, *key) : &empty, map_get(new, *key)};
        if (only_new && growth.before->cycles > growth.after->cycles / 10) continue;
        if (growth.after->cycles - growth.before->cycles > most.after->cycles - most.before->cycles)
            most = growth;
    }
    return most;
}

// The method of the JDK's that one side calls most, of those that the other does not call; or NULL.
static const char *called_only_by(const Ledger *side, const Ledger *other) {
    const char *busiest = NULL;
    double most = 0.5;
    vec_each (name, side->jdk_names) {
        double runs = *(double *)map_get(&side->jdk_calls, *name);
        if (runs <= most || map_get(&other->jdk_calls, *name)) continue;
        busiest = *name;
        most = runs;
    }
    return busiest;
}

// Returns whether it is large enough. `gain.inside` comes in as the new call that was found.
static bool add_gain(Arena *arena, Weighing *weighing, Gain gain, Growth growth, double cycles) {
    double grown = gain.cycles[NEW] - gain.cycles[OLD];
    if (growth.after->cycles == 0 || cycles < REAL_GAIN * gain.cycles[OLD] ||
        cycles < REAL_PART * grown)
        return false;
    gain.weight.added = cycles / gain.cycles[OLD];
    gain.site = growth.after->place.site;
    gain.is_in_new_call = gain.inside && same(gain.inside, growth.after->place.inside);
    gain.inside = growth.after->place.inside;
    gain.charge = growth.after->charge;
    gain.runs[OLD] = growth.before->runs;
    gain.runs[NEW] = growth.after->runs;
    gain.amount[OLD] = growth.before->amount;
    gain.amount[NEW] = growth.after->amount;
    vec_push(arena, weighing->gains[growth.after->place.node], gain);
    return true;
}

void gains_find(Arena *arena, Weighing *weighing, const EntryPoint *entry_point) {
    Arena scratch = {0};
    Ledger old = ledger_of(&scratch, &weighing->work[OLD], entry_point->nodes[OLD]);
    Ledger new = ledger_of(&scratch, &weighing->work[NEW], entry_point->nodes[NEW]);
    Gain gain = {
        .entry_point = weighing->work[NEW].nodes.items[entry_point->nodes[NEW]].entry->body,
        .is_per_iteration = weighing->work[NEW].nodes.items[entry_point->nodes[NEW]].unit > 1,
        .weight = {entry_point->most_ratio},
        .cycles = {entry_point->cycles[OLD], entry_point->cycles[NEW]},
        .gone = called_only_by(&old, &new),
        .has_new_switch =
            map_get(&new.jdk_calls, PATTERN_SWITCH) && !map_get(&old.jdk_calls, PATTERN_SWITCH)};

    Gain new_call = gain, rest = gain;
    new_call.is_new_call = rest.is_rest = true;
    Growth call = most_grown(&old.library_calls, &new.library_calls, &new.library_names, true);
    // Its work may only have lost its sites on the old side.
    bool was_called = call.after->cycles > 0 && map_get(&old.jdk_calls, call.after->place.inside);
    if (!was_called && !entry_point->is_mostly_guessed &&
        add_gain(arena, weighing, new_call, call, call.after->cycles - call.before->cycles))
        gain.inside = call.after->place.inside;

    for (gain.kind = CHARGE_PLAIN + 1; gain.kind < CHARGE_KIND_COUNT; gain.kind++) {
        if (entry_point->is_mostly_guessed) break;
        if (gain.kind == CHARGE_MISPREDICTION && entry_point->ignores_misses) continue;
        Growth growth = most_grown(&old.accounts[gain.kind], &new.accounts[gain.kind],
                                   &new.keys[gain.kind], false);
        add_gain(arena, weighing, gain, growth, new.by_kind[gain.kind] - old.by_kind[gain.kind]);
    }

    Growth owner = most_grown(&old.owners, &new.owners, &new.owner_names, false);
    add_gain(arena, weighing, rest, owner, gain.cycles[NEW] - gain.cycles[OLD]);
    arena_free(&scratch);
}
