// These hold on Capstone 4 as on Capstone 5.
#include "tests/unit/assemble.h"
#include "tests/unit/rewrite.h"

#include <capstone.h>

typedef struct {
    const char *hex, *text;
    int vector_bits;
} Sample;

static const Sample avx512[] = {
    {"c4e1fb92c8", "kmovq k1, rax", 0},
    {"c4e1fb93c1", "kmovq rax, k1", 0},
    {"c4e1f898c9", "kortestq k1, k1", 0},
    {"62f3754825c296", "vpternlogd zmm0, zmm1, zmm2, 0x96", 512},
    {"62f3754825848e1000000096", "vpternlogd zmm0, zmm1, [rsi+rcx*4+16], 0x96", 512},
    {"62f17d48748c0e10000000", "vpcmpeqb k1, zmm0, [rsi+rcx+16]", 512},
    {"62f5744858844e10000000", "vaddph zmm0, zmm1, [rsi+rcx*2+16]", 512},
    {"62f5742858c2", "vaddph ymm0, ymm1, ymm2", 256},
    {"62f5760858444e08", "vaddsh xmm0, xmm1, [rsi+rcx*2+16]", 0},
    {"62f17fc96f840e10000000", "vmovdqu8 zmm0{k1}{z}, [rsi+rcx+16]", 512},
    {"62f17f497f840e10000000", "vmovdqu8 [rsi+rcx+16]{k1}, zmm0", 512},
    {"62e17e2a6f4c8e02", "vmovdqu32 ymm17{k2}, [rsi+rcx*4+64]", 256},
    {"62f27d498b448e04", "vpcompressd [rsi+rcx*4+16]{k1}, zmm0", 512},
    {"62f27d4855c1", "vpopcntd zmm0, zmm1", 512},
};

static const Sample avx[] = {
    {"c5fa58448e10", "vaddss xmm0, xmm0, [rsi+rcx*4+16]", 0},
    {"c5fb59c1", "vmulsd xmm0, xmm0, xmm1", 0},
    {"c5fb2ac0", "vcvtsi2sd xmm0, xmm0, eax", 0},
    {"c5f928c1", "vmovapd xmm0, xmm1", 0},
    {"c5f857c0", "vxorps xmm0, xmm0, xmm0", 0},
    {"c4c1785402", "vandps xmm0, xmm0, [r10]", 0},
    {"c5f96ec0", "vmovd xmm0, eax", 0},
    {"c4e1f97ec0", "vmovq rax, xmm0", 0},
    {"c5fb1044ce10", "vmovsd xmm0, [rsi+rcx*8+16]", 0},
    {"c5fe7f442410", "vmovdqu [rsp+16], ymm0", 0},
    {"c5fa7e440e10", "vmovq xmm0, [rsi+rcx+16]", 64},
    {"c5f9fec1", "vpaddd xmm0, xmm0, xmm1", 128},
    {"c5fc58c1", "vaddps ymm0, ymm0, ymm1", 256},
};

// Assembled by binutils 2.46, whose objdump gives the same lengths.
static const Sample apx[] = {
    {"d51889c0", "mov r16,rax"},
    {"d511bf78563412", "mov r31d,0x12345678"},
    {"d518bc8877665544332211", "movabs r20,0x1122334455667788"},
    {"d5308b449110", "mov eax,DWORD PTR [r17+r18*4+0x10]"},
    {"66d51081c03412", "add r16w,0x1234"},
    {"d5d0b64500", "movzx r16d,BYTE PTR [r21+0x0]"},
    {"d55869c1e8030000", "imul r16,r17,0x3e8"},
    {"d5d94cc1", "cmovl r16,r25"},
    {"62ecfc1001d1", "add r16,r17,r18"},
    {"62fc78108184d10010000045230100", "add r16d,DWORD PTR [r17+r18*8+0x1000],0x12345"},
    {"62fc7d1081c13412", "add r16w,r17w,0x1234"},
    {"62fcfc1483e905", "{nf} sub r16,r17,0x5"},
    {"62fcfc10c1e103", "shl r16,r17,0x3"},
    {"62ecfc1024d103", "shld r16,r17,r18,0x3"},
    {"62fcfc10f7d1", "not r16,r17"},
    {"62ecfc104cca", "cmovl r16,r17,r18"},
    {"62fc940c81f845230100", "ccmpl {dfv=zf} r16,0x12345"},
    {"62fc140cf7c045230100", "ctestl {dfv=zf} r16d,0x12345"},
    {"62fc7f184cc0", "setzul r16b"},
    {"62fcfc10fff1", "push2p r16,r17"},
    {"62fcf4108fc0", "pop2p r17,r16"},
    {"d51850", "pushp r16"},
    {"f3d5d8b8c1", "popcnt r16,r17"},
    {"62ebff08f0c105", "rorx r16,r17,0x5"},
    {"62f97a486f448801", "vmovdqu32 zmm0,ZMMWORD PTR [r16+r17*4+0x40]"},
    {"62f9ff0892c8", "kmovq k1,r16"},
};

