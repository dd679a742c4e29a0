// The cost tables against LLVM's scheduling models, on every distinct instruction of the saved logs
// and on one of each family that they lack. LLVM 14 has no model of its own for either core.
#include "tests/unit/fixtures.h"

#include "difftool/os/process.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A latency may be off by a cycle or by a quarter, and a reciprocal throughput by a factor of two.
#define LATENCY_SLACK 1.0
#define LATENCY_SHARE 0.25
#define THROUGHPUT_FACTOR 2.05

enum { LATENCY = 1, THROUGHPUT = 2, BOTH = 3 };

typedef struct {
    const char *text; // a pattern for the instruction as LLVM prints it
    int figures;      // those that are not compared
} Exception;

static const Exception x86_exceptions[] = {
    // LLVM models neither the draining of the store buffer nor microcode.
    {"lock*", BOTH},
    {"xchg*[*", BOTH},
    {"mfence", BOTH},
    {"rep*", BOTH},
    {"pause", THROUGHPUT},
    // It gives Ice Lake the slow divider of Skylake, with one figure for all widths.
    {"idiv*", BOTH},
    {"div*", BOTH},
    {NULL},
};

static const Exception a64_exceptions[] = {
    // LLVM models no ordering of memory.
    {"dmb*", BOTH},
    {"isb", BOTH},
    {"stlr*", THROUGHPUT},
    {"stlxr*", BOTH},
    // It pipelines the divider for scalars and SVE, but not for NEON.
    {"fdiv*", THROUGHPUT},
    {"fsqrt*", THROUGHPUT},
    // It holds the unit that moves between register files for the whole latency.
    {"fmov*", THROUGHPUT},
    {"scvtf*", THROUGHPUT},
    {"dup*", THROUGHPUT},
    {"mov\tz*", THROUGHPUT},
    // It takes a rotation for the extr of two different registers.
    {"ror*", LATENCY},
    {NULL},
};

static const struct {
    const char *triple, *cpu, *families, *logs;
    const Exception *exceptions;
} cores[ARCH_COUNT] = {
    [ARCH_X86_64] = {"x86_64", "icelake-server", "costs-x86.s", "jdk8 jdk11 jdk17 jdk21 jdk25",
                     x86_exceptions},
    [ARCH_AARCH64] = {"aarch64", "neoverse-n2", "costs-aarch64.s",
                      "aarch64-jdk11 aarch64-jdk17 aarch64-jdk25-sve", a64_exceptions},
};

// Runs one of LLVM's tools on `input`, and returns the lines that it prints.
static Strings run_llvm(const char *command_line, const char *input) {
    char path[] = "/tmp/jitgate-costs-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    ck_assert(file && fputs(input, file) >= 0 && fclose(file) == 0);
    Command command = {.purpose = "LLVM", .timeout_seconds = 120};
    command.arguments = strings_split(test_arena, command_line, " ");
    vec_push(test_arena, command.arguments, path);
    const char *output = NULL;
    bool ran = process_run(test_arena, &command, &output, test_error);
    unlink(path);
    assert_succeeds(ran);
    return strings_split(test_arena, output, "\n");
}

// Adds the bytes of each instruction that is not in `seen`. Branches would need labels.
static void add_distinct(Text *hex, Map *seen, const Body *body) {
    Insns insns = {0};
    assert_succeeds(isa_for(body->arch)->decode(test_arena, body, &insns, test_error));
    vec_each (insn, insns) {
        if (insn->unnamed || insn->op == OP_PADDING || insn_transfers_control(insn)) continue;
        const uint8_t *bytes = body->code.items + (insn->address - body->address);
        void **place = map_place(test_arena, seen, bytes, (size_t)insn->length);
        if (*place) continue;
        *place = insn;
        for (int i = 0; i < insn->length; i++) text_format(hex, "0x%02x ", bytes[i]);
        text_add_char(hex, '\n');
    }
}

