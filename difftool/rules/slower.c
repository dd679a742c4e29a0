// The threshold is a percentage of the old side's time.
//
// Samples give each side's shares. Scaled by the measured ratio they become times in one unit, the
// old side's whole time, and can be subtracted. A sample belongs to the Java method whose code it
// fell in, wherever that was inlined, since the two sides need not inline alike.
#include "difftool/rules/slower.h"

#include "difftool/rules/detector.h"
#include "normalizer/names.h"

#include <assert.h>
#include <math.h>

static const FindingKind in_loop = {"{timing}: {loop} gained the most time, in {name}",
                                    .is_measured = true};
static const FindingKind in_callers_loop = {
    "{timing}: {loop} gained the most time, in the inlined {name}", .is_measured = true};
static const FindingKind in_place = {"{timing}[: {name} gained the most time]",
                                     .is_measured = true};

static const CauseKind time_added = {"{after}% of the added time is in {name}"};
static const CauseKind same_code = {
    "the machine code of {name} is the same, so it runs more often, or waits longer for memory or "
    "on branches",
    "Look at what changed in its callers and in its data."};

enum { LEAST_PERCENT_NAMED = 15 }; // of the added time

// A Java method, or a place that has no C2 code, such as the collector.
typedef struct {
    const char *name;
    bool is_method;
    double time[SIDES];
    // The body that has most of that time.
    const Method *body[SIDES];
    double time_in_body[SIDES];
    const Site *hottest_site; // on the new side
    const Insn *hottest;
    const Method *hottest_body;
} Account;

typedef struct {
    Arena *arena;
    double scale[SIDES]; // from a percentage of samples to time
    Map reported;        // the names of the case's methods
    Map with_old_side;   // of those, the ones that are not new
    Map by_name;
    VEC(Account *) accounts;
} Ledger;

static Account *account_of(Ledger *ledger, const char *name, bool is_method) {
    Account *account = map_get(&ledger->by_name, name);
    if (account) return account;
    account = NEW(ledger->arena, Account);
    *account = (Account){name, is_method};
    map_put(ledger->arena, &ledger->by_name, name, account);
    vec_push(ledger->arena, ledger->accounts, account);
    return account;
}

static double gain_of(const Account *account) { return account->time[NEW] - account->time[OLD]; }

// The innermost frame of a method that the report has, or else the compiled method's own.
static const Site *owning_frame(const Ledger *ledger, const Site *site) {
    while (site && site->caller && !map_get(&ledger->reported, site->method)) site = site->caller;
    return site;
}

static void add_body(Ledger *ledger, SideIndex side, const Method *method) {
    Map in_body = {0}; // each account's time in this body
    vec_each (insn, method->graph.insns) {
        if (insn->note.heat <= 0) continue;
        const Site *frame = owning_frame(ledger, method_likely_site_of(method, insn));
        Account *account = account_of(ledger, frame ? frame->method : method->body->name, true);
        double time = insn->note.heat * ledger->scale[side];
        account->time[side] += time;

        double *sum = map_get(&in_body, account->name);
        if (!sum) map_put(ledger->arena, &in_body, account->name, sum = NEW(ledger->arena, double));
        *sum += time;
        if (*sum > account->time_in_body[side]) {
            account->time_in_body[side] = *sum;
            account->body[side] = method;
        }
        if (side == NEW && (!account->hottest || insn->note.heat > account->hottest->note.heat)) {
            account->hottest = insn;
            account->hottest_body = method;
            account->hottest_site = frame;
        }
    }
}

static bool has_samples(const Body *body) {
    vec_each (note, body->notes) {
        if (note->heat > 0) return true;
    }
    return false;
}

