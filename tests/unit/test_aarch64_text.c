// AArch64 as disassemblers print it, and HotSpot's sequences.
#include "tests/unit/fixtures.h"

#include "normalizer/canon/portable.h"
#include "normalizer/canon/resolve.h"

#include <capstone.h>
#include <stdlib.h>

#define ADDRESS UINT64_C(0x0000ffff8c1e2000)

enum { BINUTILS, LLVM, CAPSTONE, DIALECTS };

// A line of aarch64-spellings.txt, which objdump and llvm-mc wrote.
typedef struct {
    uint64_t address;
    Bytes bytes;
    const char *texts[DIALECTS];
} Spelling;

typedef VEC(Spelling) Spellings;

static const char *capstone_text(csh capstone, const Spelling *spelling) {
    const uint8_t *b = spelling->bytes.items;
    cs_insn *insn = NULL;
    if (!cs_disasm(capstone, b, 4, spelling->address, 1, &insn))
        return arena_format(test_arena, ".byte 0x%02x, 0x%02x, 0x%02x, 0x%02x", b[0], b[1], b[2],
                            b[3]);
    const char *text = arena_format(test_arena, "%s\t\t%s", insn->mnemonic, insn->op_str);
    cs_free(insn, 1);
    return text;
}

static Spellings spellings_of(const char *source) {
    csh capstone;
    ck_assert_int_eq(cs_open(CS_ARCH_ARM64, CS_MODE_ARM, &capstone), CS_ERR_OK);
    Spellings spellings = {0};
    Strings lines = strings_split(test_arena, fixture_file("aarch64-spellings.txt.gz").data, "\n");
    vec_each (line, lines) {
        if (!starts_with(*line, source)) continue;
        Strings fields = strings_split(test_arena, *line, "|");
        Spelling spelling = {.address = strtoull(fields.items[1], NULL, 16)};
        parse_hex_bytes(test_arena, fields.items[2], &spelling.bytes);
        spelling.texts[BINUTILS] = fields.items[3];
        spelling.texts[LLVM] = fields.count > 4 ? fields.items[4] : fields.items[3];
        spelling.texts[CAPSTONE] = capstone_text(capstone, &spelling);
        vec_push(test_arena, spellings, spelling);
    }
    cs_close(&capstone);
    return spellings;
}

static Body *empty_body(void) {
    Body *body = NEW(test_arena, Body);
    *body = (Body){.name = "K::f", .arch = ARCH_AARCH64, .address = ADDRESS};
    body->vm = NEW(test_arena, Vm);
    return body;
}

static void add_row(Body *body, const char *text) {
    uint64_t address = body->address + 4 * (uint64_t)body->rows.count;
    vec_push(test_arena, body->rows, (TextRow){address, 4, text});
}

static Body *body_of_text(const char *lines) {
    Body *body = empty_body();
    Strings texts = strings_split(test_arena, lines, ";");
    vec_each (text, texts) add_row(body, *text);
    // Text that has no comments at all is taken to have been stripped of them.
    vec_push(test_arena, body->notes,
             (Note){.address = body->address + body_size(body) - 4, .reloc = "poll_return"});
    return body;
}

static const char *const logs[] = {"jdk11", "jdk17", "jdk25-sve"};

TEST_EACH(a_method_is_the_same_in_every_dialect, COUNT_OF(logs) * DIALECTS) {
    const char *log = logs[row / DIALECTS];
    Spellings spellings = spellings_of(log);
    Listing listing = fixture_listing_in(arena_format(test_arena, "aarch64-%s.log.gz", log));
    vec_each (body, listing.bodies) {
        Body *printed = editable_copy(*body);
        printed->code = (Bytes){0};
        vec_each (spelling, spellings) {
            if (spelling->address - printed->address < body_size(*body))
                add_row(printed, spelling->texts[row % DIALECTS]);
        }
        assert_same_fingerprints(analysed(printed), analysed(*body));
        assert_same_facts(analysed(printed), analysed(*body));
        assert_same_fingerprints(analysed(portable_copy(printed)), analysed(*body));
    }
}

// Each mnemonic and form of SVE and of the atomics is either named as the disassemblers name it,
// or is not named at all.
TEST_EACH(the_table_agrees_with_disassemblers, DIALECTS) {
    Spellings samples = spellings_of("sample");
    Body *bytes = empty_body(), *printed = empty_body();
    vec_each (sample, samples) bytes_append(test_arena, &bytes->code, sample->bytes.items, 4);
    Insns insns = {0};
    assert_succeeds(body_resolve(test_arena, bytes, &insns, test_error));
    ck_assert_int_eq(insns.count, samples.count);
    bytes = empty_body();
    for (int i = 0; i < insns.count; i++) {
        // Capstone 5 prints a vector of -1 as it does one of 0xff.
        bool is_ambiguous =
            row == CAPSTONE && wildcard_match("mov*#-*", samples.items[i].texts[BINUTILS]);
        if (insns.items[i].unnamed || is_ambiguous) continue;
        bytes_append(test_arena, &bytes->code, samples.items[i].bytes.items, 4);
        add_row(printed, samples.items[i].texts[row]);
    }
    ck_assert_int_gt(printed->rows.count, 800);
    assert_same_fingerprints(analysed(printed), analysed(bytes));
}

