#include "tests/unit/fixtures.h"

#include "difftool/source/java_text.h"

enum { GATHER_LINE = 20 };

// The name of the access that stays checked in gather(), had its line been written as `text`.
static const char *checked_access(int fixture, const char *text) {
    Snapshot *snapshot = fixture_snapshot(fixture);
    if (text) snapshot->sources.items[0].lines.items[GATHER_LINE - 1].text = text;
    Body *body = snapshot_entry(snapshot, "Kernels::gather", "([I[I)I")->body;
    // A capture takes the lines of the log's sites from the class file.
    vec_each (decision, body->decisions)
        body_site(test_arena, body, body->name, decision->site->bci, GATHER_LINE, NULL);
    const Method *gather = analysed(body);
    return source_name_of_access(test_arena, &snapshot->sources, gather,
                                 gather->loops.items[0].checks.items[0]);
}

TEST_EACH(the_checked_access_is_the_outer_one, FIXTURE_COUNT) {
    ck_assert_str_eq(checked_access(row, NULL), "table[keys[i]]");
}

static const char *const second_loads[][2] = {
    {"sum += a[i] * this.b[i + 1];", "this.b[i + 1]"},
    {"sum += rows[i][j];", "rows[i][j]"},
    {"out[i] = a[i] + b[i];", "b[i]"},
    {"counts[keys[i]]++;", "counts[keys[i]]"},
    {"f(\"s[0]\", '[', a[i], b[i]); // c[i]", "b[i]"},
    {"int[] t = new int[a[i] + b[i]];", "b[i]"},
    {"sum += a[i];", "an array access"},
    {"sum += a[i] + b[i] + c[i];", "an array access"},
    {"]] a[[[[[[[[[[[[[[[[[[[[[[[[ \"", "an array access"},
};

TEST_EACH(an_access_is_named_only_if_the_line_fits_the_log, COUNT_OF(second_loads)) {
    const char *name = checked_access(JDK_21, second_loads[row][0]);
    ck_assert_str_eq(name, second_loads[row][1]);
}

TEST_EACH(a_loop_runs_to_its_closing_brace, FIXTURE_COUNT) {
    const Method *gather = fixture_method(row, "gather");
    LineRange range =
        source_range_of_loop(&fixture_snapshot(row)->sources, gather, gather->loops.items);
    ck_assert_int_eq(range.first, GATHER_LINE - 1);
    ck_assert_int_eq(range.last, GATHER_LINE + 1);
}

TEST(callees_are_named_as_the_caller_would_write_them) {
    const Body home = {.name = "a.K::f"};
    ck_assert_str_eq(callee_title(test_arena, "a.K::mix", &home), "mix()");
    ck_assert_str_eq(callee_title(test_arena, "java.lang.Math::floor", &home), "Math.floor()");
    ck_assert_str_eq(callee_title(test_arena, "a.Box::<init>", &home), "new Box()");
}
