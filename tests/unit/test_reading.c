#include "tests/unit/assemble.h"

#include "normalizer/isa/reading.h"

static const struct {
    const char *intel, *att;
} spellings[] = {
    {"ret", "ret"},
    {"mov r0d, [r1+r2*4+16]", "mov 16(%r1,%r2,4), %r0d"},
    {"lea r0, [r1*8-3]", "lea -3(,%r1,8), %r0"},
    {"mov [r0+r1], r2b", "mov %r2b, (%r0,%r1,1)"},
    {"mov dword [r0+12], -1", "movl $-1, 12(%r0)"},
    {"lock add dword [slot1], 0", "lock addl $0, slot1"},
    {"shl qword [r0], r1b", "shlq %r1b, (%r0)"},
    {"movzx r0d, byte [r1+16]", "movzbl 16(%r1), %r0d"},
    {"movsxd r0, r1d", "movslq %r1d, %r0"},
    {"cqo", "cqto"},
    {"vcvtsi2sd xmm0, xmm0, dword [r0]", "vcvtsi2sdl (%r0), %xmm0, %xmm0"},
    {"vpaddd zmm0{k0}{z}, zmm1, dword [r0]{1to16}", "vpaddd (%r0){1to16}, %zmm1, %zmm0{%k0}{z}"},
    {"prefetchnta byte [r0+256]", "prefetchnta 256(%r0)"},
    {"mov r0, klass(a, b[])", "mov $klass(a, b[]), %r0"},
    {"addss xmm0, dword [const(0x3fc00000)]", "addss const(0x3fc00000), %xmm0"},
    {"jae trap(range_check)", "jae trap(range_check)"},
    {"call r0", "call *%r0"},
    {"jmp qword [r0+r1*8]", "jmp *(%r0,%r1,8)"},
};

TEST_EACH(att_syntax, COUNT_OF(spellings)) {
    const char *intel = spellings[row].intel;
    ck_assert_str_eq(reading_spell(test_arena, ARCH_X86_64, SYNTAX_ATT, intel), spellings[row].att);
    ck_assert_str_eq(reading_spell(test_arena, ARCH_X86_64, SYNTAX_INTEL, intel), intel);
}

TEST(aarch64_has_one_syntax) {
    const char *text = "ldr w0, [x1+16]";
    ck_assert_str_eq(reading_spell(test_arena, ARCH_AARCH64, SYNTAX_ATT, text), text);
}

// A saved report may hold any text where an instruction should be.
TEST(any_text_can_be_spelled) {
    static const char *const pieces[] = {"mov ", "movzx", "j",      " ",   ",",    "[",
                                         "]",    "(",     ")",      "*",   "+",    "-",
                                         "{k",   "r0",    "byte [", "rep", "lock "};
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        Text text = text_new(test_arena);
        for (int i = random_below(&random, 9); i-- > 0;)
            text_add(&text, pieces[random_below(&random, COUNT_OF(pieces))]);
        const char *exact = arena_string(test_arena, text.data);
        ck_assert_uint_le(strlen(reading_spell(test_arena, ARCH_X86_64, SYNTAX_ATT, exact)),
                          4 * strlen(exact));
        reading_meaning(test_arena, ARCH_X86_64, reading_mnemonic(test_arena, exact));
    }
}

static const struct {
    Arch arch;
    const char *instruction, *meaning;
} meanings[] = {
    {ARCH_X86_64, "vpaddd ymm0, ymm0, ymm1", "add ints, in every lane at once"},
    {ARCH_X86_64, "vmulsd xmm0, xmm0, xmm1", "multiply one double"},
    {ARCH_X86_64, "jae L1", "jump if greater or equal, unsigned"},
    {ARCH_X86_64, "lock cmpxchg [r0], r1", "compare and set, atomically"},
    {ARCH_X86_64, "vpslldq xmm0, xmm0, 4", "shift whole lanes"},
    {ARCH_AARCH64, "b.hs L1", "jump if greater or equal, unsigned"},
    {ARCH_AARCH64, "stlr w0, [x1]", "store, with release ordering (volatile)"},
    {ARCH_AARCH64, "cmp w0, 1", "compare, for the branch or choice that follows"},
    {ARCH_AARCH64, "vpaddd", NULL},
};

TEST_EACH(meaning, COUNT_OF(meanings)) {
    const char *mnemonic = reading_mnemonic(test_arena, meanings[row].instruction);
    ck_assert_pstr_eq(reading_meaning(test_arena, meanings[row].arch, mnemonic),
                      meanings[row].meaning);
}

TEST_EACH(every_instruction_that_c2_made_has_a_meaning, FIXTURE_COUNT) {
    Listing listing = fixture_listing(row);
    vec_each (body, listing.bodies) {
        const Method *method = analysed(*body);
        vec_each (insn, method->graph.insns) {
            if (!insn->unnamed && !reading_meaning(test_arena, (*body)->arch, insn->mnemonic))
                ck_abort_msg("%s has no meaning", insn->mnemonic);
        }
    }
}