TEST(unlisted_sve_is_classed_by_its_encoding) {
    // The first is ld1rqw {z1.s}, p0/z, [x2].
    const Method *method = analysed(body_of_text(".inst 0xa5002041;.inst 0x4502f820;ret"));
    const Insn *load = &method->graph.insns.items[0];
    ck_assert_int_eq(method->undecoded, 2);
    ck_assert(operand_is_heap(&load->operands[1]) && load->vector_bits);
    ck_assert_int_eq(load->scalable_lane_bits, 32);
}

static const char *const sequences[][2] = {
    {"movz x3, #0x4243;movk x3, #0xf, lsl #16", "mov x0, 0xf4243\n"},
    {"movn w3, #27;orr w4, wzr, #0xffffffe7;mov w5, wzr", "mov w0, -28\nmov w1, -25\nmov w2, 0\n"},
    // Masks lie among the JVM's addresses, and are the program's all the same.
    {"mov x3, #0xffff00000000;ldr x4, [x5, x3]", "mov x0, 0xffff00000000\nldr x1, [x2+x0]\n"},
    {"mov x3, #0x1230;movk x3, #0x8c00, lsl #16;movk x3, #0xffff, lsl #32;ldr x4, [x3]",
     "mov x0, address\nldr x1, [x0]\n"},
    {"adrp x3, 0x0000ffff9c000000;add x3, x3, #0x40", "mov x0, address\n"},
    // A near call, two far ones, and the nops after a call.
    {"nop;cmp x0, x1;bl #-0x4000", "cmp x0, x1\nbl runtime\n"},
    {"cmp x0, x1;adrp x8, #0x10000000;add x8, x8, #0x40;blr x8", "cmp x0, x1\nbl runtime\n"},
    {"cmp x0, x1;mov x8, #0x10;movk x8, #0x55, lsl #32;blr x8;nop;movk xzr, #0x354;movk xzr, #0",
     "cmp x0, x1\nbl runtime\n"},
    {"cmp x0, x1;bl Stub::jint_arraycopy+72 0x0000ffff80001000", "cmp x0, x1\nbl jint_arraycopy\n"},
    // The base of the class space decides how a class is decoded.
    {"ldr w4, [x1, #8];eor x5, x4, #0x1800000000", "ldr w0, [x1+8]\neor x2, x0, class_base\n"},
    {"ldr w4, [x1, #8];mov w5, w4;movk x5, #0x15, lsl #32",
     "ldr w0, [x1+8]\neor x2, x0, class_base\n"},
    {"lsl x5, x4, #10;eor x5, x5, #0x100000000000;ldr x6, [x5]",
     "eor x0, x1, class_base\nldr x2, [x0]\n"},
    {"mov w5, w4;movk x5, #0x15, lsl #32;lsl x5, x5, #10;ldr x6, [x5]",
     "eor x0, x1, class_base\nldr x2, [x0]\n"},
    {"ldr x4, [x1, #16];eor x5, x4, #0x1800000000", "ldr x0, [x1+16]\neor x2, x0, 0x1800000000\n"},
    {"lsr x4, x1, #9;mov x5, #0x2000;movk x5, #0x7, lsl #32;strb wzr, [x5, x4]",
     "lsr x0, x1, 9\nmov x2, card_table\nstrb wzr, [x2+x0]\n"},
    {"cbz x1, #16;dcps1 #0xdeae;.inst 0x8cc91c30;udf #65535", "cbz x0, L2\ndcps1 message\n"},
    {"ldaxr w9, [x1];add w8, w9, #1;stlxr w9, w8, [x1];cbnz w9, #-12",
     "ldaxr w0, [x1]\nadd w2, w0, 1\nstlxr w0, w2, [x1]\n"},
    {"add x9, sp, #0x10;str z3, [x9];ld1 {v4.4s-v5.4s}, [x2], #32;ldr w1, [x2, w3, sxtw #2]",
     "adr x0, [slot0]\nstr z0, [slot0]\nld1 {v1.4s, v2.4s}, [x1], 32\nldr w2, [x1+sxtw(w3)*4]\n"},
};

TEST_EACH(canonical_form, COUNT_OF(sequences)) {
    const Body *body = body_of_text(arena_format(test_arena, "%s;ret", sequences[row][0]));
    const char *expected = arena_format(test_arena, "%sret\n", sequences[row][1]);
    ck_assert_str_eq(canonical_text(analysed(body)), expected);
    ck_assert_str_eq(canonical_text(analysed(portable_copy(body))), expected);
}

