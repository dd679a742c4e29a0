#include "difftool/gate/matrix.h"

#include "difftool/gate/measure.h"
#include "normalizer/method.h"

// One case on every JDK. It is one task, since each JDK's code is compared with the one before.
typedef struct {
    Arena *arena;
    const Case *one;
    int columns;
    Matrix part;
} CaseRows;

typedef struct {
    const Jdks *jdks;
    Matrix *parts;
} Builder;

static Cell *cell_for(CaseRows *rows, const char *method, int column) {
    vec_each (row, rows->part.rows) {
        if (same(row->method, method)) return &row->cells[column];
    }
    vec_push(rows->arena, rows->part.rows,
             (MatrixRow){rows->one->name, arena_string(rows->arena, method),
                         NEW_ARRAY(rows->arena, Cell, rows->columns)});
    return &vec_last(rows->part.rows).cells[column];
}

static bool add_facts(CaseRows *rows, Arena *scratch, const Snapshot *snapshot, int column,
                      Error *error) {
    EntryList chosen = snapshot_chosen(scratch, snapshot);
    vec_each (entry, chosen) {
        const Method *method = method_analyse(scratch, (*entry)->body, error);
        if (!method) return false;
        Cell *cell = cell_for(rows, body_full_name(scratch, method->body), column);
        *cell = (Cell){.has_code = true,
                       .calls = method->calls.count,
                       .allocations = method->allocations.count,
                       .locks = method->locks.count};
        vec_each (loop, method->loops) {
            cell->vector_bits = MAX_OF(cell->vector_bits, loop->vector_bits);
            cell->checks += loop->checks.count;
        }
    }
    vec_each (gap, snapshot->gaps) {
        if (gap->named)
            cell_for(rows, arena_format(scratch, "%s%s", gap->name, gap->signature), column)
                ->state = "not compiled";
    }
    return rows->part.rows.count ||
           fail(error, "no method reached C2. Call the code some 20,000 times.");
}

static bool add_changes(CaseRows *rows, Arena *scratch, const TimedSide sides[SIDES], int column,
                        Error *error) {
    CaseReport report = {0};
    Policy policy = rows->one->policy;
    policy.expectations.count = policy.allowances.count = 0;
    compare_snapshots(scratch, sides[OLD].snapshot, sides[NEW].snapshot, &policy, false, &report);
    if (rows->one->measure) measure_sides(scratch, sides, &policy, false, &report);
    if (report.timing.result == TIMING_UNCLEAR) {
        const char *title = task_title(scratch, &(Task){.one = *rows->one, .jdk = sides[NEW].jdk});
        vec_push(rows->arena, rows->part.notes,
                 arena_format(rows->arena, "Timing was unclear for %s: %s.", title,
                              report.timing.obstacle));
    }
    report.timing.obstacle = NULL; // it would not outlive the scratch arena
    rows->part.is_measured |= report.timing.result != TIMING_NONE;
    vec_each (method, report.methods) {
        vec_each (finding, method->findings) {
            Cell *cell = cell_for(rows, method->name, column);
            // A cell has room only for the rules that can fail the gate.
            if (policy.severities[finding->rule] != SEVERITY_REGRESSION) continue;
            if (finding->severity == SEVERITY_WARNING) continue;
            Strings *rules = finding->observed.is_improvement ? &cell->gained : &cell->lost;
            strings_add_once(rows->arena, rules, rule_name(finding->rule));
        }
    }
    vec_each (row, rows->part.rows) row->cells[column].timing = report.timing;
    return !report.errors.count || fail(error, "%s", report.errors.items[0]);
}

// The source is compiled by the oldest JDK that can, so that javac is not what is compared.
static void fill_rows(CaseRows *rows, const Jdks *jdks, const char **states) {
    Arena scratch = {0};
    Program *program = NULL;
    TimedSide before = {0};
    for (int column = 0; column < jdks->count; column++) {
        const Jdk *jdk = &jdks->items[column];
        Error error;
        states[column] = jdk_release(jdk) < rows->one->min_jdk ? "skipped" : "absent";
        if (jdk_release(jdk) < rows->one->min_jdk) continue;
        if (!program) program = program_prepare(&scratch, &rows->one->workload, jdk, &error);
        const Snapshot *snapshot =
            program ? capture_run(&scratch, program, jdk, before.snapshot, &error) : NULL;
        TimedSide sides[] = {before, {program, jdk, snapshot}};
        if (!snapshot || !add_facts(rows, &scratch, snapshot, column, &error) ||
            (before.snapshot && !add_changes(rows, &scratch, sides, column, &error))) {
            states[column] = "failed";
            vec_push(rows->arena, rows->part.errors,
                     arena_format(rows->arena, "%s: %s",
                                  task_title(&scratch, &(Task){.one = *rows->one, .jdk = jdk}),
                                  error.message));
        }
        if (snapshot) before = sides[NEW];
    }
    program_release(program);
    arena_free(&scratch);
}

static TaskOutcome run_task(Arena *arena, const Task *task, int index, void *context) {
    const Builder *builder = context;
    CaseRows rows = {arena, &task->one, builder->jdks->count};
    const char **states = NEW_ARRAY(arena, const char *, rows.columns);
    if (task->error)
        vec_push(arena, rows.part.errors,
                 arena_format(arena, "%s: %s", task->one.name, task->error));
    if (!task->error && !task->one.is_canary) fill_rows(&rows, builder->jdks, states);
    vec_each (row, rows.part.rows) {
        for (int column = 0; column < rows.columns; column++) {
            if (!row->cells[column].has_code && !row->cells[column].state)
                row->cells[column].state = states[column];
        }
    }
    builder->parts[index] = rows.part;
    return (TaskOutcome){rows.part.errors.count ? "failed" : "done"};
}

Matrix matrix_build(Arena *arena, const Plan *plan, const Jdks *jdks) {
    Builder builder = {jdks, NEW_ARRAY(arena, Matrix, plan->tasks.count)};
    plan_run(arena, plan, run_task, &builder);
    Matrix matrix = {0};
    vec_each (jdk, *jdks) vec_push(arena, matrix.jdks, version_name(arena, &jdk->version));
    for (int i = 0; i < plan->tasks.count; i++) {
        vec_each (row, builder.parts[i].rows) vec_push(arena, matrix.rows, *row);
        matrix.is_measured |= builder.parts[i].is_measured;
        strings_append(arena, &matrix.notes, &builder.parts[i].notes);
        strings_append(arena, &matrix.errors, &builder.parts[i].errors);
    }
    return matrix;
}
