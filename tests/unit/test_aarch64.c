// What arm64 JDKs made of Kernels.java: 11 without atomic instructions, 17 with NEON, 25 with SVE.
#include "tests/unit/fixtures.h"

#include "difftool/model/profile.h"

static const struct {
    const char *name, *profile;
    int vector_bits;
} runs[] = {{"jdk17", "jdk17-aarch64-neon-g1", 128},
            {"jdk25-sve", "jdk25-aarch64-sve2x256-g1", 256},
            {"jdk11", "jdk11-aarch64-neon-g1", 128}};

enum { WITH_NEON, WITH_SVE, RUNS_WITH_HEX };

static Listing arm_listing(int run, const char *kind) {
    Listing listing =
        fixture_listing_in(arena_format(test_arena, "aarch64-%s%s.log.gz", runs[run].name, kind));
    vec_each (body, listing.bodies) ck_assert_int_eq((*body)->arch, ARCH_AARCH64);
    return listing;
}

static const Method *kernel(const Listing *listing, const char *name) {
    return analysed(fixture_body_in(listing, name));
}

static const SourceLoop *only_loop(const Method *method) {
    ck_assert_int_eq(method->loops.count, 1);
    return &method->loops.items[0];
}

TEST_EACH(the_profile_has_the_architecture_and_the_vectors, COUNT_OF(runs)) {
    Profile profile = profile_of(arm_listing(row, "").vm, ARCH_X86_64);
    ck_assert_str_eq(profile_name(test_arena, &profile), runs[row].profile);
}

TEST_EACH(loops, COUNT_OF(runs)) {
    Listing listing = arm_listing(row, "");
    const SourceLoop *add = only_loop(kernel(&listing, "add"));
    ck_assert_int_eq(add->vector_bits, runs[row].vector_bits);
    ck_assert_int_ge(add->unrolling, runs[row].vector_bits / 32);
    ck_assert_int_eq(add->checks.count + add->spills, 0);
    const SourceLoop *gather = only_loop(kernel(&listing, "gather"));
    ck_assert_int_eq(gather->vector_bits, 0);
    ck_assert_int_ge(gather->unrolling, 2);
    ck_assert_int_eq(gather->checks.count, 1);
    ck_assert_int_eq(gather->checks.items[0]->line, 20);
}

TEST(the_width_of_sve_is_found_without_the_jvms_flags) {
    Listing listing = arm_listing(WITH_SVE, "-hex");
    listing.vm->flags.count = 0;
    ck_assert_int_eq(only_loop(kernel(&listing, "add"))->vector_bits, 256);
}

TEST_EACH(calls_allocations_and_locks, COUNT_OF(runs)) {
    Listing listing = arm_listing(row, "");
    const Method *keep = kernel(&listing, "keep"), *locked = kernel(&listing, "locked");
    assert_one_cost(&keep->allocations, "Kernels$Box", 39);
    ck_assert_int_eq(keep->calls.count + keep->locks.count, 0);
    ck_assert_int_eq(kernel(&listing, "unbox")->allocations.count, 0);
    assert_one_cost(&kernel(&listing, "dispatch")->calls, "Kernels$Shape::sides", 43);
    assert_one_cost(&locked->locks, LOCK_MONITOR, 47);
    ck_assert_int_eq(locked->graph.loops.count, 0);
}

TEST_EACH(the_vms_constants_are_named_and_the_programs_stay, COUNT_OF(runs)) {
    static const char *const expected[][2] = {{"classify", "klass(Kernels$Box)"},
                                              {"keep", "class(Kernels)"},
                                              {"keep", "card_table"},
                                              {"dispatch", "inline_cache"},
                                              {"unbox", ", 0xf4243\n"}};
    Listing listing = arm_listing(row, "");
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_contains(canonical_text(kernel(&listing, expected[i][0])), expected[i][1]);
}

TEST_EACH(a_stored_body_analyses_as_the_original_does, COUNT_OF(runs)) {
    Listing listing = arm_listing(row, "");
    vec_each (body, listing.bodies) {
        const Method *original = analysed(*body), *stored = analysed(portable_copy(*body));
        ck_assert_int_eq(original->undecoded, 0);
        ck_assert_msg(!strstr(canonical_text(original), "movk"), "%s", (*body)->name);
        assert_same_fingerprints(stored, original);
        assert_same_facts(stored, original);
    }
}

TEST_EACH(two_runs_agree_with_the_plugin_and_without, RUNS_WITH_HEX) {
    Listing plugin = arm_listing(row, ""), hex = arm_listing(row, "-hex");
    ck_assert_int_eq(plugin.bodies.count, hex.bodies.count);
    for (int i = 0; i < hex.bodies.count; i++) {
        const Body *a = plugin.bodies.items[i], *b = hex.bodies.items[i];
        assert_same_fingerprints(analysed(b), analysed(a));
        assert_same_facts(analysed(b), analysed(a));
        a = portable_copy(a);
        b = portable_copy(b);
        ck_assert_int_eq(a->code.count, b->code.count);
        ck_assert_msg(!memcmp(a->code.items, b->code.items, (size_t)a->code.count), "%s", a->name);
    }
}

TEST(bytes_show_their_architecture) {
    for (int i = 0; i < COUNT_OF(runs) + FIXTURE_COUNT; i++) {
        bool is_arm = i < COUNT_OF(runs);
        Listing listing = is_arm ? arm_listing(i, "") : fixture_listing(i - COUNT_OF(runs));
        vec_each (body, listing.bodies)
            ck_assert_int_eq(isa_of_code(&(*body)->code), is_arm ? ARCH_AARCH64 : ARCH_X86_64);
    }
}