TEST(text_that_cannot_be_read_is_kept_and_is_not_judged) {
    const Body *body = body_of_text("sub sp, sp, #32;b.lt ?;ret");
    assert_contains(canonical_text(analysed(body)), ".inst b.lt ?\n");
    ck_assert_ptr_null(body_make_portable(test_arena, body, test_error));
    assert_contains(test_error->message, "cannot be read");
}

TEST(a_counter_is_followed_through_a_pair_of_spills) {
    const Method *method = analysed(body_of_text(
        "ldp w4, w5, [sp, #8];add w6, w5, #4;stp w4, w6, [sp, #8];cmp w6, w4;b.lt #-16;ret"));
    ck_assert_int_eq(method->graph.loops.items[0].stride, 4);
    ck_assert_int_eq(method->loops.items[0].spills, 4);
}

TEST(a_short_vector_is_as_wide_as_its_accesses) {
    const Method *method =
        analysed(body_of_text("ldr d1, [x1, #8];add z1.s, z1.s, #1;str d1, [x1, #16];"
                              "add w2, w2, #16;cmp w2, w3;b.lt #-20;ret"));
    ck_assert_int_eq(method->loops.items[0].vector_bits, 64);
}

TEST(an_intrinsics_loop_is_no_source_loop) {
    const Method *method = analysed(
        body_of_text("ldrb w1, [x2, x3];cmp w1, w4;b.eq #12;adds x3, x3, #1;b.lt #-16;ret"));
    ck_assert_int_eq(method->graph.loops.count, 1);
    ck_assert_int_eq(method->loops.count, 0);
}

TEST(scalar_work_in_vector_registers_is_no_vector) {
    const Method *method = analysed(body_of_text(
        "ldr d1, [x1, #16];cnt v1.8b, v1.8b;addv b1, v1.8b;mov v2.16b, v1.16b;str q2, [sp];"
        "fadd d1, d1, d2;bext z1.s, z1.s, z2.s;ret"));
    vec_each (insn, method->graph.insns) ck_assert_msg(!insn->vector_bits, "%s", insn->mnemonic);
}

TEST(text_shows_its_architecture) {
    static const char *const x86[] = {
        "mov %eax,-0x14000(%rsp)", "sub rsp, 0x30", "nop",        "ret",
        "vmovdqu xmm0, [rsi]",     "mov r10d, 1",   "mov sp, ax", "jb 0x40"};
    static const char *const arm[] = {"ldr\tw10, [x1, #12]", "b.ls 0xffff8c1e2f40",
                                      "sub sp, sp, #64",     "ld1w {z16.s}, p7/z, [x16]",
                                      "str xzr, [x9]",       "bl #16"};
    for (int i = 0; i < COUNT_OF(x86); i++)
        ck_assert_msg(!isa_text_is_aarch64(x86[i]), "%s", x86[i]);
    for (int i = 0; i < COUNT_OF(arm); i++)
        ck_assert_msg(isa_text_is_aarch64(arm[i]), "%s", arm[i]);
}

static void assert_covers_every_byte(const Body *body) {
    Insns insns = {0};
    assert_succeeds(body_resolve(test_arena, body, &insns, test_error));
    uint64_t end = body->address;
    vec_each (insn, insns) end += insn->address == end ? (uint64_t)insn->length : 0;
    ck_assert_uint_eq(end, body->address + body_size(body));
    ck_assert_ptr_nonnull(canonical_text(analysed(body)));
}

TEST(damaged_text_and_random_bytes_lose_no_instruction) {
    static const char marks[] = "[]{},#!-./ 0913xwvzpq";
    Random random = {1};
    Spellings spellings = spellings_of("jdk25");
    Body *text = empty_body(), *bytes = empty_body();
    for (int i = 0; i < 4 * spellings.count; i++) {
        char *row_text = arena_string(test_arena, spellings.items[i / 4].texts[i % DIALECTS]);
        row_text[random_below(&random, (int)strlen(row_text))] =
            marks[random_below(&random, sizeof marks)];
        add_row(text, row_text);
        uint64_t noise = random_next(&random);
        bytes_append(test_arena, &bytes->code, (const uint8_t *)&noise, 3);
    }
    assert_covers_every_byte(text);
    assert_covers_every_byte(bytes);
    assert_covers_every_byte(portable_copy(bytes));
    for (int i = 0; i + 3 <= text->rows.count; i += 3) {
        const TextRow *first = &text->rows.items[i];
        Body *part = body_of_text(
            arena_format(test_arena, "%s;%s;%s;ret", first[0].text, first[1].text, first[2].text));
        const Body *stored = body_make_portable(test_arena, part, test_error);
        if (stored) assert_covers_every_byte(stored);
    }
}
