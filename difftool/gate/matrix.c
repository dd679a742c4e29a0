#include "difftool/gate/matrix.h"

#include "difftool/compare/compare.h"
#include "normalizer/method.h"

// One case on every JDK. It is one task, since each JDK's code is compared with the one before.
typedef struct {
    Arena *arena;
    const Case *one;
    int columns;
    Matrix part;
} Band;

typedef struct {
    const Jdks *jdks;
    Matrix *parts;
} Builder;

static Cell *cell_for(Band *band, const char *method, int column) {
    vec_each (row, band->part.rows) {
        if (same(row->method, method)) return &row->cells[column];
    }
    vec_push(band->arena, band->part.rows,
             (MatrixRow){band->one->name, arena_string(band->arena, method),
                         NEW_ARRAY(band->arena, Cell, band->columns)});
    return &vec_last(band->part.rows).cells[column];
}

static bool add_facts(Band *band, Arena *scratch, const Snapshot *snapshot, int column,
                      Error *error) {
    EntryList chosen = snapshot_chosen(scratch, snapshot);
    vec_each (entry, chosen) {
        const Method *method = method_analyse(scratch, (*entry)->body, error);
        if (!method) return false;
        Cell *cell = cell_for(band, body_full_name(scratch, method->body), column);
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
            cell_for(band, arena_format(scratch, "%s%s", gap->name, gap->signature), column)
                ->absence = "not compiled";
    }
    return band->part.rows.count ||
           fail(error, "no method reached C2. Call the code some 20,000 times.");
}

static bool add_changes(Band *band, Arena *scratch, const Snapshot *before, const Snapshot *after,
                        int column, Error *error) {
    CaseReport report = {0};
    Policy policy = band->one->policy;
    policy.expectations.count = 0;
    compare_snapshots(scratch, before, after, &policy, false, &report);
    vec_each (method, report.methods) {
        vec_each (finding, method->findings) {
            Cell *cell = cell_for(band, method->name, column);
            if (policy.severities[finding->rule] != SEVERITY_REGRESSION ||
                finding->severity == SEVERITY_WARNING)
                continue;
            strings_add_once(band->arena,
                             finding->severity == SEVERITY_IMPROVEMENT ? &cell->gained
                                                                       : &cell->lost,
                             rule_name(finding->rule));
        }
    }
    return !report.errors.count || fail(error, "%s", report.errors.items[0]);
}

// The source is compiled by the oldest JDK that can, so that javac is not what is compared.
static void fill_band(Band *band, const Jdks *jdks, const char **absences) {
    Arena scratch = {0};
    Program *program = NULL;
    const Snapshot *before = NULL;
    for (int column = 0; column < jdks->count; column++) {
        const Jdk *jdk = &jdks->items[column];
        Error error;
        absences[column] = jdk_release(jdk) < band->one->min_jdk ? "skipped" : "absent";
        if (jdk_release(jdk) < band->one->min_jdk) continue;
        if (!program) program = program_prepare(&scratch, &band->one->workload, jdk, &error);
        const Snapshot *snapshot =
            program ? capture_run(&scratch, program, jdk, before, &error) : NULL;
        if (!snapshot || !add_facts(band, &scratch, snapshot, column, &error) ||
            (before && !add_changes(band, &scratch, before, snapshot, column, &error))) {
            absences[column] = "failed";
            vec_push(band->arena, band->part.errors,
                     arena_format(band->arena, "%s: %s",
                                  task_title(&scratch, &(Task){.one = *band->one, .jdk = jdk}),
                                  error.message));
        }
        if (snapshot) before = snapshot;
    }
    program_release(program);
    arena_free(&scratch);
}

static const char *run_task(Arena *arena, const Task *task, int index, void *context) {
    const Builder *builder = context;
    Band band = {arena, &task->one, builder->jdks->count};
    const char **absences = NEW_ARRAY(arena, const char *, band.columns);
    if (task->error)
        vec_push(arena, band.part.errors,
                 arena_format(arena, "%s: %s", task->one.name, task->error));
    if (!task->error && !task->one.is_canary) fill_band(&band, builder->jdks, absences);
    vec_each (row, band.part.rows) {
        for (int column = 0; column < band.columns; column++) {
            if (!row->cells[column].has_code && !row->cells[column].absence)
                row->cells[column].absence = absences[column];
        }
    }
    builder->parts[index] = band.part;
    return band.part.errors.count ? "failed" : "done";
}

Matrix matrix_build(Arena *arena, const Plan *plan, const Jdks *jdks) {
    Builder builder = {jdks, NEW_ARRAY(arena, Matrix, plan->tasks.count)};
    plan_run(arena, plan, run_task, &builder);
    Matrix matrix = {0};
    vec_each (jdk, *jdks) vec_push(arena, matrix.jdks, version_name(arena, &jdk->version));
    for (int i = 0; i < plan->tasks.count; i++) {
        vec_each (row, builder.parts[i].rows) vec_push(arena, matrix.rows, *row);
        strings_append(arena, &matrix.errors, &builder.parts[i].errors);
    }
    return matrix;
}
