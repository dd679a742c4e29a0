// One spelling for each instruction, whichever disassembler printed it. It is Capstone's Intel
// syntax, less what some dialects leave out.
#include "normalizer/isa/x86.h"

#include <stdio.h>

// The instructions to which AT&T syntax may add b, w, l or q.
static const char sized[] =
    "mov movabs add sub adc sbb and or xor cmp test lea push pop inc dec neg not mul imul div idiv "
    "shl sal shr sar rol ror rcl rcr shld shrd shlx shrx sarx rorx mulx bt bts btr btc bsf bsr "
    "bswap lzcnt tzcnt popcnt andn bextr blsi blsmsk blsr bzhi pdep pext xchg xadd cmpxchg call "
    "jmp ret leave nop crc32 movbe movnti adcx adox pushf popf stos movs scas cmps lods cvtsi2ss "
    "cvtsi2sd vcvtsi2ss vcvtsi2sd vcvtusi2ss vcvtusi2sd cvttss2si cvttsd2si vcvttss2si vcvttsd2si "
    "vcvtsi2sh vcvtusi2sh cvtss2si cvtsd2si vcvtss2si vcvtsd2si pcmpestri vpcmpestri";
#define STRING_INSTRUCTIONS "stos movs scas cmps lods"

// The first of each row is the spelling that is kept.
static const char *const conditions[] = {"e z",     "ne nz",    "l nge", "ge nl", "le ng", "g nle",
                                         "b c nae", "ae nc nb", "be na", "a nbe", "p pe",  "np po",
                                         "s",       "ns",       "o",     "no"};

static const char *const aliases[][2] = {{"movabs", "mov"},   {"sal", "shl"},   {"cltd", "cdq"},
                                         {"cqto", "cqo"},     {"cltq", "cdqe"}, {"cwtl", "cwde"},
                                         {"cwtd", "cwd"},     {"cbtw", "cbw"},  {"retn", "ret"},
                                         {"pushfq", "pushf"}, {"ud2a", "ud2"},  {"fwait", "wait"}};

static void rename_to(char *mnemonic, const char *name) {
    memmove(mnemonic, name, strlen(name) + 1);
}

static int suffix_bits(char letter) {
    const char *found = letter ? strchr("bwlq", letter) : NULL;
    return found ? 128 >> strlen(found) : 0;
}

static bool respell_condition(char *condition) {
    for (int i = 0; i < COUNT_OF(conditions); i++) {
        if (!is_one_of(condition, conditions[i])) continue;
        size_t length = strcspn(conditions[i], " ");
        memcpy(condition, conditions[i], length);
        condition[length] = '\0';
        return true;
    }
    return false;
}

// "movzbl" and "movslq": the first letter is the source's width.
static int strip_extension_suffix(char *mnemonic) {
    if (!is_one_of(mnemonic, "movzbw movzbl movzbq movzwl movzwq movsbw movsbl movsbq movswl "
                             "movswq movslq"))
        return 0;
    int bits = suffix_bits(mnemonic[4]);
    rename_to(mnemonic + 4, bits == 32 ? "xd" : "x");
    return bits;
}

int x86_strip_suffix(char *mnemonic) {
    size_t length = strlen(mnemonic);
    char last = mnemonic[length - 1];
    if (starts_with(mnemonic, "vcvt") || starts_with(mnemonic, "vfpclass")) {
        bool gives_width =
            last >= 'x' && last <= 'z' && !is_one_of(mnemonic, "vcvtph2psx vcvtps2phx");
        if (gives_width) mnemonic[length - 1] = '\0';
        if (gives_width) return 128 << (last - 'x');
    }
    bool is_cmov = starts_with(mnemonic, "cmov");
    if (!suffix_bits(last) ||
        (is_cmov ? respell_condition(mnemonic + 4) : is_one_of(mnemonic, sized)))
        return 0;
    int extended = strip_extension_suffix(mnemonic);
    if (extended) return extended;
    mnemonic[length - 1] = '\0';
    if (is_cmov || is_one_of(mnemonic, sized)) return suffix_bits(last);
    mnemonic[length - 1] = last;
    return 0;
}

