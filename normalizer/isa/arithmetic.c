#include "normalizer/isa/arithmetic.h"

typedef struct {
    const char *mnemonics;
    ArithmeticKind kind;
    bool is_unsigned;
} Row;

// Without the "v" of the AVX forms.
static const Row x86_rows[] = {
    {"mov movd movq movss movsd movap*", ARITHMETIC_NONE},
    {"movsx movsxd cdqe", ARITHMETIC_WIDEN},
    {"movzx", ARITHMETIC_WIDEN, true},
    {"cvtsi2s* cvtts* cvtss2sd cvtsd2ss cvtdq2p* cvtph2ps cvtps2ph", ARITHMETIC_CONVERT},
    {"add inc dec lea addss addsd", ARITHMETIC_ADD},
    {"sub neg subss subsd", ARITHMETIC_SUBTRACT},
    {"imul mulss mulsd", ARITHMETIC_MULTIPLY},
    {"mul mulx", ARITHMETIC_MULTIPLY_HIGH},
    {"and", ARITHMETIC_AND},
    {"or", ARITHMETIC_OR},
    {"xor", ARITHMETIC_XOR},
    {"shl shlx", ARITHMETIC_SHIFT_LEFT},
    {"sar sarx", ARITHMETIC_SHIFT_RIGHT},
    {"shr shrx", ARITHMETIC_SHIFT_RIGHT, true},
    {"rol ror rorx", ARITHMETIC_ROTATE},
    {"cmp test ucomis*", ARITHMETIC_COMPARE},
    {"cmov* set*", ARITHMETIC_SELECT},
    {"*", ARITHMETIC_OTHER},
};

static const Row a64_rows[] = {
    {"mov fmov ldr str strb strh", ARITHMETIC_NONE},
    {"ldrsb ldrsh ldrsw sxtb sxth sxtw", ARITHMETIC_WIDEN},
    {"ldrb ldrh uxtb uxth", ARITHMETIC_WIDEN, true},
    {"scvtf fcvtzs fcvt", ARITHMETIC_CONVERT},
    {"add fadd", ARITHMETIC_ADD},
    {"sub neg fsub", ARITHMETIC_SUBTRACT},
    {"mul madd fmul", ARITHMETIC_MULTIPLY},
    {"smulh umulh", ARITHMETIC_MULTIPLY_HIGH},
    {"and ubfx", ARITHMETIC_AND},
    {"orr", ARITHMETIC_OR},
    {"eor", ARITHMETIC_XOR},
    {"lsl", ARITHMETIC_SHIFT_LEFT},
    {"asr", ARITHMETIC_SHIFT_RIGHT},
    {"lsr", ARITHMETIC_SHIFT_RIGHT, true},
    {"ror", ARITHMETIC_ROTATE},
    {"cmp cmn tst fcmp", ARITHMETIC_COMPARE},
    {"csel cset csinc cneg fcsel", ARITHMETIC_SELECT},
    {"*", ARITHMETIC_OTHER},
};

static Arithmetic look_up(const Row *row, const char *name, const Insn *insn) {
    while (!is_one_of(name, row->mnemonics)) row++;
    const Operand *result = &insn->operands[0];
    bool in_register = result->kind == OPERAND_REGISTER;
    return (Arithmetic){.kind = row->kind,
                        .is_float = in_register && result->reg.kind == REG_VECTOR,
                        .bits = in_register ? result->reg.bits : result->bits,
                        .is_unsigned = row->is_unsigned};
}

// An xmm register has one size whatever it holds, so the name tells a float from a double.
static Arithmetic x86_arithmetic(const Insn *insn) {
    const char *name = insn->mnemonic + (insn->mnemonic[0] == 'v');
    bool gives_both_halves = same(name, "imul") && insn->operand_count == 1;
    Arithmetic arithmetic = look_up(x86_rows, gives_both_halves ? "mul" : name, insn);
    if (arithmetic.is_float) arithmetic.bits = ends_with(name, "d") ? 64 : 32;
    if (arithmetic.kind != ARITHMETIC_CONVERT) return arithmetic;

    const Operand *source = &insn->operands[MAX_OF(insn->operand_count - 1, 0)];
    int source_bits = source->kind == OPERAND_REGISTER ? source->reg.bits : source->bits;
    arithmetic.from = arithmetic_type(false, source_bits);
    if (strstr(name, "ss2")) arithmetic.from = 'f';
    if (strstr(name, "sd2")) arithmetic.from = 'd';
    return arithmetic;
}

static Arithmetic a64_arithmetic(const Insn *insn) {
    Arithmetic arithmetic = look_up(a64_rows, insn->mnemonic, insn);
    Reg source = insn->operands[1].reg;
    if (arithmetic.kind == ARITHMETIC_CONVERT)
        arithmetic.from = arithmetic_type(source.kind == REG_VECTOR, source.bits);
    if (same(insn->mnemonic, "madd")) arithmetic.addend = 3;
    return arithmetic;
}

Arithmetic insn_arithmetic(Arch arch, const Insn *insn) {
    return arch == ARCH_X86_64 ? x86_arithmetic(insn) : a64_arithmetic(insn);
}
