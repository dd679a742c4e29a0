// Reads and writes, against the architectures' manuals.
#include "tests/unit/fixtures.h"

#include "normalizer/canon/resolve.h"
#include "normalizer/isa/usage.h"

static void add_locations(Text *text, const Access *accesses, int count) {
    for (const Access *access = accesses; access < accesses + count; access++) {
        Location at = access->location;
        if (at == LOCATION_FLAGS) {
            text_add(text, "flags ");
        } else if (location_is_slot(at)) {
            text_format(text, "[%d] ", at - LOCATION_ENTRY_SLOT);
        } else {
            text_format(text, "%c%d ", "rvk"[at / REGS_PER_KIND], at % REGS_PER_KIND);
        }
    }
}

// "writes < reads", then whatever else is true of the instruction.
static const char *usage_in_words(Arch arch, const char *instruction) {
    Vm vm = {0};
    TextRow row = {0x10000, 4, instruction};
    Body body = {
        .name = "K::f", .arch = arch, .vm = &vm, .address = row.address, .rows = {&row, 1}};
    Insns insns = {0};
    assert_succeeds(body_resolve(test_arena, &body, &insns, test_error));
    Usage usage;
    insn_usage(arch, insns.items, 0, &usage);
    Text text = text_new(test_arena);
    add_locations(&text, usage.writes, usage.write_count);
    text_add(&text, "< ");
    add_locations(&text, usage.reads, usage.read_count);
    if (usage.loads) text_add(&text, "loads ");
    if (usage.stores) text_add(&text, "stores ");
    if (usage.is_copy) text_add(&text, usage.is_spill ? "spill " : "copy ");
    if (usage.is_ordered && !usage.stores) text_add(&text, "ordered ");
    if (usage.commutes >= 0) text_format(&text, "commutes:%d ", usage.commutes);
    if (usage.stack_step) text_format(&text, "stack:%d ", usage.stack_step);
    text_truncate(&text, text.length - 1);
    return text.data;
}

static const char *const x86[][2] = {
    {"mov eax, ecx", "r0 < r1 copy"},
    {"mov eax, 5", "r0 <"},
    {"movsxd rax, ecx", "r0 < r1"},
    {"mov eax, dword ptr [rsi + rcx*4 + 16]", "r0 < r6 r1 loads"},
    {"mov dword ptr [rsi + 16], eax", "< r6 r0 stores"},
    {"mov dword ptr [rsp + 16], eax", "[16] < r0 spill"},
    {"vmovq xmm1, rax", "v1 < r0 spill"},
    {"vmovsd xmm1, qword ptr [rip - 64]", "v1 <"},
    {"push qword ptr [rsp + 8]", "[-8] < [8] spill stack:-8"},
    {"pop qword ptr [rsp + 8]", "[16] < [0] spill stack:8"},
    {"sub rsp, 48", "flags < stack:-48"},
    {"add eax, dword ptr [rsp + 4]", "r0 flags < r0 [4] commutes:0"},
    {"add dword ptr [rsi], eax", "flags < r6 r0 loads stores commutes:0"},
    {"sub eax, ecx", "r0 flags < r0 r1"},
    {"xor eax, eax", "r0 flags < commutes:0"},
    {"lea rax, [rsi + rcx*2]", "r0 < r6 r1"},
    {"imul eax, ecx, 31", "r0 flags < r1"},
    {"imul rcx", "r0 r2 flags < r1 r0"},
    {"idiv ecx", "r0 r2 flags < r1 r0 r2"},
    {"cdq", "r2 < r0"},
    {"shld eax, ecx, 3", "r0 flags < r0 r1"},
    {"sarx eax, ecx, edx", "r0 < r1 r2"},
    {"cmp eax, ecx", "flags < r0 r1"},
    {"cmovl eax, ecx", "r0 < r0 r1 flags"},
    {"setne al", "r0 < flags"},
    {"jl 0x10000", "< flags ordered"},
    {"lock cmpxchg qword ptr [rsi], rcx", "r0 flags < r6 r1 r0 loads stores"},
    {"lock add dword ptr [rsp - 64], 0", "< ordered"},
    {"addsd xmm0, xmm1", "v0 < v0 v1 commutes:0"},
    {"cvttsd2si eax, xmm1", "r0 < v1"},
    {"vcvtsi2sd xmm0, xmm0, eax", "v0 < r0"},
    {"vpaddd ymm0, ymm1, ymm2", "v0 < v1 v2 commutes:1"},
    {"vpandn ymm0, ymm1, ymm2", "v0 < v1 v2"},
    {"vpaddd zmm0{k1}, zmm1, zmm2", "v0 < v0 k1 v1 v2 commutes:1"},
    {"vfmadd231sd xmm0, xmm1, xmm2", "v0 < v0 v1 v2 commutes:1"},
    {"vpternlogd zmm0, zmm0, zmm0, 0xff", "v0 <"},
    {"rep stosq", "r1 r7 < r0 r1 r7 loads stores"},
    {"call r10", "r0 v0 flags < r10 ordered"},
};

