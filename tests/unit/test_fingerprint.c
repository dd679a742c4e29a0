// A fingerprint follows what is computed, and not how the compiler chose to write it.
#include "tests/unit/assemble.h"
#include "tests/unit/programs.h"

#include "difftool/gate/refresh.h"
#include "normalizer/plugin_protocol.h"

enum { PROGRAMS = 60, ANY_SPILLS = 1000 };

static uint64_t hash_of(const Method *method) { return method_fingerprint(method)->hash; }

TEST_EACH(allocation_schedule_and_address_keep_it, ARCH_COUNT) {
    Random random = {(uint64_t)row};
    for (int i = 0; i < PROGRAMS; i++) {
        Sketch sketch = sketch_random(&random);
        const Method *first = sketch_compile(&sketch, (Arch)row, &random),
                     *second = sketch_compile(&sketch, (Arch)row, &random);
        ck_assert(!same(canonical_text(first), canonical_text(second)));
        ck_assert_msg(hash_of(first) == hash_of(second), "program %d", i);
    }
}

static Operation *any_operation(Sketch *sketch, Random *random) {
    return &sketch->operations[FIRST_OPERATION + random_below(random, VALUES - FIRST_OPERATION)];
}

// Each returns false if the operation that it met is not of the right kind.
static bool change_opcode(Sketch *sketch, Random *random) {
    Operation *operation = any_operation(sketch, random);
    operation->doing = (operation->doing + 1 + (Doing)random_below(random, DOINGS - 1)) % DOINGS;
    return true;
}

static bool change_constant(Sketch *sketch, Random *random) {
    Operation *operation = any_operation(sketch, random);
    operation->constant += 4;
    return operation->doing >= DO_ADD_CONSTANT;
}

static bool change_input(Sketch *sketch, Random *random) {
    Operation *operation = any_operation(sketch, random);
    operation->right = (operation->right + 1) % operation->left;
    return operation->doing < DO_ADD_CONSTANT;
}

static bool reverse_subtraction(Sketch *sketch, Random *random) {
    Operation *operation = any_operation(sketch, random);
    *operation = (Operation){operation->doing, operation->right, operation->left};
    return operation->doing == DO_SUBTRACT;
}

static bool carry_another_value(Sketch *sketch, Random *random) {
    int variable = random_below(random, VARIABLES);
    sketch->next[variable] -= VARIABLES;
    return sketch->operations[FIRST_OPERATION + variable].doing != DO_LOAD; // or it may be unused
}

static bool return_another_value(Sketch *sketch, Random *random) {
    sketch->result -= 1 + random_below(random, VARIABLES);
    return true;
}

static bool exchange_stores(Sketch *sketch, Random *random) {
    int first = random_below(random, STORES - 1);
    __typeof__(*sketch->stores) earlier = sketch->stores[first];
    sketch->stores[first] = sketch->stores[first + 1];
    sketch->stores[first + 1] = earlier;
    return true;
}

static bool (*const edits[])(Sketch *, Random *) = {
    change_opcode,       change_constant,      change_input,   reverse_subtraction,
    carry_another_value, return_another_value, exchange_stores};

TEST_EACH(an_edit_changes_it, COUNT_OF(edits) * ARCH_COUNT) {
    Random random = {(uint64_t)row};
    Arch arch = (Arch)(row % ARCH_COUNT);
    for (int made = 0; made < PROGRAMS;) {
        Sketch sketch = sketch_random(&random), edited = sketch;
        if (!edits[row / ARCH_COUNT](&edited, &random)) continue;
        const Method *before = sketch_compile(&sketch, arch, &random),
                     *after = sketch_compile(&edited, arch, &random);
        ck_assert_msg(hash_of(before) != hash_of(after), "program %d", made);
        ck_assert(!method_is_same_code(before, after, ANY_SPILLS));
        made++;
    }
}

#define IF_ELSE(jump, one, other) "85f6\n" jump " else\n" one "eb join\n else:\n" other "join:\n"
#define DECODE_CLASS(load) "448b5608\n" load "\n 4d03c2\n 498b4040\n c3"

