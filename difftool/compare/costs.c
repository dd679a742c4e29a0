// Sets one side's allocations or locks against the other's. Sites move with every edit, so they
// cancel by kind: first like against like, and last any against any, since a renamed class or a
// char[] that became a byte[] costs the same. One outside a loop never cancels one inside.
#include "difftool/compare/comparison.h"

typedef enum { SAME_STATEMENT, SAME_SUBJECT, ANYTHING, STRICTNESS_COUNT } Strictness;

static const char *statement_of(Arena *arena, const Side *side, const Cost *cost) {
    const Site *site = site_in_user_code(cost->site);
    return site ? source_statement(arena, side->snapshot, site->method, site->line) : NULL;
}

static bool cancels(const Way *way, const Cost *before, const Cost *after, Strictness strictness) {
    if (after->loop != NONE && before->loop == NONE) return false;
    if (strictness == ANYTHING) return true;
    if (!same(before->subject, after->subject)) return false;
    return strictness == SAME_SUBJECT || same(statement_of(way->arena, way->better, before),
                                              statement_of(way->arena, way->worse, after));
}

static void cancel(const Way *way, const Costs *better, bool *spent, Costs *left,
                   Strictness strictness) {
    int kept = 0;
    vec_each (after, *left) {
        int match = NONE;
        for (int i = 0; i < better->count; i++) {
            // One in a loop is saved for another in a loop.
            if (!spent[i] && cancels(way, &better->items[i], after, strictness) &&
                (match == NONE || better->items[match].loop != NONE))
                match = i;
        }
        if (match == NONE) {
            left->items[kept++] = *after;
        } else {
            spent[match] = true;
        }
    }
    left->count = kept;
}

Costs costs_gained(const Way *way, const Costs *better, const Costs *worse) {
    Costs left = {0};
    bool *spent = NEW_ARRAY(way->arena, bool, better->count);
    vec_each (cost, *worse) {
        if (!side_hides(way->better, way->worse, cost->site)) vec_push(way->arena, left, *cost);
    }
    for (Strictness strictness = 0; strictness < STRICTNESS_COUNT; strictness++)
        cancel(way, better, spent, &left, strictness);
    return left;
}