TEST_EACH(x86_64, COUNT_OF(x86)) {
    ck_assert_str_eq(usage_in_words(ARCH_X86_64, x86[row][0]), x86[row][1]);
}

static const char *const a64[][2] = {
    {"mov w0, w1", "r0 < r1 copy"},
    {"mov v0.16b, v1.16b", "v0 < v1 copy"},
    {"fmov d0, x1", "v0 < r1 spill"},
    {"mov v0.s[1], w1", "v0 < v0 r1"},
    {"mov w0, v1.s[1]", "r0 < v1"},
    {"sxtw x0, w1", "r0 < r1"},
    {"ldr w0, [x1, w2, sxtw #2]", "r0 < r1 r2 loads"},
    {"ldr x0, [x1], #8", "r0 r1 < r1 loads"},
    {"ldar w0, [x1]", "r0 < r1 loads ordered"},
    {"str w0, [x1, #12]", "< r1 r0 stores"},
    {"str wzr, [sp, #12]", "[12] <"},
    {"stp w1, w2, [sp, #8]", "[8] [12] < r1 r2 spill"},
    {"ldp x1, x2, [sp, #16]", "r1 r2 < [16] [24] spill"},
    {"stp x29, x30, [sp, #-16]!", "[-16] [-8] < r29 r30 spill stack:-16"},
    {"ldp x29, x30, [sp], #16", "r29 r30 < [0] [8] spill stack:16"},
    {"sub sp, sp, #48", "< stack:-48"},
    {"add w0, w1, w2", "r0 < r1 r2 commutes:1"},
    {"add w0, w1, w2, lsl #2", "r0 < r1 r2"},
    {"subs w0, w1, w2", "r0 flags < r1 r2"},
    {"madd w0, w1, w2, w3", "r0 < r1 r2 r3 commutes:1"},
    {"fmla v0.4s, v1.4s, v2.4s", "v0 < v0 v1 v2 commutes:1"},
    {"ld1 {v0.4s, v1.4s}, [x1]", "v0 v1 < r1 loads"},
    {"add z0.s, p0/m, z0.s, z1.s", "v0 < v0 k0 v0 v1"},
    {"csel w0, w1, w2, lt", "r0 < r1 r2 flags"},
    {"ccmp w0, w1, #0, eq", "flags < r0 r1 flags"},
    {"cbz x3, 0x10000", "< r3 ordered"},
    {"b.lt 0x10000", "< flags ordered"},
    {"casal w0, w1, [x2]", "r0 < r0 r1 r2 loads stores"},
    {"ldaddal w0, w1, [x2]", "r1 < r0 r2 loads stores"},
};

TEST_EACH(aarch64, COUNT_OF(a64)) {
    ck_assert_str_eq(usage_in_words(ARCH_AARCH64, a64[row][0]), a64[row][1]);
}
