#include "normalizer/isa/forms.h"

static bool is_general(const Operand *operand) {
    return operand->kind == OPERAND_REGISTER && operand->reg.kind == REG_GENERAL;
}

bool insn_is_sum(Arch arch, const Insn *insn, Sum *sum) {
    enum { LARGEST_SHIFT = 3 };
    const Operand *source = &insn->operands[1];
    if (arch != ARCH_X86_64 || !is_general(&insn->operands[0]) || source->symbol) return false;
    *sum = (Sum){insn->addend, 1};
    if (insn->computes_address)
        return source->reg.kind != REG_STACK && source->reg.kind != REG_THREAD;
    if (insn->op == OP_STEP) return true;
    if (insn->op == OP_ADD)
        return same(insn->mnemonic, "add") && (is_general(source) || operand_is_slot(source));
    if (insn->op != OP_OTHER || source->kind != OPERAND_IMMEDIATE ||
        (uint64_t)source->value > LARGEST_SHIFT)
        return false;
    sum->factor = 1 << source->value;
    return same(insn->mnemonic, "shl");
}

const char *insn_opposite_branch(const Insn *insn) {
    static const char pairs[][2][5] = {
        {"jne", "je"},    {"jge", "jl"},    {"jae", "jb"},    {"jle", "jg"},    {"jbe", "ja"},
        {"jns", "js"},    {"jnp", "jp"},    {"jno", "jo"},    {"b.ne", "b.eq"}, {"b.ge", "b.lt"},
        {"b.hs", "b.lo"}, {"b.le", "b.gt"}, {"b.ls", "b.hi"}, {"b.pl", "b.mi"}, {"b.vc", "b.vs"},
        {"cbnz", "cbz"},  {"tbnz", "tbz"}};
    if (insn->op != OP_BRANCH) return NULL;
    char name[sizeof **pairs] = {0};
    memcpy(name, insn->mnemonic, strnlen(insn->mnemonic, sizeof name));
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        if (memcmp(name, pairs[i][0], sizeof name) == 0) return pairs[i][1];
    }
    return NULL;
}
