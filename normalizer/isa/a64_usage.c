// What each AArch64 instruction reads and writes.
#include "normalizer/isa/a64.h"
#include "normalizer/isa/usage_rules.h"

enum {
    COMMUTES_PRODUCT = FIRST_OWN_TRAIT, // its second and third operands, before an addend
    UPDATES = FIRST_OWN_TRAIT << 1,     // it reads its destination
    CANCELS = FIRST_OWN_TRAIT << 2,     // of one register twice, it makes a constant
};

static const UsageRow rows[] = {
    {"cmp cmn tst ccmp ccmn fcmp fcmpe fccmp fccmpe adds subs ands bics adcs sbcs negs ngcs ptest "
     "ptrues while* cmpeq cmpne cmpgt cmpge cmplt cmple cmphi cmphs cmplo cmpls brkas brkbs",
     WRITES_FLAGS},
    {"b.* csel csinc csinv csneg cset csetm cinc cinv cneg fcsel ccmp ccmn fccmp fccmpe adc adcs "
     "sbc sbcs ngc ngcs",
     READS_FLAGS},
    {"add adds mul mneg smull umull smulh umulh and ands orr eor tst cmn fadd fmul fnmul fmin fmax "
     "fabd smin smax umin umax cmeq fcmeq mla mls fmla fmls",
     COMMUTES},
    {"madd msub smaddl umaddl smsubl umsubl fmadd fmsub fnmadd fnmsub", COMMUTES_PRODUCT},
    {"mov fmov ldr str ldp stp", IS_COPY},
    {"xtn2 sqxtn2 uqxtn2 fcvtn2 shrn2 smlal* umlal* sadalp uadalp tbx aese aesd sha1c sha1m sha1p "
     "sha1su* sha256* sha512* insr incb inch incw incd decb dech decw decd",
     UPDATES},
    {"eor sub", CANCELS},
    {"ldar* ldapr* ldax* ldxr* ldxp dc ic msr mrs yield wfe sev clrex paci* auti* xpac*",
     IS_ORDERED},
};

static bool is_predicate(const Operand *operand) {
    return operand->kind == OPERAND_REGISTER && operand->reg.kind == REG_MASK;
}

static bool keeps_some_lanes(const Insn *insn) {
    const Operand *first = &insn->operands[0];
    return first->reg.lane || (is_predicate(first + 1) && first[1].reg.form == A64_MERGING) ||
           (first->reg.kind == REG_VECTOR && first[1].kind == OPERAND_IMMEDIATE &&
            is_one_of(insn->mnemonic, "orr bic"));
}

static bool steps(const Operand *memory) {
    return memory->addressing == ADDRESS_STEPS_BEFORE || memory->addressing == ADDRESS_STEPS_AFTER;
}

// A pair has two slots, and after a post-index the offset is the step and not part of the address.
static void use_slots(const Insn *insn, int index, int stack, bool writes, Usage *usage) {
    const Operand *memory = &insn->operands[index];
    int64_t offset = memory->addressing == ADDRESS_STEPS_AFTER ? 0 : memory->value;
    Location first = usage_slot(stack, offset);
    for (int half = 0; first != NO_LOCATION && half <= insn->moves_pair; half++)
        (writes ? usage_write : usage_read)(usage, first + half * memory->bits / 8, index,
                                            VIA_OPERAND);
    if (steps(memory) && first != NO_LOCATION) usage->stack_step = (int)memory->value;
}

static void use_memory(const Insn *insn, int index, int stack, Usage *usage) {
    const Operand *memory = &insn->operands[index];
    bool is_atomic = insn->op == OP_ATOMIC, writes = is_atomic || (!index && insn->writes_first);
    if (operand_is_slot(memory) && memory->index.kind == REG_NONE && !insn->computes_address) {
        use_slots(insn, index, stack, writes, usage);
        return;
    }
    usage_add_operand(usage, insn, index, stack, is_atomic || !writes, writes);
    if (steps(memory)) usage_write(usage, location_of_register(memory->reg), index, VIA_BASE);
}

// C2 spills a general register to a vector's first lane, and back.
static bool moves_whole_values(const Insn *insn) {
    const Operand *to = &insn->operands[0], *from = to + 1;
    if (insn->operand_count != 2 + insn->moves_pair) return false;
    return to->reg.lane <= 1 && from->reg.lane <= 1 &&
           (to->reg.kind != REG_VECTOR || !to->reg.form || to->reg.lane ||
            (from->reg.kind == REG_VECTOR && from->reg.form && !from->reg.lane));
}

static int commuting_operand(const Insn *insn, uint32_t traits) {
    if (traits & COMMUTES_PRODUCT) return 1;
    int first = insn->writes_first;
    if (!(traits & COMMUTES) || insn->operand_count != first + 2) return -1;
    Reg a = insn->operands[first].reg, b = insn->operands[first + 1].reg;
    bool are_alike = a.bits == b.bits && a.form == b.form && !b.lane;
    return are_alike && insn->operands[first + 1].kind == OPERAND_REGISTER ? first : -1;
}

void a64_usage(const Insn *insn, int stack, Usage *usage) {
    UsageRow row = usage_row_for(rows, COUNT_OF(rows), insn->mnemonic);
    const Operand *operands = insn->operands;
    bool writes_second = a64_class_of(insn->mnemonic)->traits & A64_WRITES_SECOND;
    bool is_constant = row.traits & CANCELS && insn->operand_count == 3 &&
                       reg_same(operands[1].reg, operands[2].reg);
    bool is_move = row.traits & IS_COPY && moves_whole_values(insn);
    bool reads_first =
        insn->reads_first || row.traits & UPDATES || (!is_move && keeps_some_lanes(insn));
    for (int i = 0; i < insn->operand_count; i++) {
        bool writes = i ? i == 1 && writes_second : insn->writes_first;
        bool reads = i ? !writes && !is_constant : reads_first;
        if (operands[i].kind == OPERAND_MEMORY) {
            use_memory(insn, i, stack, usage);
        } else {
            usage_add_operand(usage, insn, i, stack, reads, writes);
        }
    }
    usage_add_row(usage, &row);
    if (insn->op == OP_STEP && operands[0].reg.kind == REG_STACK)
        usage->stack_step = (int)insn->addend;
    usage->is_copy = is_move;
    usage->commutes = commuting_operand(insn, row.traits);
}