static const Method *loop_around(const char *hex) {
    const Method *method = analysed(assemble(arena_format(test_arena,
                                                          "31c9   ; xor ecx, ecx\n"
                                                          "top:\n"
                                                          "%s\n"
                                                          "83c140 ; add ecx, 64\n"
                                                          "39d1   ; cmp ecx, edx\n"
                                                          "7c top\n"
                                                          "c3",
                                                          hex)));
    ck_assert_int_eq(method->loops.count, 1);
    return method;
}

static void assert_loop_shows(const Sample *sample) {
    const Method *method = loop_around(sample->hex);
    ck_assert_int_eq(method->graph.insns.count, 6);
    ck_assert_int_eq(method->graph.loops.items[0].stride, 64);
    int bits = method->loops.items[0].vector_bits;
    ck_assert_msg(bits == sample->vector_bits, "%s gives %d bits", sample->text, bits);
}

TEST_EACH(avx512_in_a_loop, COUNT_OF(avx512)) { assert_loop_shows(&avx512[row]); }

TEST_EACH(only_packed_work_is_vectorization, COUNT_OF(avx)) { assert_loop_shows(&avx[row]); }

static const Sample later_vex[] = {
    {"c4e3f5cec200", "vgf2p8affineqb", 256}, {"c4e27552c2", "vpdpwssd", 256},
    {"c4e2f5b4c2", "vpmadd52luq", 256},      {"c4e275dcc2", "vaesenc", 256},
    {"c4e27d5a06", "vbroadcasti128", 256},   {"c4e3f1cec200", "vgf2p8affineqb", 0},
};

TEST_EACH(extensions_after_avx2_are_named, COUNT_OF(later_vex)) {
    Insn insn = decode_hex(later_vex[row].hex);
    ck_assert_str_eq(insn.mnemonic, later_vex[row].text);
    ck_assert(!insn.unnamed);
    ck_assert_int_eq(insn.vector_bits, later_vex[row].vector_bits);
}

TEST(two_floats_that_move_like_a_double_are_a_vector) {
    const char *copy = "c5fb10048e ; vmovsd xmm0, [rsi+rcx*4]";
    const char *product = "c5fb10040e ; vmovsd xmm0, [rsi+rcx]\n"
                          "c5f859c1   ; vmulps xmm0, xmm0, xmm1";
    const char *one_double = "c5fb1004ce ; vmovsd xmm0, [rsi+rcx*8]";
    ck_assert_int_eq(loop_around(copy)->loops.items[0].vector_bits, 64);
    ck_assert_int_eq(loop_around(product)->loops.items[0].vector_bits, 64);
    ck_assert_int_eq(loop_around(one_double)->loops.items[0].vector_bits, 0);
}

TEST(a_move_between_kinds_of_register_may_be_work) {
    const char *conversion = "8b048e   ; mov eax, [rsi+rcx*4]\n"
                             "c5f96ec0 ; vmovd xmm0, eax\n"
                             "c5f85bc0 ; vcvtdq2ps xmm0, xmm0";
    const char *reduction = "c5f9fec1 ; vpaddd xmm0, xmm0, xmm1\n"
                            "c5f97ec0 ; vmovd eax, xmm0";
    const char *parked_float = "c5fa58c1 ; vaddss xmm0, xmm0, xmm1\n"
                               "c5f97ec0 ; vmovd eax, xmm0\n"
                               "c5f96ed0 ; vmovd xmm2, eax\n"
                               "c5ea58d1 ; vaddss xmm2, xmm2, xmm1";
    ck_assert_int_eq(loop_around(conversion)->loops.items[0].spills, 0);
    ck_assert_int_eq(loop_around(reduction)->loops.items[0].spills, 0);
    ck_assert_int_eq(loop_around(parked_float)->loops.items[0].spills, 2);
}

TEST(a_short_vector_is_as_wide_as_its_loads_and_stores) {
    const Method *method = loop_around("c5fa7e048e ; vmovq xmm0, [rsi+rcx*4]\n"
                                       "c5f9fe048b ; vpaddd xmm0, xmm0, [rbx+rcx*4]\n"
                                       "c5f9d6048f ; vmovq [rdi+rcx*4], xmm0");
    ck_assert_int_eq(method->loops.items[0].vector_bits, 64);
}

TEST(avx512_instructions_have_different_fingerprints) {
    uint64_t seen[COUNT_OF(avx512)];
    for (int i = 1; i < COUNT_OF(avx512); i++) { // the first two are both copies
        seen[i] = method_fingerprint(loop_around(avx512[i].hex))->hash;
        for (int other = 1; other < i; other++) ck_assert_uint_ne(seen[other], seen[i]);
    }
}

TEST_EACH(apx_does_not_derail_the_stream, COUNT_OF(apx)) {
    const Method *method = loop_around(apx[row].hex);
    ck_assert_int_eq(method->graph.insns.count, 6);
    ck_assert_msg(method->graph.insns.items[1].length == (int)strlen(apx[row].hex) / 2, "%s",
                  apx[row].text);
    ck_assert_int_eq(method->loops.items[0].vector_bits, strstr(apx[row].text, "zmm") ? 512 : 0);
}

