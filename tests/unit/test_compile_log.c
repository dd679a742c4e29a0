#include "tests/unit/fixtures.h"

#include "normalizer/read/dump.h"

static const Decision *decision_in(int fixture, const char *method, DecisionKind kind) {
    const Body *body = fixture_method(fixture, method)->body;
    ck_assert(body->has_log);
    const Decision *first = NULL;
    vec_each (decision, body->decisions) {
        if (decision->kind == kind && !first) first = decision;
    }
    ck_assert_msg(first, "%s has no %s", method, decision_kind_name(kind));
    return first;
}

TEST_EACH(the_vm_and_its_profile, FIXTURE_COUNT) {
    static const char *const expected[FIXTURE_COUNT][2] = {
        {"1.8.0_472", "jdk8-x86_64-avx2-parallel"},
        {"11.0.30", "jdk11-x86_64-avx2-g1"},
        {"17.0.18", "jdk17-x86_64-avx2-g1"},
        {"21.0.10", "jdk21-x86_64-avx2-g1"},
        {"25.0.2", "jdk25-x86_64-avx2-g1"}};
    Listing listing = fixture_listing(row);
    Profile profile = profile_of(listing.vm, ARCH_X86_64);
    ck_assert(listing.finished);
    ck_assert_str_eq(listing.vm->version, expected[row][0]);
    ck_assert_str_eq(profile_name(test_arena, &profile), expected[row][1]);
}

TEST_EACH(an_inlined_constructor, FIXTURE_COUNT) {
    const Decision *call = decision_in(row, "keep", DECISION_INLINED);
    ck_assert_str_eq(call->subject, "Kernels$Box::<init>");
    ck_assert_str_eq(call->signature, "(I)V");
    ck_assert_str_eq(call->reason, "inline (hot)");
    ck_assert_int_eq(call->bytes, 10);
    ck_assert_int_eq(call->site->bci, 5);
}

TEST_EACH(a_call_with_three_receivers, FIXTURE_COUNT) {
    const Decision *call = decision_in(row, "dispatch", DECISION_CALLED);
    ck_assert_str_eq(call->subject, "Kernels$Shape::sides");
    ck_assert(call->is_virtual && call->more_receivers && !call->never_ran);
    ck_assert_int_eq(call->receivers.count, 2);
}

TEST_EACH(an_intrinsic, FIXTURE_COUNT) {
    const Decision *call = decision_in(row, "scale", DECISION_INTRINSIC);
    ck_assert_str_eq(call->subject, "java.lang.Math::sqrt");
    ck_assert_str_eq(call->reason, "_dsqrt");
}

TEST_EACH(a_removed_allocation, FIXTURE_COUNT) {
    const Decision *removed = decision_in(row, "unbox", DECISION_REMOVED_ALLOCATION);
    ck_assert_str_eq(removed->subject, "Kernels$Box");
    ck_assert_int_eq(removed->site->bci, 0);
}

static Listing read_text(const char *text, size_t size) {
    Lines lines;
    lines_from_memory(&lines, test_arena, "log", text, size);
    return dump_read(test_arena, &lines, NULL, NULL);
}

TEST_EACH(a_cut_log_gives_whole_bodies_or_damaged_ones, 2) {
    Text log = fixture_file(row ? "jdk25-hex.log.gz" : "jdk8.log.gz");
    Listing whole = read_text(log.data, (size_t)log.length);
    int damaged = 0;
    for (int size = 0; size < log.length - 100; size += 2503) {
        Listing cut = read_text(log.data, (size_t)size);
        ck_assert(!cut.finished);
        for (int i = 0; i < cut.bodies.count; i++) {
            const Body *body = cut.bodies.items[i];
            ck_assert(body->damage || body->code.count == whole.bodies.items[i]->code.count);
            if (!body->damage) continue;
            ck_assert_ptr_nonnull(analysed(body)->missing);
            damaged++;
        }
    }
    ck_assert_int_gt(damaged, 0);
}