static const struct {
    bool is_same;
    const char *a, *b;
} pairs[] = {
    // The arms of an if, laid out either way; and exchanged.
    {true, IF_ELSE("74", "f7da\n", "f7d2\n") "89d0\n c3",
     IF_ELSE("75", "f7d2\n", "f7da\n") "89d0\n c3"},
    {false, IF_ELSE("74", "f7da\n", "f7d2\n") "89d0\n c3",
     IF_ELSE("74", "f7d2\n", "f7da\n") "89d0\n c3"},
    // An arm that only copies, or is not there; and the other choice of value.
    {true, IF_ELSE("74", "89c8\n", "89d0\n") "c3", "89d0\n 85f6\n 74 join\n 89c8\n join:\n c3"},
    {false, IF_ELSE("74", "89c8\n", "89d0\n") "c3", IF_ELSE("74", "89d0\n", "89c8\n") "c3"},
    // A constant that is loaded once, or in each arm.
    {true, "b805000000\n" IF_ELSE("74", "f7da\n", "f7d2\n") "c3",
     IF_ELSE("74", "f7da\n b805000000\n", "f7d2\n b805000000\n") "c3"},
    // Three ways that meet at once, or two of them first, in a block that only copies.
    {true, "89d0\n 85f6\n 74 out\n 89c8\n 85d2\n 74 out\n 89f0\n out:\n c3",
     "89d0\n 85f6\n 74 out\n 89cb\n 85d2\n 74 on\n 89f3\n on:\n 89d8\n out:\n c3"},
    // A multiplication before a loop, or in it.
    {false, "6bc203\n top:\n ffce\n 75 top\n c3", "top:\n 6bc203\n ffce\n 75 top\n c3"},
    // A load before or after a store: to another field, and to the same.
    {true, "8b4610\n 895114\n c3", "895114\n 8b4610\n c3"},
    {false, "8b4610\n 895110\n c3", "895110\n 8b4610\n c3"},
    // A compressed pointer is decoded in place by a shift, and otherwise by a lea.
    {true, "48c1e603\n 8b460c\n c3", "4d8d14f4\n 418b420c\n c3"},
    // The class space lies anywhere.
    {true, DECODE_CLASS("41b80000000f"), DECODE_CLASS("41b8000000c7")},
    {true, DECODE_CLASS("41b80000000f"), DECODE_CLASS("49b80000000008000000")},
};

static const Method *returning_int(const char *source) {
    Body *body = assemble(source);
    body->signature = "(III)I";
    return analysed(body);
}

TEST_EACH(code_by_hand, COUNT_OF(pairs)) {
    uint64_t a = hash_of(returning_int(pairs[row].a)), b = hash_of(returning_int(pairs[row].b));
    ck_assert_int_eq(a == b, pairs[row].is_same);
}

TEST(a_baseline_keeps_a_class_space_that_the_plugin_took_for_an_address) {
    Body *body = assemble(DECODE_CLASS("49b80000000008000000"));
    vec_push(test_arena, body->notes, (Note){body->address + 4, .target = PLUGIN_MAPPED});
    ck_assert_uint_eq(hash_of(analysed(portable_copy(body))), hash_of(analysed(body)));
}

static const Method *calling_stub(const char *name) {
    Body *body = assemble("f7d8\n e800000001\n c3");
    vec_push(test_arena, body->notes,
             (Note){body->address + 2, .reloc = "runtime_call", .target = name});
    return analysed(body);
}

TEST(a_stubs_name_counts_where_both_sides_have_it) {
    const Method *sine = calling_stub("Stub::libmSin"), *tangent = calling_stub("Stub::libmTan"),
                 *unnamed = calling_stub(NULL);
    ck_assert(hash_of(sine) != hash_of(tangent) && !method_is_same_code(sine, tangent, 1));
    ck_assert(method_is_same_code(sine, calling_stub("Stub::libmSin"), 1));
    ck_assert(method_is_same_code(sine, unnamed, 1) && method_is_same_code(unnamed, tangent, 1));
}