static int general_register_bits(const Insn *insn) {
    for (int i = 0; i < insn->operand_count; i++) {
        const Operand *operand = &insn->operands[i];
        if (operand->kind == OPERAND_REGISTER && operand->reg.kind != REG_VECTOR &&
            operand->reg.kind != REG_MASK)
            return operand->reg.bits;
    }
    return 0;
}

// "movq" is a 64-bit mov, unless it names a vector register. Old binutils call that one "movd".
static void respell_vector_move(Insn *insn) {
    char *name = insn->mnemonic + (insn->mnemonic[0] == 'v');
    if (x86_widest_vector(insn) &&
        (same(name, "mov") || (same(name, "movd") && general_register_bits(insn) == 64)))
        rename_to(name, "movq");
}

static void name_predicate(Insn *insn, size_t at, const char *names) {
    const Operand *last = &insn->operands[insn->operand_count - 1];
    if (last->kind != OPERAND_IMMEDIATE) return;
    for (int64_t skipped = last->value & 0xff; names && skipped > 0; skipped--)
        names = after_marker(names, " ");
    if (!names || *names == '-') return;
    char name[MNEMONIC_BYTES];
    snprintf(name, sizeof name, "%.*s%.*s%.4s", (int)at, insn->mnemonic, (int)strcspn(names, " "),
             names, insn->mnemonic + at);
    rename_to(insn->mnemonic, name);
    insn->operands[--insn->operand_count] = (Operand){0};
}

// Some dialects fold an immediate into the name: "vcmpps ..., 1" is "vcmpltps".
static void fold_predicate(Insn *insn) {
    size_t start = insn->mnemonic[0] == 'v';
    const char *name = insn->mnemonic + start;
    if (is_one_of(name, "cmpps cmppd cmpss cmpsd cmpph cmpsh")) {
        name_predicate(insn, start + strlen("cmp"),
                       "eq lt le unord neq nlt nle ord eq_uq nge ngt false neq_oq ge gt true eq_os "
                       "lt_oq le_oq unord_s neq_us nlt_uq nle_uq ord_s eq_us nge_uq ngt_uq "
                       "false_os neq_os ge_oq gt_oq true_us");
    } else if (is_one_of(name, "pcmpb pcmpw pcmpd pcmpq pcmpub pcmpuw pcmpud pcmpuq")) {
        name_predicate(insn, start + strlen("pcmp"), "eq lt le false neq nlt nle true");
    } else if (same(name, "pclmulqdq")) {
        rename_to(insn->mnemonic + start, "pclmuldq");
        name_predicate(insn, start + strlen("pclmul"),
                       "lqlq hqlq - - - - - - - - - - - - - - lqhq hqhq");
    }
}

static void drop_operands_from(Insn *insn, int first) {
    while (insn->operand_count > first) insn->operands[--insn->operand_count] = (Operand){0};
}

// Their operands are fixed, so only the width is kept: "stosq".
static void respell_string_instruction(Insn *insn, int size) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    int bits = size;
    if (!bits && memory) bits = memory->bits;
    if (!bits) bits = general_register_bits(insn);
    const char *suffix = bits == 8 ? "b" : bits == 16 ? "w" : bits == 32 ? "d" : "q";
    if (!insn->mnemonic[4]) rename_to(insn->mnemonic + 4, suffix);
    drop_operands_from(insn, 0);
}

// AT&T syntax swaps the reversed forms of x87 subtraction and division, and has its own suffixes.
static void respell_x87(Insn *insn) {
    static const char *const stems[] = {"fadd", "fsub", "fmul", "fdiv",
                                        "fild", "fist", "fld",  "fst"};
    for (int i = 0; i < COUNT_OF(stems); i++) {
        const char *rest = after_prefix(insn->mnemonic, stems[i]);
        if (rest && !rest[strspn(rest, "rpsltq")])
            rename_to(insn->mnemonic + strlen(stems[i]), strchr(rest, 'p') ? "p" : "");
    }
    if (ends_with(insn->mnemonic, "compi")) rename_to(strstr(insn->mnemonic, "pi"), "ip");
    if (insn->operands[0].kind != OPERAND_MEMORY) drop_operands_from(insn, 0);
    insn->operands[0].bits = 0;
}