TEST(a_masked_store_is_a_store) {
    Insn load = decode_hex("62f17fc96f840e10000000"), store = decode_hex("62f17f497f840e10000000");
    ck_assert(!insn_stores_to_heap(&load) && insn_stores_to_heap(&store));
    ck_assert(reg_same(store.operands[0].mask, (Reg){REG_MASK, 1}));
}

TEST(spills_go_to_the_stack_or_to_vector_registers) {
    const Method *method = loop_around("89442408     ; mov [rsp+8], eax\n"
                                       "8b442408     ; mov eax, [rsp+8]\n"
                                       "c5f96ec0     ; vmovd xmm0, eax\n"
                                       "f0834424c000 ; lock add [rsp-64], 0");
    ck_assert_int_eq(method->loops.items[0].spills, 3);
    ck_assert_int_eq(method->locks.count, 0);
}

TEST(classes_of_instructions) {
    static const struct {
        const char *hex, *text;
        Op op;
    } samples[] = {
        {"f083042400", "lock add [rsp], 0", OP_FENCE},
        {"f0834424c000", "lock add [rsp-64], 0", OP_FENCE},
        {"f083460c01", "lock add [rsi+12], 1", OP_ATOMIC},
        {"f04c0fb116", "lock cmpxchg [rsi], r10", OP_ATOMIC},
        {"87460c", "xchg [rsi+12], eax", OP_ATOMIC},
        {"6690", "xchg ax, ax", OP_PADDING},
        {"f7f9", "idiv ecx", OP_DIVIDE},
        {"31c0", "xor eax, eax", OP_ZERO},
        {"31c8", "xor eax, ecx", OP_OTHER},
        {"8d4108", "lea eax, [rcx+8]", OP_MOVE},
        {"ffc9", "dec ecx", OP_STEP},
    };
    for (int i = 0; i < COUNT_OF(samples); i++)
        ck_assert_msg(decode_hex(samples[i].hex).op == samples[i].op, "%s", samples[i].text);
}

static void assert_lengths_agree(csh capstone, const Body *body) {
    cs_insn *theirs = NULL;
    size_t count = cs_disasm(capstone, body->code.items, (size_t)body->code.count, 0, 0, &theirs);
    Encodings ours = encodings_of(body);
    ck_assert_int_eq(ours.count, (int)count);
    for (int i = 0; i < ours.count; i++)
        ck_assert_int_eq(ours.items[i].shape.length, theirs[i].size);
    cs_free(theirs, count);
}

TEST_EACH(lengths_agree_with_capstone, FIXTURE_COUNT) {
    csh capstone = 0;
    ck_assert_int_eq(cs_open(CS_ARCH_X86, CS_MODE_64, &capstone), CS_ERR_OK);
    Listing listing = fixture_listing(row);
    vec_each (body, listing.bodies) {
        assert_lengths_agree(capstone, *body);
        ck_assert_int_eq(analysed(*body)->undecoded, 0);
    }
    cs_close(&capstone);
}

TEST(part_of_an_instruction_is_not_measured) {
    for (int i = 0; i < COUNT_OF(avx512); i++) {
        Bytes code = assemble(avx512[i].hex)->code;
        for (int size = 0; size <= code.count; size++)
            ck_assert(x86_measure(code.items, (size_t)size, &(X86Shape){0}) ==
                      (size == code.count));
    }
}

static void assert_every_byte_is_decoded(const Body *body) {
    Arena scratch = {0};
    Insns insns = {0};
    assert_succeeds(isa_for(ARCH_X86_64)->decode(&scratch, body, &insns, test_error));
    uint64_t next = body->address;
    vec_each (insn, insns) next += insn->address == next ? (uint64_t)insn->length : 0;
    ck_assert_uint_eq(next, body->address + (uint64_t)body->code.count);
    assert_succeeds(method_analyse(&scratch, body, test_error));
    arena_free(&scratch);
}

TEST(random_bytes) {
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        Body *body = assemble("31c0");
        for (int left = random_below(&random, 256); left > 0; left--)
            vec_push(test_arena, body->code, (uint8_t)random_next(&random));
        assert_every_byte_is_decoded(body);
    }
}

TEST_EACH(real_code_with_damaged_bytes, FIXTURE_COUNT) {
    Listing listing = fixture_listing(row);
    Random random = {(uint64_t)row};
    for (int round = 0; round < 100; round++) {
        Body *body = editable_copy(listing.bodies.items[round % listing.bodies.count]);
        for (int i = 0; i < 4; i++)
            body->code.items[random_below(&random, body->code.count)] =
                (uint8_t)random_next(&random);
        assert_every_byte_is_decoded(body);
    }
}

// Capstone's structures differ between major versions, and a machine may have both.
TEST(the_headers_belong_to_the_library) {
    int major = 0;
    cs_version(&major, &(int){0});
    ck_assert_int_eq(major, CS_API_MAJOR);
}
