// What each kernel is known to compile to, on every release.
#include "tests/unit/fixtures.h"

TEST_EACH(a_vector_loop_has_shed_its_checks, FIXTURE_COUNT) {
    const Method *add = fixture_method(row, "add");
    ck_assert_int_eq(add->loops.count, 1);
    const SourceLoop *loop = &add->loops.items[0];
    ck_assert_int_eq(loop->vector_bits, row == JDK_8 ? 128 : 256);
    ck_assert_int_eq(loop->unrolling, row == JDK_8 ? 4 : 16);
    ck_assert_int_eq(loop->checks.count, 0);
}

TEST_EACH(an_unrolled_check_counts_once, FIXTURE_COUNT) {
    const Method *gather = fixture_method(row, "gather");
    ck_assert_int_eq(gather->loops.count, 1);
    const SourceLoop *loop = &gather->loops.items[0];
    ck_assert_int_eq(loop->vector_bits, 0);
    ck_assert_int_eq(loop->unrolling, 4);
    ck_assert_int_eq(loop->checks.count, 1);
    ck_assert_int_eq(loop->checks.items[0]->line, 20);
}

TEST_EACH(a_jump_table_leads_to_every_case, FIXTURE_COUNT) {
    const Method *choose = fixture_method(row, "choose");
    int most = 0;
    vec_each (block, choose->graph.blocks) most = MAX_OF(most, block->successors.count);
    ck_assert_int_eq(most, 20);
}

TEST_EACH(an_allocation_with_barriers_is_no_call_and_no_lock, FIXTURE_COUNT) {
    const Method *keep = fixture_method(row, "keep");
    assert_one_cost(&keep->allocations, "Kernels$Box", 39);
    ck_assert_int_eq(keep->calls.count + keep->locks.count, 0);
    ck_assert_int_eq(fixture_method(row, "unbox")->allocations.count, 0);
}

TEST_EACH(a_virtual_call, FIXTURE_COUNT) {
    assert_one_cost(&fixture_method(row, "dispatch")->calls, "Kernels$Shape::sides", 43);
}

TEST_EACH(a_monitor_is_one_lock, FIXTURE_COUNT) {
    assert_one_cost(&fixture_method(row, "locked")->locks, LOCK_MONITOR, 47);
}

TEST_EACH(the_vms_constants_are_named_and_the_programs_stay, FIXTURE_COUNT) {
    static const char *const expected[][2] = {{"classify", "klass(Kernels$Box)"},
                                              {"keep", "class(Kernels)"},
                                              {"keep", "card_table"},
                                              {"dispatch", "inline_cache"},
                                              {"scale", "const(0x40200000)"},
                                              {"unbox", ", 0xf4243\n"}};
    Listing listing = fixture_listing(row);
    for (int i = 0; i < COUNT_OF(expected); i++) {
        const char *text = canonical_text(analysed(fixture_body_in(&listing, expected[i][0])));
        assert_contains(text, expected[i][1]);
    }
}