static const Method *calling_intrinsic(const char *name) {
    Body *body = editable_copy(calling_stub(NULL)->body);
    const Site *site = body_site(test_arena, body, "K::f", 1, 3, NULL);
    vec_push(test_arena, body->decisions, (Decision){DECISION_INTRINSIC, site, name, "(D)D"});
    return analysed(body);
}

TEST(without_a_name_the_compile_log_tells_stubs_apart) {
    const Method *sine = calling_intrinsic("java.lang.Math::sin"),
                 *tangent = calling_intrinsic("java.lang.Math::tan");
    ck_assert(hash_of(sine) != hash_of(tangent) && !method_is_same_code(sine, tangent, 1));
    ck_assert(method_is_same_code(sine, calling_stub(NULL), 1));
    ck_assert(method_is_same_code(sine, calling_stub("Stub::libmSin"), 1));
}

// Three moves of two bytes each, and a call of g(int, int).
static const Method *calling_g(const char *moves, bool has_log) {
    Body *body = assemble(arena_format(test_arena, "%s\n e800000001\n c3", moves));
    const Site *site = body_site(test_arena, body, "K::f", 2, 3, NULL);
    vec_push(test_arena, body->notes,
             (Note){body->address + 6, site, "invokestatic g", "static_call", .safepoint = true});
    if (has_log)
        vec_push(test_arena, body->decisions, (Decision){DECISION_CALLED, site, "K::g", "(II)V"});
    return analysed(body);
}

TEST(so_do_a_calls_arguments) {
    const char *straight = "89f3\n 89d1\n 89de", *crossed = "89f3\n 89d6\n 89da";
    ck_assert(!method_is_same_code(calling_g(straight, true), calling_g(crossed, true), 1));
    ck_assert(
        method_is_same_code(calling_g(straight, true), calling_g("89f6\n 89d2\n 89f1", true), 1));
    ck_assert(method_is_same_code(calling_g(straight, true), calling_g(straight, false), 1));
}

#define SPILL "89542408\n 8b542408\n"

TEST(spills_in_a_loop_remain_a_fact) {
    const Method *few = returning_int("top:\n 0116\n ffc1\n 39d1\n 7c top\n c3"),
                 *many = returning_int("top:\n" SPILL "0116\n" SPILL "ffc1\n 39d1\n 7c top\n c3");
    ck_assert_uint_eq(hash_of(few), hash_of(many));
    ck_assert(method_is_same_code(few, many, 5) && !method_is_same_code(few, many, 4));
}

static Snapshot *snapshot_of(const char *f, const char *g) {
    Snapshot *snapshot = NEW(test_arena, Snapshot);
    vec_push(test_arena, snapshot->entries, (Entry){assemble(f), true});
    vec_push(test_arena, snapshot->entries, (Entry){assemble(g), true});
    vec_last(snapshot->entries).body->name = "K::g";
    snapshot->vm = NEW(test_arena, Vm);
    snapshot->profile = fixture_snapshot(JDK_21)->profile;
    snapshot->origin = "built";
    return snapshot;
}

TEST(a_baseline_keeps_the_bodies_that_are_only_allocated_differently) {
    const char *plain = "f7da\n 8916\n c3", *copied = "89d3\n f7db\n 891e\n c3",
               *other = "8916\n c3";
    Policy policy = policy_default();
    const Snapshot *existing = snapshot_of(plain, plain);
    Snapshot *run = snapshot_of(copied, copied);
    ck_assert(baseline_refresh(test_arena, existing, run, snapshot_of(other, other), &policy));
    // Each method may match in either run.
    run = snapshot_of(copied, other);
    ck_assert(baseline_refresh(test_arena, existing, run, snapshot_of(other, copied), &policy));
    run = snapshot_of(copied, other);
    ck_assert(!baseline_refresh(test_arena, existing, run, snapshot_of(copied, other), &policy));
    ck_assert_ptr_eq(run->entries.items[0].body, existing->entries.items[0].body);
    ck_assert_ptr_ne(run->entries.items[1].body, existing->entries.items[1].body);
}