static void add_side(Ledger *ledger, SideIndex side, const Snapshot *snapshot) {
    Map shown = {0}; // the methods whose samples are on instructions
    vec_each (entry, snapshot->entries) {
        Error ignored; // then its place stands for it
        const Method *method =
            has_samples(entry->body) ? method_analyse(ledger->arena, entry->body, &ignored) : NULL;
        if (!method) continue;
        add_body(ledger, side, method);
        map_tally(ledger->arena, &shown, entry->body->name);
    }
    vec_each (place, snapshot->heat.places) {
        bool is_c2 = place->kind == PLACE_C2;
        if (is_c2 && map_get(&shown, place->name)) continue;
        const char *name = is_c2 ? place->name : place_title(ledger->arena, place);
        account_of(ledger, name, is_c2)->time[side] += place->share * ledger->scale[side];
    }
}

static int largest_gain_first(const void *left, const void *right) {
    const Account *a = *(Account *const *)left, *b = *(Account *const *)right;
    if (gain_of(a) != gain_of(b)) return gain_of(a) < gain_of(b) ? 1 : -1;
    return strcmp(a->name, b->name);
}

static const char *name_of(Arena *arena, const MethodReport *method) {
    return arena_slice(arena, method->name, method->name + strcspn(method->name, "("));
}

// The JDK's code is to blame only where it is gated and has an old side, as when the JDK changed.
// If it is new to the case, the cause is whatever has begun to call it.
static bool may_be_blamed(const Ledger *ledger, const char *name) {
    return !name_is_jdk(name) || map_get(&ledger->with_old_side, name);
}

// A finding must be on code that the user can change. If the time went elsewhere, as into the JDK
// or the collector, it goes to a method that lost something, or else to one that changed.
static const Account *choose_method(Ledger *ledger, const CaseReport *report) {
    const Account *top = ledger->accounts.count ? ledger->accounts.items[0] : NULL;
    if (top && top->body[NEW] && may_be_blamed(ledger, top->name)) return top;
    const Account *best = NULL;
    double best_score = -1;
    vec_each (method, report->methods) {
        const Account *account = account_of(ledger, name_of(ledger->arena, method), true);
        // Each sign outweighs all of those after it.
        double score = account->time[NEW] / (100 * ledger->scale[NEW]);
        if (method->status != STATUS_IDENTICAL) score += 2;
        if (method->status != STATUS_REMOVED && may_be_blamed(ledger, account->name)) score += 4;
        vec_each (finding, method->findings) {
            if (!finding->observed.is_improvement) score = MAX_OF(score, 8 + account->time[NEW]);
        }
        if (score <= best_score) continue;
        best = account;
        best_score = score;
    }
    assert(best);
    return best;
}

// The body that ran the method, or without samples there its own; or NULL.
static const Method *body_of(Arena *arena, const Snapshot *snapshot, const Account *account,
                             SideIndex side) {
    if (account->body[side]) return account->body[side];
    Error ignored;
    vec_each (entry, snapshot->entries) {
        if (same(entry->body->name, account->name))
            return method_analyse(arena, entry->body, &ignored);
    }
    return NULL;
}

// Without the loops inside it.
static double heat_of(const MatchedLoop *loop) {
    const Method *method = loop->method;
    double heat = 0;
    vec_each (insn, method->graph.insns) {
        if (insn->note.heat <= 0) continue;
        if (method_loop_of(method, method_block_of(method, insn)) ==
            loop->facts - method->loops.items)
            heat += insn->note.heat;
    }
    return heat;
}

// The method's own loop that gained most, if that is a good part of what the method gained.
static const MatchedLoop *choose_loop(const Ledger *ledger, const Side *new,
                                      const Account *account) {
    const MatchedLoop *best = NULL;
    double most = MAX_OF(gain_of(account), 0) / 4;
    vec_each (loop, new->loops) {
        const Site *frame = owning_frame(ledger, loop->facts->site);
        if (!frame || !same(frame->method, account->name)) continue;
        double gain = heat_of(loop) * ledger->scale[NEW];
        if (loop->partner) gain -= heat_of(loop->partner) * ledger->scale[OLD];
        if (gain <= most) continue;
        best = loop;
        most = gain;
    }
    return best;
}