static const char *assembly_of_fixtures(Arch arch) {
    Text hex = text_new(test_arena);
    Map seen = {0};
    Strings logs = strings_split(test_arena, cores[arch].logs, " ");
    vec_each (log, logs) {
        Listing listing = fixture_listing_in(arena_format(test_arena, "%s.log.gz", *log));
        vec_each (body, listing.bodies) add_distinct(&hex, &seen, *body);
    }
    const char *command = arena_format(test_arena, "llvm-mc-19 --disassemble -triple=%s -mcpu=%s%s",
                                       cores[arch].triple, cores[arch].cpu,
                                       arch == ARCH_X86_64 ? " --output-asm-variant=1" : "");
    Strings lines = run_llvm(command, hex.data);
    Text assembly = fixture_file(cores[arch].families);
    vec_each (line, lines) {
        // LLVM prints a prefix on a line of its own, and would cost it as an instruction.
        text_format(&assembly, "%s%c", *line, ends_with(*line, "lock") ? ' ' : '\n');
    }
    return assembly.data;
}

static Bytes bytes_of(const char *hex) {
    Bytes bytes = {0};
    Strings pairs = strings_split(test_arena, hex, " ");
    vec_each (pair, pairs) parse_hex_bytes(test_arena, *pair, &bytes);
    return bytes;
}

typedef struct {
    double latency, throughput;
    Bytes bytes;
    const char *text;
} Modelled;

// " 2      8     1.00    *                   5     48 0f af 43 10                imul	rax, ..."
static bool read_row(const char *line, const char *heading, Modelled *row) {
    size_t bytes_column = (size_t)(strstr(heading, "Encodings:") - heading);
    size_t text_column = (size_t)(strstr(heading, "Instructions:") - heading);
    if (strlen(line) <= text_column || !is_digit(*skip_blanks(line))) return false;
    char *at = NULL;
    (void)strtol(line, &at, 10);
    row->latency = strtod(at, &at);
    row->throughput = strtod(at, &at);
    long size = strtol(at + strcspn(at, "0123456789"), NULL, 10);
    const char *bytes = line + bytes_column, *end = bytes + 3 * size;
    row->bytes = bytes_of(arena_slice(test_arena, bytes, end));
    row->text = trimmed(test_arena, end, end + strlen(end));
    return true;
}

static Insn decoded(Arch arch, Bytes bytes) {
    static const Vm vm = {.release = 21};
    Body body = {.arch = arch, .vm = &vm, .address = UINT64_C(0x7f1234560000), .code = bytes};
    Insns insns = {0};
    assert_succeeds(isa_for(arch)->decode(test_arena, &body, &insns, test_error));
    ck_assert_int_eq(insns.count, 1);
    return insns.items[0];
}

static double reciprocal_throughput(const Isa *isa, const InsnCost *cost) {
    double cycles = cost->slots / isa->issue_width;
    for (int unit = 0; unit < UNIT_COUNT; unit++) cycles = fmax(cycles, cost->busy[unit]);
    return cycles;
}

// The figures in which the table and LLVM disagree, and no exception covers it.
static int disagreements(Arch arch, const Modelled *row, Text *report) {
    const Isa *isa = isa_for(arch);
    Insn insn = decoded(arch, row->bytes);
    InsnCost cost = isa->cost(&insn);
    double latency = cost.latency + cost.load_latency;
    double throughput = reciprocal_throughput(isa, &cost);

    int figures = 0;
    bool has_result = insn.op == OP_COMPARE || insn.op == OP_DIVIDE || insn.clobbers ||
                      (insn.writes_first && insn.operands[0].kind == OPERAND_REGISTER);
    double slack = fmax(LATENCY_SLACK, LATENCY_SHARE * row->latency);
    if (has_result && fabs(latency - row->latency) > slack) figures |= LATENCY;
    double modelled = fmax(row->throughput, 1 / isa->issue_width);
    if (fmax(throughput / modelled, modelled / throughput) > THROUGHPUT_FACTOR)
        figures |= THROUGHPUT;
    for (const Exception *exception = cores[arch].exceptions; exception->text; exception++) {
        if (wildcard_match(exception->text, row->text)) figures &= ~exception->figures;
    }
    if (figures)
        text_format(report, "%s: %.2f and %.2f, but LLVM has %.2f and %.2f\n", row->text, latency,
                    throughput, row->latency, row->throughput);
    return figures;
}

