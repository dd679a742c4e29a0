// What the program computes always changes a fingerprint, and only the one of its own block.
#include "tests/unit/rewrite.h"

#include "normalizer/canon/notes.h"
#include "normalizer/flow/dataflow.h"

// Changes the instruction's bytes, or returns false if it is not of the right kind.
typedef bool Mutation(const Encoded *insn, uint8_t *bytes, Random *random);

static void assert_only_block_changed(const Method *changed, const Method *original, int block) {
    const char *name = original->body->name;
    ck_assert_int_eq(changed->graph.blocks.count, original->graph.blocks.count);
    ck_assert_msg(!method_is_same_code(changed, original, 1), "%s hides a change in L%d", name,
                  block);
    for (int i = 0; i < original->graph.blocks.count; i++) {
        bool differs =
            method_block_fingerprints(changed)[i] != method_block_fingerprints(original)[i];
        ck_assert_msg(differs == (i == block), "%s: L%d is wrong after a change in L%d", name, i,
                      block);
    }
}

static int block_at(const Method *method, int offset) {
    int index = insn_index_at(&method->graph.insns, method->body->address + (uint64_t)offset);
    return method->graph.block_of[index];
}

// A constant counts in the blocks that use it.
static bool loads_constant(const Method *method, int offset) {
    int index = insn_index_at(&method->graph.insns, method->body->address + (uint64_t)offset);
    return method_dataflow(method)->insns[index].is_constant;
}

static void assert_each_mutation_shows(int fixture, Mutation *mutate) {
    Listing listing = fixture_listing(fixture);
    Random random = {(uint64_t)fixture};
    int mutants = 0;
    vec_each (body, listing.bodies) {
        const Method *original = analysed(*body);
        Encodings encodings = encodings_of(*body);
        vec_each (insn, encodings) {
            Body *copy = editable_copy(*body);
            if (!mutate(insn, copy->code.items + insn->at, &random)) continue;
            const Method *changed = analysed(copy);
            if (loads_constant(original, insn->at)) {
                ck_assert(!method_is_same_code(changed, original, 1));
            } else {
                assert_only_block_changed(changed, original, block_at(original, insn->at));
            }
            mutants++;
        }
    }
    ck_assert_int_ge(mutants, 20);
}

static bool has_opcode(const X86Shape *shape, const char *one_byte_opcodes) {
    return shape->map == 0 && shape->opcode && strchr(one_byte_opcodes, shape->opcode);
}

static bool change_opcode(const Encoded *insn, uint8_t *bytes, Random *random) {
    const X86Shape *shape = &insn->shape;
    int modrm_size = shape->has_modrm + (shape->scale != 0) + shape->displacement_size;
    uint8_t *opcode = bytes + shape->immediate_at - modrm_size - 1;
    if (shape->is_relative_branch && *opcode < 0x90) {
        *opcode ^= (uint8_t)(1 + random_below(random, 15)); // another condition
    } else if (has_opcode(shape, "\x01\x03\x09\x0b\x21\x23\x29\x2b")) {
        *opcode ^= 0x08; // add and or, and and sub
    } else if (shape->map == 1 && *opcode == 0xfe) {
        *opcode = 0xfa; // vpaddd to vpsubd
    }
    return *opcode != shape->opcode;
}

// The size of the frame is the allocator's.
static bool changes_stack_pointer(const uint8_t *bytes) {
    return bytes[0] == 0x48 && (bytes[2] == 0xec || bytes[2] == 0xc4);
}

static bool change_immediate(const Encoded *insn, uint8_t *bytes, Random *random) {
    enum { THREAD = 15 };
    const X86Shape *shape = &insn->shape;
    // Arithmetic, and moves to any register but esi, which may carry a trap's request.
    bool is_programs = has_opcode(shape, "\x69\x6b\x81\x83\xc1\xb8\xb9\xba\xbb\xbf") &&
                       shape->immediate_size <= 4 && !insn->reloc && shape->base != THREAD &&
                       !changes_stack_pointer(bytes);
    if (is_programs)
        bytes[shape->immediate_at + random_below(random, shape->immediate_size)] ^=
            (uint8_t)(1 << random_below(random, 8));
    return is_programs;
}

// Field and element offsets, and the constants that C2 adds with lea.
static bool change_displacement(const Encoded *insn, uint8_t *bytes, Random *random) {
    enum { STACK = 4, THREAD = 15 };
    const X86Shape *shape = &insn->shape;
    bool is_programs = has_opcode(shape, "\x01\x03\x89\x8b\x8d") && shape->displacement_size &&
                       shape->base >= 0 && shape->base != STACK && shape->base != THREAD &&
                       bytes[shape->displacement_at] != 8; // an object's class
    if (is_programs) bytes[shape->displacement_at] ^= (uint8_t)(32 << random_below(random, 2));
    return is_programs;
}

TEST_EACH(opcodes, FIXTURE_COUNT) { assert_each_mutation_shows(row, change_opcode); }

TEST_EACH(immediates, FIXTURE_COUNT) { assert_each_mutation_shows(row, change_immediate); }

TEST_EACH(displacements, FIXTURE_COUNT) { assert_each_mutation_shows(row, change_displacement); }

TEST_EACH(a_float_in_the_constant_pool, FIXTURE_COUNT) {
    const Method *original = fixture_method(row, "scale");
    Body *copy = editable_copy(original->body);
    Encodings encodings = encodings_of(copy);
    int user = NONE;
    vec_each (insn, encodings) {
        if (insn->shape.opcode == 0x59) user = block_at(original, insn->at); // vmulss
    }
    uint8_t *constant = memmem(copy->pool.items, (size_t)copy->pool.count, &(float){2.5F}, 4);
    ck_assert_ptr_nonnull(constant);
    constant[0] ^= 1;
    assert_only_block_changed(analysed(copy), original, user);
}

TEST_EACH(the_order_of_a_jump_table_is_the_methods_alone, FIXTURE_COUNT) {
    const Method *original = fixture_method(row, "choose");
    Body *copy = editable_copy(original->body);
    memcpy(copy->pool.items, original->body->pool.items + 8, 8);
    memcpy(copy->pool.items + 8, original->body->pool.items, 8);
    const Method *swapped = analysed(copy);
    ck_assert(!method_is_same_code(swapped, original, 1));
    assert_same_lines(canonical_text(swapped), canonical_text(original), "choose");
}