// The loop of a caller that has the method's hottest instruction, or NULL.
static const MatchedLoop *loop_around(const Ledger *ledger, const Side *new,
                                      const Account *account) {
    if (account->hottest_body != new->method) return NULL;
    const MatchedLoop *loop =
        side_loop(new, method_loop_of(new->method, method_block_of(new->method, account->hottest)));
    const Site *frame = loop ? owning_frame(ledger, loop->facts->site) : NULL;
    return frame && !same(frame->method, account->name) ? loop : NULL;
}

static const char *title_of(Arena *arena, const Account *account) {
    return account->is_method ? arena_format(arena, "%s()", name_without_package(account->name))
                              : account->name;
}

void slower_inspect(Inspection *inspection, Side sides[SIDES],
                    const Snapshot *const snapshots[SIDES], const CaseReport *report) {
    assert(report->timing.result == TIMING_SLOWER && report->methods.count);
    Arena *arena = inspection->arena;
    Ledger ledger = {arena, {1, report->timing.ratio}};
    vec_each (method, report->methods) {
        const char *name = name_of(arena, method);
        map_tally(arena, &ledger.reported, name);
        if (method->status != STATUS_ADDED) map_tally(arena, &ledger.with_old_side, name);
    }
    // One side's samples alone would make all of its time look like a gain.
    if (snapshots[OLD]->heat.samples && snapshots[NEW]->heat.samples) {
        add_side(&ledger, OLD, snapshots[OLD]);
        add_side(&ledger, NEW, snapshots[NEW]);
    }
    vec_sort(ledger.accounts, largest_gain_first);
    const Account *top = ledger.accounts.count ? ledger.accounts.items[0] : NULL;
    const Account *account = choose_method(&ledger, report);
    inspection->report->name = account->name;

    for (SideIndex side = OLD; side < SIDES; side++) {
        const Method *method = body_of(arena, snapshots[side], account, side);
        sides[side] = (Side){snapshots[side]->vm, &snapshots[side]->sources, method};
        if (method) vec_push(arena, sides[side].bodies, method);
    }
    Loss loss = {&in_place, {.timing = report->timing}, "time", .site = account->hottest_site};
    if (top) loss.terms.name = title_of(arena, top);
    Error ignored; // then no loop is named
    bool has_loops = sides[NEW].method && match_loops(arena, sides, snapshots, &ignored);
    if (has_loops && account == top) {
        loss.loop = choose_loop(&ledger, &sides[NEW], account);
        if (loss.loop) {
            loss.kind = &in_loop;
            loss.site = NULL; // samples land a little late, so the edited line is the better guess
        } else if ((loss.loop = loop_around(&ledger, &sides[NEW], account))) {
            loss.kind = &in_callers_loop;
        }
    }
    // The method may have been inlined into the body that is shown.
    if (!loss.loop && !loss.site)
        loss.site = arena_copy(arena, &(Site){account->name}, sizeof(Site));

    const RuleRun run = {arena,
                         &sides[OLD],
                         &sides[NEW],
                         .rule = RULE_SLOWER,
                         .fix = slower_detector.fix,
                         .inspection = inspection};
    // Time that one method took over from another is a gain too, so the gains can add up to more
    // than was added in all.
    double gains = 0;
    vec_each (other, ledger.accounts) gains += MAX_OF(gain_of(*other), 0);
    double added = MAX_OF(100 * (report->timing.ratio - 1), gains);
    vec_each (other, ledger.accounts) {
        Terms terms = {.after = lround(100 * gain_of(*other) / added),
                       .name = title_of(arena, *other)};
        if (*other == top && terms.after > 100 - LEAST_PERCENT_NAMED)
            continue; // the message says so
        if (terms.after >= LEAST_PERCENT_NAMED) loss_add_cause(&run, &loss, &time_added, terms);
    }
    const Method *before = sides[OLD].method, *after = sides[NEW].method;
    if (account == top && before && after && method_is_same_code(before, after, 1))
        loss_add_cause(&run, &loss, &same_code, (Terms){.name = loss.terms.name});
    loss_report(&run, &loss);
    vec_last(inspection->report->findings).heat = account->time[NEW] / ledger.scale[NEW];
}

const Detector slower_detector = {
    .fix = "`jitgate explain --measure` shows where the time goes, by line and by instruction.",
};
