#include "tests/unit/fixtures.h"

#include "normalizer/canon/traps.h"

static const char *reason(uint32_t request, int release) {
    return trap_reason(test_arena, (int32_t)request, release);
}

TEST(a_predicate_has_a_number_per_release) {
    ck_assert_str_eq(reason(0xffffff86, 8), "predicate");
    ck_assert_str_eq(reason(0xffffff7e, 11), "predicate");
    ck_assert_str_eq(reason(0xffffff76, 17), "predicate");
    ck_assert_str_eq(reason(0xffffff76, 21), "predicate");
    ck_assert_str_eq(reason(0xffffff6e, 25), "predicate");
    ck_assert_str_eq(reason(0xffffff6e, 21), "loop_limit_check");
}

TEST(checks_have_one_number_even_on_unknown_releases) {
    for (int release = 0; release < 40; release++) {
        ck_assert_str_eq(reason(0xffffffe4, release), "range_check");
        ck_assert_str_eq(reason(0xfffffff6, release), "null_check");
    }
}

TEST(other_reasons_are_not_guessed_on_unknown_releases) {
    ck_assert_str_eq(reason(0xffffff6e, 0), "reason_18");
    ck_assert_str_eq(reason(0xffffff6e, 99), "reason_18");
}

TEST(a_constant_pool_index_is_an_unloaded_class) { ck_assert_str_eq(reason(12, 21), "unloaded"); }

TEST_EACH(real_traps_are_named, FIXTURE_COUNT) {
    const char *text = canonical_text(fixture_method(row, "gather"));
    assert_contains(text, "call trap(predicate)");
    assert_contains(text, "call trap(range_check)");
    assert_contains(text, "call trap(null_check)");
}

TEST(jdk_26_and_27_add_reasons_at_the_end) {
    for (int release = 26; release <= 27; release++) {
        ck_assert_str_eq(reason(0xffffff6e, release), "predicate");
        ck_assert_str_eq(reason(~(25u << 3), release), "receiver_constraint");
        ck_assert_str_eq(reason(~(27u << 3), release), "short_running_long_loop");
    }
    ck_assert_str_eq(reason(~(27u << 3), 25), "reason_27");
}
