#include "difftool/report/overview.h"

#include "difftool/report/wording.h"
#include "normalizer/names.h"

const char *tally_heading(Tally tally) {
#define AS_HEADING(enumerator, heading) heading,
    static const char *const headings[] = {TALLIES(AS_HEADING)};
    return headings[tally];
}

static void count_in_code(const Method *method, int *tallies) {
    tallies[TALLY_INSTRUCTIONS] = method->hot_instructions;
    tallies[TALLY_LOOPS] = method->loops.count;
    vec_each (loop, method->loops) {
        tallies[TALLY_VECTORIZED] += loop->vector_bits > 0;
        tallies[TALLY_CHECKS] += loop->checks.count;
    }
    vec_each (call, method->calls) tallies[TALLY_CALLS] += call->loop != NONE;
    vec_each (allocation, method->allocations)
        tallies[TALLY_ALLOCATIONS] += allocation->loop != NONE;
    vec_each (lock, method->locks) tallies[TALLY_LOCKS] += lock->loop != NONE;
}

static void count_in_log(const Method *method, int *tallies) {
    tallies[TALLY_CALLS] = method->calls.count;
    vec_each (decision, method->body->decisions) {
        tallies[TALLY_INLINED] += decision->kind == DECISION_INLINED;
        tallies[TALLY_INTRINSICS] += decision->kind == DECISION_INTRINSIC;
        tallies[TALLY_DEOPTIMIZATIONS] += decision->kind == DECISION_DEOPTIMIZED;
    }
}

void overview_add(Arena *arena, Overview *overview, const Snapshot *snapshot,
                  const Method *method) {
    const Body *body = method->body;
    const char *remarks = arena_format(arena, "%s%s%s", body->osr ? " (OSR)" : "",
                                       same(body->compiler, "c1") ? " (C1)" : "",
                                       if_any(arena, " in ", snapshot->case_name, ""));
    OverviewRow row = {
        arena_format(arena, "%s%s", body->name, remarks),
        arena_format(arena, "%s%s", name_in_java(arena, body_full_name(arena, body)), remarks),
        .number = overview->rows.count};
    (body_has_code(body) ? count_in_code : count_in_log)(method, row.tallies);
    if (!overview->rows.count) overview->lacks_code = snapshot->lacks_code;
    vec_push(arena, overview->rows, row);
}

// Roughly what each costs against a bounds check.
static int cost_of(const OverviewRow *row) {
    const int *tallies = row->tallies;
    return tallies[TALLY_CHECKS] + 2 * tallies[TALLY_CALLS] + 4 * tallies[TALLY_ALLOCATIONS] +
           8 * tallies[TALLY_LOCKS];
}

// A row has either deoptimizations or instructions, so one order serves both kinds of table.
static int costliest_first(const void *left, const void *right) {
    const OverviewRow *a = left, *b = right;
    const int excesses[] = {
        b->tallies[TALLY_DEOPTIMIZATIONS] - a->tallies[TALLY_DEOPTIMIZATIONS],
        cost_of(b) - cost_of(a),
        b->tallies[TALLY_INSTRUCTIONS] - a->tallies[TALLY_INSTRUCTIONS],
        strcmp(a->name, b->name),
    };
    for (int i = 0; i < COUNT_OF(excesses); i++) {
        if (excesses[i]) return excesses[i];
    }
    return a->number - b->number;
}

void overview_rank(Arena *arena, Overview *overview) {
    vec_sort(overview->rows, costliest_first);
    Map counts = {0}, seen = {0};
    vec_each (row, overview->rows) {
        if (map_tally(arena, &seen, row->with_parameters) == 1)
            map_tally(arena, &counts, row->name);
    }
    vec_each (row, overview->rows) {
        if (*(int *)map_get(&counts, row->name) > 1) row->name = row->with_parameters;
    }
}

Ints overview_columns(Arena *arena, const Overview *overview) {
    static const int of_log[] = {TALLY_DEOPTIMIZATIONS, TALLY_CALLS, TALLY_INLINED,
                                 TALLY_INTRINSICS};
    Ints columns = {0};
    if (overview->lacks_code) {
        for (int i = 0; i < COUNT_OF(of_log); i++) vec_push(arena, columns, of_log[i]);
    } else {
        for (int tally = 0; tally <= TALLY_INSTRUCTIONS; tally++) vec_push(arena, columns, tally);
    }
    return columns;
}

const char *overview_criterion(const Overview *overview) {
    return overview->lacks_code
               ? "the most deoptimizations, and then the most calls that were not inlined"
               : "the most checks, calls, allocations and locks inside loops";
}

const char *overview_title(Arena *arena, const Overview *overview) {
    int count = overview->rows.count;
    return arena_format(arena, "There are %d compiled bodies. These %d have %s:", count,
                        MIN_OF(count, OVERVIEW_ROWS), overview_criterion(overview));
}

Strings overview_cells(Arena *arena, const Overview *overview, int *columns) {
    Ints tallies = overview_columns(arena, overview);
    Strings cells = {0};
    vec_each (tally, tallies) vec_push(arena, cells, tally_heading((Tally)*tally));
    vec_push(arena, cells, "method");
    *columns = cells.count;
    for (int i = 0; i < MIN_OF(overview->rows.count, OVERVIEW_ROWS); i++) {
        const OverviewRow *row = &overview->rows.items[i];
        vec_each (tally, tallies)
            vec_push(arena, cells, arena_format(arena, "%d", row->tallies[*tally]));
        vec_push(arena, cells, row->name);
    }
    return cells;
}