static void respell_implicit_operands(Insn *insn) {
    Operand *operands = insn->operands;
    const char *name = insn->mnemonic;
    if (insn->operand_count == 1 && is_one_of(name, "shl shr sar rol ror rcl rcr"))
        operands[insn->operand_count++] = (Operand){.kind = OPERAND_IMMEDIATE, .value = 1};
    if (is_one_of(name, "blendvps blendvpd pblendvb sha256rnds2")) drop_operands_from(insn, 2);
    if (same(name, "int") && operands[0].value == 3) {
        rename_to(insn->mnemonic, "int3");
        drop_operands_from(insn, 0);
    }
    // The order of these two operands means nothing.
    if (insn->operand_count == 2 && is_one_of(name, "test xchg") &&
        operands[1].kind == OPERAND_MEMORY) {
        Operand memory = operands[1];
        operands[1] = operands[0];
        operands[0] = memory;
    }
}

static int access_bits(const Insn *insn, const Operand *memory, int size) {
    const char *name = insn->mnemonic;
    if (same(name, "lea")) return 0;
    if (is_one_of(name, "set* prefetch* clflush* clwb")) return 8;
    if (is_one_of(name, "call jmp push pop")) return 64;
    if (ends_with(name, "mxcsr") || same(name, "movsxd")) return 32;
    int stated = memory->broadcast ? 0 : memory->bits ? memory->bits : size;
    int bits = x86_vector_access_bits(insn);
    // Sources of several widths narrow into an xmm register.
    bool narrows = bits > 128 && x86_widest_vector(insn) == 128;
    if (stated && (narrows || strstr(name, "si2") || strstr(name, "fpclassp"))) return stated;
    return bits ? bits : stated ? stated : general_register_bits(insn);
}

static void measure_access(Insn *insn, int size) {
    Operand *memory = (Operand *)insn_operand(insn, OPERAND_MEMORY);
    if (!memory) return;
    int bits = access_bits(insn, memory, size);
    // "DWORD BCST" gives the element and not the count.
    if (memory->broadcast == 1 && memory->bits) memory->broadcast = (uint8_t)(bits / memory->bits);
    memory->bits = (uint16_t)(bits / MAX_OF(memory->broadcast, 1));
}

// Disassemblers write the same 32 bits as 0xffffffe4 or as -28.
static void settle_immediates(Insn *insn) {
    const Operand *first = &insn->operands[0];
    int bits = first->kind == OPERAND_MEMORY ? first->bits : first->reg.bits;
    bool is_selector = x86_widest_vector(insn) || first->reg.kind == REG_MASK;
    for (Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        if (operand->kind != OPERAND_IMMEDIATE) continue;
        if (is_selector) {
            operand->value &= 0xff;
        } else if (bits >= 8 && bits <= 32 && operand->value >> (bits - 1) == 1) {
            operand->value -= INT64_C(1) << bits;
        }
    }
}

void x86_respell(Insn *insn, int size) {
    char *name = insn->mnemonic;
    for (int i = 0; i < COUNT_OF(aliases); i++) {
        if (same(name, aliases[i][0])) rename_to(name, aliases[i][1]);
    }
    if (name[0] == 'j') respell_condition(name + 1);
    if (starts_with(name, "set")) respell_condition(name + 3);
    if (starts_with(name, "cmov")) respell_condition(name + 4);
    if (name[0] == 'f') {
        respell_x87(insn);
    } else if (!x86_widest_vector(insn) &&
               is_one_of(name, STRING_INSTRUCTIONS " stosd movsd scasd cmpsd lodsd")) {
        respell_string_instruction(insn, size);
    } else {
        respell_vector_move(insn);
        if (insn->operand_count) fold_predicate(insn);
        respell_implicit_operands(insn);
        measure_access(insn, size);
        settle_immediates(insn);
    }
}
