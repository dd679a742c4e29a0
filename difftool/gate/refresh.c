#include "difftool/gate/refresh.h"

#include "difftool/compare/compare.h"
#include "normalizer/estimate/estimate.h"

// What was inlined matters to later comparisons even where it leaves no instruction.
static Strings calls_of(Arena *arena, const Body *body) {
    Strings calls = {0};
    vec_each (decision, body->decisions) {
        if (decision_is_call(decision))
            vec_push(arena, calls,
                     arena_format(arena, "%d %s%s", decision->kind, decision->subject,
                                  decision->signature));
    }
    strings_sort(&calls);
    return calls;
}

static bool is_same_entry(const Entry *known, const Entry *entry, const Policy *policy) {
    if (!known || !entry || known->chosen != entry->chosen || known->named != entry->named)
        return false;
    Arena scratch = {0};
    Error ignored;
    Strings before = calls_of(&scratch, known->body), after = calls_of(&scratch, entry->body);
    const Method *old =
        strings_equal(&before, &after) ? method_analyse(&scratch, known->body, &ignored) : NULL;
    const Method *new = old ? method_analyse(&scratch, entry->body, &ignored) : NULL;
    bool is_same = new &&method_is_same_code(old, new, policy->thresholds[RULE_MORE_SPILLS]);
    arena_free(&scratch);
    return is_same;
}

// The entry that has the same place among its method's as `entry` has in `own`, or NULL.
static const Entry *counterpart(const Snapshot *other, const Snapshot *own, const Entry *entry) {
    const char *name = entry->body->name, *signature = entry->body->signature;
    const Entry *first = snapshot_entry(other, name, signature);
    ptrdiff_t place = entry - snapshot_entry(own, name, signature);
    if (!first || place > &vec_last(other->entries) - first) return NULL;
    const Body *body = first[place].body;
    return body_is_of(body, name, signature) && body->osr == entry->body->osr ? first + place
                                                                              : NULL;
}

static bool excuses_as_much(const Entry *known, const Entry *entry) {
    vec_each (finding, entry->unsteady) {
        if (!strings_contain(&known->unsteady, *finding)) return false;
    }
    return true;
}

static bool has_same_setup(const Snapshot *a, const Snapshot *b) {
    bool is_same = strings_equal(&a->jvm_args, &b->jvm_args) &&
                   strings_equal(&a->lowered, &b->lowered) && a->sources.count == b->sources.count;
    for (int i = 0; is_same && i < a->sources.count; i++)
        is_same = same(a->sources.items[i].path, b->sources.items[i].path);
    return is_same;
}

// A body that is taken over will be read with the new snapshot's source.
static bool fits_source(const Body *body, const Sources *old, const Sources *new) {
    size_t position = 0;
    for (const Site *site; (site = map_next(&body->sites, &position));) {
        if (!same(sources_line(old, site->method, site->line),
                  sources_line(new, site->method, site->line)))
            return false;
    }
    return true;
}

static double cycles_of(Arena *scratch, const Body *body) {
    Error ignored; // it has been analysed before
    return method_estimate(scratch, method_analyse(scratch, body, &ignored)).cycles;
}

// It will be weighed beside the new snapshot's other bodies, so its counts must still hold.
static bool has_like_counts(const Body *known, const Body *body) {
    const double drift = 1.1;
    if (!known->invocations != !body->invocations) return false;
    Arena scratch = {0};
    double before = cycles_of(&scratch, known), after = cycles_of(&scratch, body);
    arena_free(&scratch);
    return before <= drift * after && after <= drift * before;
}

// The same code can fail against its baseline, when a library that it calls has got costlier.
static bool would_fail(const Snapshot *existing, const Snapshot *run, const Policy *policy) {
    Arena scratch = {0};
    CaseReport report = {0};
    compare_snapshots(&scratch, existing, run, policy, false, &report);
    bool fails = false;
    vec_each (method, report.methods) {
        vec_each (finding, method->findings)
            fails |=
                finding->severity == SEVERITY_REGRESSION && finding->observed.kind->is_estimated;
    }
    arena_free(&scratch);
    return fails;
}

static bool has_all_of(const Snapshot *existing, const Snapshot *run) {
    vec_each (entry, run->entries) {
        if (!counterpart(existing, run, entry)) return false;
    }
    return true;
}

bool baseline_refresh(Arena *arena, const Snapshot *existing, Snapshot *first,
                      const Snapshot *second, const Policy *policy) {
    bool can_stay = (has_same_setup(existing, first) && has_all_of(existing, first)) ||
                    (has_same_setup(existing, second) && has_all_of(existing, second));
    if (can_stay)
        can_stay = !would_fail(existing, first, policy) || !would_fail(existing, second, policy);
    // Times are powers of two, and a case near the line between two falls on either side by chance.
    if (first->seconds <= 2 * existing->seconds && existing->seconds <= 2 * first->seconds)
        first->seconds = existing->seconds;
    vec_each (known, existing->entries) {
        Entry *entry = (Entry *)counterpart(first, existing, known);
        bool is_same = is_same_entry(known, entry, policy) ||
                       is_same_entry(known, counterpart(second, existing, known), policy);
        can_stay &= is_same && (!entry || excuses_as_much(known, entry));
        if (!is_same || !entry || !fits_source(known->body, &existing->sources, &first->sources))
            continue;
        if (has_like_counts(known->body, entry->body)) entry->body = known->body;
        vec_each (finding, known->unsteady) strings_add_once(arena, &entry->unsteady, *finding);
    }
    return can_stay;
}