TEST_EACH(latencies_and_throughputs_are_close_to_llvm_mca, ARCH_COUNT) {
    Arch arch = (Arch)row;
    const char *command =
        arena_format(test_arena,
                     "llvm-mca-19 -mtriple=%s -mcpu=%s -instruction-tables -show-encoding "
                     "-skip-unsupported-instructions=lack-sched",
                     cores[arch].triple, cores[arch].cpu);
    Strings lines = run_llvm(command, assembly_of_fixtures(arch));
    Text report = text_new(test_arena);
    const char *heading = NULL;
    int compared = 0, wrong = 0;
    vec_each (line, lines) {
        if (starts_with(*line, "Resources:")) break;
        Modelled modelled = {0};
        if (strstr(*line, "Encodings:")) heading = *line;
        if (!heading || !read_row(*line, heading, &modelled)) continue;
        compared++;
        wrong += disagreements(arch, &modelled, &report) != 0;
    }
    ck_assert_int_gt(compared, 800);
    ck_assert_msg(!wrong, "%d of %d differ:\n%.2000s", wrong, compared, report.data);
}

static InsnCost cost_of_hex(Arch arch, const char *hex) {
    Insn insn = decoded(arch, bytes_of(hex));
    return isa_for(arch)->cost(&insn);
}

// What LLVM cannot vouch for: the kind of work, and the exceptions above.
static const struct {
    Arch arch;
    const char *hex;
    WorkKind kind;
    float latency, throughput;
} pinned[] = {
    {ARCH_X86_64, "48 89 d8", WORK_PLAIN, 0, 0.2f},               // mov rax, rbx
    {ARCH_X86_64, "89 c0", WORK_PLAIN, 1, 0.25f},                 // mov eax, eax
    {ARCH_X86_64, "31 c0", WORK_PLAIN, 0, 0.2f},                  // xor eax, eax
    {ARCH_X86_64, "f7 fb", WORK_PLAIN, 12, 6},                    // idiv ebx
    {ARCH_X86_64, "48 f7 fb", WORK_PLAIN, 18, 10},                // idiv rbx
    {ARCH_X86_64, "f0 83 44 24 c0 00", WORK_PLAIN, 18, 18},       // lock add [rsp-64], 0
    {ARCH_X86_64, "87 43 0c", WORK_PLAIN, 18, 18},                // xchg [rbx+12], eax
    {ARCH_X86_64, "0f 4c c3", WORK_SELECT, 1, 0.5f},              // cmovl eax, ebx
    {ARCH_X86_64, "c5 fb 2a c0", WORK_CONVERSION, 6, 1},          // vcvtsi2sd xmm0, xmm0, eax
    {ARCH_X86_64, "c5 f5 5e c2", WORK_FLOAT_DIVISION, 14, 8},     // vdivpd ymm0, ymm1, ymm2
    {ARCH_X86_64, "f3 48 ab", WORK_STRING, 30, 30},               // rep stosq
    {ARCH_AARCH64, "e0 03 01 aa", WORK_PLAIN, 0, 0.2f},           // mov x0, x1
    {ARCH_AARCH64, "bf 3b 03 d5", WORK_PLAIN, 12, 12},            // dmb ish
    {ARCH_AARCH64, "bf 3a 03 d5", WORK_PLAIN, 4, 4},              // dmb ishst
    {ARCH_AARCH64, "41 fc e0 c8", WORK_PLAIN, 14, 14},            // casal x0, x1, [x2]
    {ARCH_AARCH64, "20 b0 82 1a", WORK_SELECT, 1, 0.25f},         // csel w0, w1, w2, lt
    {ARCH_AARCH64, "20 00 62 1e", WORK_CONVERSION, 3, 1},         // scvtf d0, w1
    {ARCH_AARCH64, "20 18 62 1e", WORK_FLOAT_DIVISION, 15, 7.5f}, // fdiv d0, d1, d2
};

TEST_EACH(fences_divisions_and_free_moves_have_their_own_figures, COUNT_OF(pinned)) {
    InsnCost cost = cost_of_hex(pinned[row].arch, pinned[row].hex);
    ck_assert_int_eq(cost.kind, pinned[row].kind);
    ck_assert_float_eq(cost.latency, pinned[row].latency);
    ck_assert_double_eq_tol(reciprocal_throughput(isa_for(pinned[row].arch), &cost),
                            pinned[row].throughput, 0.01);
}
