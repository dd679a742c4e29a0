// A baseline's file: what packing keeps, what it shares, and what it refuses.
#include "tests/unit/rewrite.h"

#include "difftool/os/files.h"
#include "difftool/store/baselines.h"
#include "difftool/store/input.h"
#include "difftool/store/packing.h"
#include "difftool/store/snapshot_file.h"
#include "difftool/text/base64.h"

static Text packed(const Snapshots *runs) {
    Text text = text_new(test_arena);
    assert_succeeds(baselines_text(&text, runs, test_error));
    return text;
}

static Text plain(const Snapshots *runs) {
    Text text = text_new(test_arena);
    assert_succeeds(snapshots_write(&text, KIND_SNAPSHOT, runs, test_error));
    return text;
}

static bool read_case(const char *text, const char *case_name, Snapshots *runs) {
    Lines lines;
    lines_from_memory(&lines, test_arena, "a.jit", text, strlen(text));
    return snapshots_read_case(test_arena, &lines, case_name, runs, test_error);
}

static void assert_refused(const char *text, const char *message) {
    ck_assert(!read_case(text, NULL, &(Snapshots){0}));
    assert_contains(test_error->message, message);
}

static Snapshots loaded(const char *path) {
    Snapshots runs = {0};
    assert_succeeds(input_load(test_arena, path, &(Strings){0}, &runs, test_error));
    return runs;
}

// Its one method takes two pieces.
static Snapshot *large_run(const char *case_name) {
    const char *path = PROJECT_ROOT "/baselines/jdk21-x86_64-avx2-g1/vectors/clamp-ints.jit";
    Snapshot *run = loaded(path).items[0];
    Body *body = run->entries.items[0].body;
    for (int i = 0; i < 300; i++) {
        Decision decision = body->decisions.items[0];
        decision.reason = arena_format(test_arena, "%x", (unsigned)i * 2654435761U);
        vec_push(test_arena, body->decisions, decision);
    }
    run->case_name = case_name;
    return run;
}

static void assert_survives(const Snapshots *runs) {
    Text text = packed(runs);
    Snapshots copies = {0};
    assert_succeeds(read_case(text.data, NULL, &copies));
    assert_same_lines(plain(&copies).data, plain(runs).data, "unpacked");
    assert_same_lines(packed(&copies).data, text.data, "packed again");
}

TEST_EACH(no_evidence_is_lost, FIXTURE_COUNT) {
    Snapshot *run = fixture_snapshot(row);
    run->sources.items[0].lines.items[0].text = "\nend\nrun\r\n\"\\ # = \x1b[2J \xff";
    assert_survives(&(Snapshots){&run, 1});
}

TEST(nor_is_any_of_instructions_as_text) {
    Snapshots runs = loaded(PROJECT_ROOT "/tests/compat/format2/edited.snapshot");
    assert_survives(&runs);
}

TEST(a_parameter_with_other_counts_adds_little) {
    Snapshot *runs[] = {large_run("b/n=1"), large_run("b/n=2")};
    Body *body = runs[1]->entries.items[0].body;
    vec_each (decision, body->decisions) decision->runs = 7;
    Text one = packed(&(Snapshots){runs, 1}), both = packed(&(Snapshots){runs, 2});
    ck_assert_int_lt(both.length - one.length, one.length / 2);
    assert_survives(&(Snapshots){runs, 2});

    Snapshots second = {0};
    assert_succeeds(read_case(both.data, "b/n=2", &second));
    assert_same_lines(plain(&second).data, plain(&(Snapshots){&runs[1], 1}).data, "read alone");
}

TEST(a_lost_or_edited_line_is_noticed) {
    Snapshot *run = large_run("b");
    Text file = packed(&(Snapshots){&run, 1});
    int pieces = 0;
    for (char *at = strstr(file.data, "\nmethod"); (at = strstr(at, "  packed ")); at++, pieces++) {
        assert_refused(arena_format(test_arena, "%.*s%s", (int)(at - file.data), file.data,
                                    strchr(at, '\n') + 1),
                       "a.jit:");
        char *edited = arena_string(test_arena, file.data), *digit = edited + (at - file.data) + 60;
        *digit = *digit == 'A' ? 'B' : 'A';
        assert_refused(edited, "cannot be unpacked");
    }
    ck_assert_int_ge(pieces, 2);
}

// A run whose pieces each unpack to `contents`.
static const char *file_of(const char *contents, int pieces) {
    uLongf size = compressBound(strlen(contents));
    uint8_t *bytes = NEW_ARRAY(test_arena, uint8_t, size);
    ck_assert_int_eq(compress(bytes, &size, (const Bytef *)contents, strlen(contents)), Z_OK);
    Text text = text_new(test_arena);
    text_add(&text, "jitgate baseline 3\nrun case=a profile=jdk21-x86_64-avx2-g1\n");
    for (int i = 0; i < pieces; i++)
        text_format(&text, "packed \"%s\"\n", base64_encode(test_arena, bytes, size));
    text_add(&text, "end\n");
    return text.data;
}

TEST(a_piece_hides_no_run_and_has_a_limit) {
    assert_succeeds(read_case(file_of("flags A=1\n", 1), NULL, &(Snapshots){0}));
    assert_refused(file_of("run profile=jdk21-x86_64-avx2-g1\n", 1), "not understood");
    assert_refused(file_of("flags A=1", 1), "a packed line is missing");
    assert_refused(file_of(arena_format(test_arena, "flags %40000s\n", ""), 1), "be unpacked");
    const char *huge = file_of(arena_format(test_arena, "flags %28000s\n", ""), 10000);
    ck_assert(!read_case(huge, "another", &(Snapshots){0}));
    assert_contains(test_error->message, "over the limit of 256 MiB");
}

TEST(the_summary_says_which_parameters_a_fact_holds_for) {
    Snapshot *runs[] = {loaded(PROJECT_ROOT "/tests/compat/format3/edited.snapshot").items[0],
                        loaded(PROJECT_ROOT "/tests/compat/format3/baselines/"
                                            "jdk21-x86_64-avx2-g1/sample.jit")
                            .items[0]};
    runs[0]->case_name = "b/n=1";
    runs[1]->case_name = "b/n=2\nend";
    const char *text = packed(&(Snapshots){runs, 2}).data;
    assert_contains(text, "#   Sample::add: the loop `for (int i = 1; i < a.length; i++)` has "
                          "128-bit vectors; unrolled 4 times [n=2\\x0aend]\n");
    assert_contains(text, "#   Sample::mixed: allocates Object [n=1]\n");
    assert_contains(text, "#   Sample::mixed: has a lock [n=1]\n");
    assert_contains(text, "#   Sample::mixed: calls Sample$Shape::sides\n");
}
