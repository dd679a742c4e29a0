// How often code runs and what it is estimated to cost, on the fixtures and on small loops.
#include "tests/unit/assemble.h"

#include "difftool/store/snapshot_file.h"
#include "difftool/work/work.h"

#define assert_near(actual, expected, share)                                                       \
    ck_assert_double_eq_tol(actual, expected, (share) * (expected))

static const char *const logs[] = {
    "jdk8.log.gz",  "jdk11.log.gz",     "jdk17.log.gz",         "jdk21.log.gz",
    "jdk25.log.gz", "jdk25-hex.log.gz", "aarch64-jdk11.log.gz", "aarch64-jdk17.log.gz"};

static const Method *logged(int log, const char *method) {
    Listing listing = fixture_listing_in(logs[log]);
    return analysed(fixture_body_in(&listing, method));
}

static double cycles_of(const Estimate *estimate, ChargeKind kind) {
    double cycles = 0;
    vec_each (charge, estimate->charges) cycles += charge->kind == kind ? charge->cycles : 0;
    return cycles;
}

static const Charge *operation_of(const Estimate *estimate, ChargeKind kind) {
    vec_each (charge, estimate->charges) {
        if (charge->kind == kind && charge->runs > 0) return charge;
    }
    ck_abort_msg("nothing is charged to %s", charge_bound_name(kind));
    return NULL;
}

// Kernels.main() passes arrays of 300 elements.
TEST_EACH(a_loop_makes_as_many_trips_as_its_array_is_long, COUNT_OF(logs)) {
    const Method *method = logged(row, "gather");
    const SourceLoop *loop = &method->loops.items[0];
    assert_near(loop->trips, 300, 0.1);
    assert_near(loop->iterations, 300, 0.15);
    assert_near(method->machine_loops[loop->main].passes * loop->copies, 300, 0.15);
}

TEST_EACH(every_call_returns_once_and_no_trap_runs, COUNT_OF(logs)) {
    static const char *const names[] = {"add", "gather", "choose", "keep", "classify", "locked"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const Method *method = logged(row, names[i]);
        double returns = 0;
        for (int block = 0; block < method->graph.blocks.count; block++) {
            if (graph_last_insn(&method->graph, block)->op == OP_RETURN)
                returns += method->runs[block];
            if (method->graph.blocks.items[block].cold) ck_assert_double_eq(method->runs[block], 0);
        }
        assert_near(returns, 1, 0.001);
    }
}

TEST_EACH(a_vector_loop_is_cheaper_for_an_element_than_a_checked_one, COUNT_OF(logs)) {
    double vector = method_estimate(test_arena, logged(row, "add")).loops[0].per_iteration;
    double checked = method_estimate(test_arena, logged(row, "gather")).loops[0].per_iteration;
    ck_assert_double_gt(vector, 0.05);
    ck_assert_double_lt(2 * vector, checked);
    ck_assert_double_lt(checked, 3);
}

TEST_EACH(allocations_locks_and_calls_are_charged_as_often_as_they_run, COUNT_OF(logs)) {
    Estimate keep = method_estimate(test_arena, logged(row, "keep"));
    assert_near(operation_of(&keep, CHARGE_ALLOCATION)->runs, 1, 0.05);
    ck_assert_double_eq(operation_of(&keep, CHARGE_ALLOCATION)->amount, 16);
    Estimate locked = method_estimate(test_arena, logged(row, "locked"));
    assert_near(operation_of(&locked, CHARGE_LOCK)->runs, 1, 0.05);
    Estimate dispatch = method_estimate(test_arena, logged(row, "dispatch"));
    assert_near(operation_of(&dispatch, CHARGE_CALL)->runs, 1, 0.05);
    Estimate unbox = method_estimate(test_arena, logged(row, "unbox"));
    ck_assert_double_eq(cycles_of(&unbox, CHARGE_ALLOCATION), 0);
}

static LoopEstimate loop_with(const char *body) {
    const char *source = arena_format(test_arena,
                                      "top:\n%s\n"
                                      "ffc1 ; inc ecx\n"
                                      "39d1 ; cmp ecx, edx\n"
                                      "7c top\n"
                                      "c3",
                                      body);
    return method_estimate(test_arena, analysed(assemble(source))).loops[0];
}

TEST(a_loop_takes_as_long_as_its_chain_or_its_throughput) {
    LoopEstimate chained = loop_with("0fafc6 ; imul eax, esi\n0fafc6\n0fafc6");
    assert_near(chained.per_iteration, 9, 0.01);
    ck_assert_int_eq(chained.bound, CHARGE_CHAIN);

    LoopEstimate apart = loop_with("6bc607 ; imul eax, esi, 7\n6bde07 ; imul ebx, esi, 7\n6bfe07");
    assert_near(apart.per_iteration, 3, 0.01);
    ck_assert_int_eq(apart.bound, CHARGE_PLAIN);
}

TEST(a_chain_goes_round_through_a_field_but_not_through_an_indexed_element) {
    double field = loop_with("8b460c ; mov eax, [rsi+12]\n0fafc0\n89460c").per_iteration;
    double element =
        loop_with("8b448e10 ; mov eax, [rsi+rcx*4+16]\n0fafc0\n89448e10").per_iteration;
    ck_assert_double_ge(field, 3 + (double)isa_for(ARCH_X86_64)->store_forward_cycles);
    ck_assert_double_lt(element, 2);
}

TEST(without_a_profile_a_loop_counts_by_its_depth) {
    const Method *method =
        analysed(body_without_profile(test_arena, fixture_method(JDK_21, "gather")->body));
    ck_assert_double_eq(method->loops.items[0].trips, 0);
    assert_near(method->loops.items[0].iterations, 100, 0.05);
}

TEST_EACH(a_snapshot_keeps_the_counts, FIXTURE_COUNT) {
    Snapshot *snapshot = fixture_snapshot(row);
    Text text = text_new(test_arena);
    assert_succeeds(snapshots_write(&text, KIND_SNAPSHOT, &(Snapshots){&snapshot, 1}, test_error));
    ck_assert(starts_with(text.data, "jitgate snapshot 3\n"));
    Lines lines;
    lines_from_memory(&lines, test_arena, "saved", text.data, (size_t)text.length);
    Snapshots read = {0};
    assert_succeeds(snapshots_read(test_arena, &lines, &read, test_error));
    assert_succeeds(lines_close(&lines, test_error));

    Work before = work_of(test_arena, snapshot, true),
         after = work_of(test_arena, read.items[0], true);
    ck_assert_int_eq(before.nodes.count, after.nodes.count);
    for (int i = 0; i < before.nodes.count; i++)
        assert_near(after.nodes.items[i].total, before.nodes.items[i].total, 0.01);
}
