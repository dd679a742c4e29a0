// The accesses of loops that real JDKs compiled, on both architectures.
#include "normalizer/facts/accesses.h"
#include "tests/unit/assemble.h"

static const char *const logs[] = {
    "jdk8.log.gz",          "jdk11.log.gz",         "jdk17.log.gz",
    "jdk21.log.gz",         "jdk25.log.gz",         "jdk25-hex.log.gz",
    "aarch64-jdk11.log.gz", "aarch64-jdk17.log.gz", "aarch64-jdk25-sve.log.gz"};

static const Method *method_in(int log, const char *name) {
    Listing listing = fixture_listing_in(logs[log]);
    return analysed(fixture_body_in(&listing, name));
}

static const HeapAccess *find(const HeapAccesses *accesses, const char *place, bool stores) {
    vec_each (access, *accesses) {
        if (same(access->place->name, place) && (stores ? access->stores : access->loads))
            return access;
    }
    return NULL;
}

// a[i] += b[i]
TEST_EACH(accesses_are_traced_to_parameters_and_move_with_the_counter, COUNT_OF(logs)) {
    const Method *method = method_in(row, "add");
    const SourceLoop *loop = method->loops.items;
    Tracer *tracer = tracer_new(test_arena, method);
    HeapAccesses plain = loop_accesses(tracer, loop_plainest_part(method, loop));
    const HeapAccess *store = find(&plain, "[I#1[]", true), *load = find(&plain, "[I#1[]", false);
    const HeapAccess *other = find(&plain, "[I#2[]", false);
    ck_assert(store && load && other && !find(&plain, "[I#2[]", true));
    ck_assert(store->index == INDEX_COUNTED && store->stride == 4 && !store->vector_bits);
    ck_assert(accesses_are_comparable(store, load) && !accesses_are_comparable(store, other));
    ck_assert_int_eq(store->offset.constant, load->offset.constant);

    HeapAccesses main = loop_accesses(tracer, loop->main);
    ck_assert_int_gt(main.count, 2);
    vec_each (access, main) {
        ck_assert_int_gt(access->vector_bits, 0);
        ck_assert_int_eq(access->stride, 4 * loop->unrolling);
    }
}

// sum += table[keys[i]]
TEST_EACH(an_index_that_is_loaded_names_its_load, COUNT_OF(logs)) {
    const Method *method = method_in(row, "gather");
    HeapAccesses accesses = loop_accesses(tracer_new(test_arena, method),
                                          loop_plainest_part(method, method->loops.items));
    const HeapAccess *table = find(&accesses, "[I#1[]", false);
    const HeapAccess *keys = find(&accesses, "[I#2[]", false);
    ck_assert(table && keys && keys->index == INDEX_COUNTED && !keys->index_load);
    ck_assert(table->index == INDEX_COMPUTED && table->index_load == keys->insn);
}

TEST(an_array_is_traced_through_a_compressed_field) {
    Body *body = assemble("8b4610\n"   // mov eax, [rsi+16]
                          "48c1e003\n" // shl rax, 3
                          "8b500c\n"   // mov edx, [rax+12]
                          "top:\n"
                          "8b5c9004\n" // mov ebx, [rax+rdx*4+4]
                          "895c9010\n" // mov [rax+rdx*4+16], ebx
                          "ffca\n"     // dec edx
                          "83fa03\n"   // cmp edx, 3
                          "7f top\n c3");
    body->signature = "(LK;)V";
    HeapAccesses accesses = loop_accesses(tracer_new(test_arena, analysed(body)), 0);
    ck_assert_int_eq(accesses.count, 2);
    const HeapAccess *load = accesses.items, *store = load + 1;
    ck_assert(load->place->kind == ORIGIN_ELEMENT && load->place->holder->kind == ORIGIN_FIELD);
    ck_assert(ends_with(store->place->name, ".16[]") && !store->object_varies);
    ck_assert(accesses_are_comparable(load, store) && store->stride == -4);
    ck_assert_int_eq(store->offset.constant - load->offset.constant, 12);
}
