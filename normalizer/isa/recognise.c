// Tells instructions from prose, and the architectures that are read from those that are not.
#include "normalizer/isa/x86.h"

static bool is_x86_code(const char *text) {
    Insn insn = {.length = 1};
    if (!x86_parse(text, &insn)) return false;
    if (!insn.operand_count)
        return is_one_of(insn.mnemonic, "ret nop hlt int3 vzeroupper cdq* cqo leave");
    return insn_operand(&insn, OPERAND_REGISTER) || insn_operand(&insn, OPERAND_MEMORY) ||
           (is_one_of(insn.mnemonic, "j* call") && strlen(insn.mnemonic) <= 4);
}

bool isa_text_is_code(const char *text) {
    char instruction[128] = {0};
    size_t length = strcspn(text, ";");
    const char *comment = strstr(text, "# ");
    if (comment) length = MIN_OF(length, (size_t)(comment - text));
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
    if (length >= sizeof instruction || *text < 'a' || *text > 'z') return false;
    memcpy(instruction, text, length);
    const char *operand = skip_blanks(instruction + strcspn(instruction, " \t"));
    bool has_named_target = starts_with(operand, "Stub::") || wildcard_match("L0*", operand);
    return has_named_target || is_x86_code(instruction) || isa_text_is_aarch64(instruction);
}

bool isa_branch_is_unsigned(const Insn *insn) {
    return insn->op == OP_BRANCH && is_one_of(insn->mnemonic, "ja jae jb jbe b.hi b.hs b.lo b.ls");
}

// No flag of the JVM's hides these, apart from the atomics, without which locks would be other
// code.
const char *isa_optional_extension(const Insn *insn) {
    static const char *const extensions[][2] = {
        {"vgf2p8*", "GFNI"},
        {"vpdp*", "VNNI"},
        {"vpopcnt*", "AVX-512 bit counting"},
        {"vpermb vpermi2b vpermt2b vpcompressb vpcompressw vpexpandb vpexpandw", "AVX-512 VBMI"},
        {"cas* swp* ldadd*", "LSE atomic"},
        {"eor3 bcax", "SHA-3"},
        {"bdep bext", "SVE bit permutation"},
    };
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        if (is_one_of(insn->mnemonic, extensions[i][0])) return extensions[i][1];
    }
    return NULL;
}

const char *isa_foreign_text(const char *text) {
    static const char *const signs[][2] = {
        {"*(%esp*", "32-bit x86"},    {"*[esp*", "32-bit x86"}, {"push*%ebp", "32-bit x86"},
        {"push* ebp", "32-bit x86"},  {"auipc*", "RISC-V"},     {"addi*sp,*sp,*", "RISC-V"},
        {"sd*(sp)", "RISC-V"},        {"jalr*", "RISC-V"},      {"mflr*", "POWER"},
        {"stdu*", "POWER"},           {"stmg*", "s390"},        {"lgr*%r*", "s390"},
        {"push*{*lr}", "32-bit Arm"}, {"stmdb*", "32-bit Arm"}, {"addi.d*", "LoongArch"}};
    for (int i = 0; i < COUNT_OF(signs); i++) {
        if (wildcard_match(signs[i][0], text)) return signs[i][1];
    }
    return NULL;
}

static bool starts_near(const Bytes *code, const char *sequence, size_t size) {
    enum { PROLOGUE_BYTES = 96 };
    return code->count &&
           memmem(code->items, (size_t)MIN_OF(code->count, PROLOGUE_BYTES), sequence, size);
}

// By the way in which every compiled method builds its frame.
static const char *foreign_code(const Body *body) {
    const Bytes *code = &body->code;
    // push ebp; sub esp, n, which on x86-64 has a REX prefix between
    if (starts_near(code, "\xff\xff\x55\x83\xec", 5) ||
        starts_near(code, "\xfe\xff\x55\x83\xec", 5))
        return "32-bit x86";
    // add t0, sp, t0 or sub t0, sp, t0; then sd zero, 0(t0)
    if (starts_near(code, "\x23\xb0\x02\x00", 4) && body->arch != ARCH_AARCH64) return "RISC-V";
    return NULL;
}

const char *isa_foreign_name(const Body *body) {
    enum { SAMPLE = 12 };
    for (int i = 0; i < MIN_OF(body->rows.count, SAMPLE); i++) {
        const char *name = isa_foreign_text(body->rows.items[i].text);
        if (name) return name;
    }
    return foreign_code(body);
}
