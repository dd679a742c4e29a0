// Why loops are scalar, in saved code of both architectures and in code written by hand.
#include "normalizer/obstacles/obstacles.h"
#include "tests/unit/assemble.h"

static const char *const logs[] = {
    "jdk8.log.gz",          "jdk11.log.gz",         "jdk17.log.gz",
    "jdk21.log.gz",         "jdk25.log.gz",         "jdk25-hex.log.gz",
    "aarch64-jdk11.log.gz", "aarch64-jdk17.log.gz", "aarch64-jdk25-sve.log.gz"};

static Obstacles obstacles_in(const Body *body) {
    const Method *method = analysed(body);
    ck_assert_int_eq(method->loops.count, 1);
    return loop_obstacles(tracer_new(test_arena, method), method->loops.items);
}

TEST_EACH(a_vector_loop_has_none_and_a_gather_has_its_index, COUNT_OF(logs)) {
    Listing listing = fixture_listing_in(logs[row]);
    ck_assert_int_eq(obstacles_in(fixture_body_in(&listing, "add")).count, 0);
    Obstacles gather = obstacles_in(fixture_body_in(&listing, "gather"));
    ck_assert_int_eq(gather.count, 2);
    ck_assert_int_eq(gather.items[0].kind, OBSTACLE_LOADED_INDEX);
    ck_assert_int_eq(gather.items[1].kind, OBSTACLE_BOUNDS_CHECK);
}

static Obstacles obstacles_around(const char *code, int release) {
    Body *body = assemble(arena_format(test_arena,
                                       "8b560c ; mov edx, [rsi+12]\n"
                                       "448b470c ; mov r8d, [rdi+12]\n"
                                       "31c9   ; xor ecx, ecx\n"
                                       "top:\n"
                                       "%s\n"
                                       "ffc1   ; inc ecx\n"
                                       "39d1   ; cmp ecx, edx\n"
                                       "7c top\n"
                                       "c3",
                                       code));
    body->vm = arena_copy(test_arena, &(Vm){.release = release}, sizeof(Vm));
    return obstacles_in(body);
}

TEST(a_distance_counts_by_the_release) {
    const char *two_back = "8b448e08 ; mov eax, [rsi+rcx*4+8]\n"
                           "89448e10 ; mov [rsi+rcx*4+16], eax";
    Obstacles old = obstacles_around(two_back, 21);
    ck_assert(old.count == 1 && old.items[0].kind == OBSTACLE_RECURRENCE);
    ck_assert_int_eq(old.items[0].amount, 2);
    ck_assert_int_eq(obstacles_around(two_back, 25).count, 0);
}

TEST(a_limit_of_some_releases_is_not_claimed_of_an_unknown_one) {
    const char *widens = "0fbe440e10 ; movsx eax, byte [rsi+rcx+16]\n"
                         "89448f10   ; mov [rdi+rcx*4+16], eax";
    Obstacles known = obstacles_around(widens, 25);
    ck_assert(known.count == 1 && known.items[0].kind == OBSTACLE_MIXED_WIDTHS);
    ck_assert_int_eq(obstacles_around(widens, 26).count, 0);
    ck_assert_int_eq(obstacles_around(widens, 0).count, 0);
}
