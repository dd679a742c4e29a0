// What the JVM is free to choose never changes a fingerprint or a fact.
#include "tests/unit/rewrite.h"

#include "normalizer/canon/portable.h"

enum { ROUNDS = 8 };

typedef Body *Rewrite(const Body *body, Random *random);

static bool same_bytes(const Bytes *a, const Bytes *b) {
    return a->count == b->count && (!a->count || memcmp(a->items, b->items, (size_t)a->count) == 0);
}

static void assert_invariant(int fixture, Rewrite *rewrite) {
    Listing listing = fixture_listing(fixture);
    Random random = {(uint64_t)fixture};
    int changed = 0;
    vec_each (body, listing.bodies) {
        const Method *original = analysed(*body);
        for (int round = 0; round < ROUNDS; round++) {
            const Method *rewritten = analysed(rewrite(*body, &random));
            assert_same_fingerprints(rewritten, original);
            assert_same_facts(rewritten, original);
            changed += !same_bytes(&rewritten->body->code, &(*body)->code);
        }
    }
    ck_assert_int_gt(changed, listing.bodies.count * ROUNDS / 2);
}

static Body *rewrite_everything(const Body *body, Random *random) {
    return rewrite_relocated(rewrite_padded(rewrite_registers(body, random), random), random);
}

static Body *rewrite_and_make_portable(const Body *body, Random *random) {
    return portable_copy(rewrite_everything(body, random));
}

TEST_EACH(relocation, FIXTURE_COUNT) { assert_invariant(row, rewrite_relocated); }

TEST_EACH(padding, FIXTURE_COUNT) { assert_invariant(row, rewrite_padded); }

TEST_EACH(reencoded_registers, FIXTURE_COUNT) { assert_invariant(row, rewrite_registers); }

TEST_EACH(all_of_them_made_portable, FIXTURE_COUNT) {
    assert_invariant(row, rewrite_and_make_portable);
}

TEST_EACH(portable_bytes_are_the_same_wherever_the_code_was, FIXTURE_COUNT) {
    Listing listing = fixture_listing(row);
    Random random = {(uint64_t)row};
    vec_each (body, listing.bodies) {
        const Body *here = portable_copy(*body),
                   *there = portable_copy(rewrite_relocated(*body, &random));
        ck_assert_msg(same_bytes(&here->code, &there->code), "the code of %s", here->name);
        ck_assert_msg(same_bytes(&here->pool, &there->pool), "the constants of %s", here->name);
        assert_same_fingerprints(analysed(here), analysed(*body));
    }
}
