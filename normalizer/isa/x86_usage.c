// What each x86-64 instruction reads and writes. An input that only the processor waits for, such
// as the upper lanes that a scalar conversion keeps, is no read: the program does not depend on it.
#include "normalizer/isa/usage_rules.h"
#include "normalizer/isa/x86.h"

enum {
    RAX = 1 << X86_RAX,
    RCX = 1 << X86_RCX,
    RDX = 1 << X86_RDX,
    RSI = 1 << X86_RSI,
    RDI = 1 << X86_RDI
};

enum {
    OVERWRITES = FIRST_OWN_TRAIT,          // its SSE form does not read its first operand
    ACCUMULATES = FIRST_OWN_TRAIT << 1,    // its AVX form does
    KEEPS_LANES = FIRST_OWN_TRAIT << 2,    // the middle of three operands gives only upper lanes
    CANCELS = FIRST_OWN_TRAIT << 3,        // of one register twice, it makes a constant
    WRITES_SECOND = FIRST_OWN_TRAIT << 4,  // as well as the first
    NEVER_COMMUTES = FIRST_OWN_TRAIT << 5, // though a prefix in another row says so
    ONLY_READS = FIRST_OWN_TRAIT << 6,
};

// Without the "v" of the AVX forms, and without "lock".
static const UsageRow rows[] = {
    {"add sub inc dec neg and or xor cmp test adc sbb adcx adox shl shr sar rol ror rcl rcr shld "
     "shrd imul mul div idiv bt bts btr btc bsf bsr lzcnt tzcnt popcnt andn bextr blsi blsmsk blsr "
     "bzhi xadd cmpxchg* ucomis* comis* ptest testp* kortest* ktest* pcmpestr* pcmpistr* popf sahf "
     "stc clc",
     WRITES_FLAGS},
    {"set* cmov* adc sbb adcx adox rcl rcr pushf lahf", READS_FLAGS},
    {"add and or xor imul test addp* adds* mulp* muls* andp* orp* xorp* padd* pmull* pmulh* pmuldq "
     "pmuludq pmaddwd pand pandd pandq por* pxor* pmin* pmax* pavg* pcmpeq* kand* kor* kxor* "
     "kxnor* fmadd231* fmsub231* fnmadd231* fnmsub231*",
     COMMUTES},
    {"addsub* kandn* pmulhrsw", NEVER_COMMUTES},
    {"mov movd movq movss movsd movaps movapd movups movupd movdq* kmov*", IS_COPY},
    {"mov* lea pop set* cvt* sqrt* rcp* rsqrt* round* bsf bsr lzcnt tzcnt popcnt andn bextr bls* "
     "bzhi pdep pext shlx shrx sarx rorx mulx pshufd pshufhw pshuflw pextr* extractps pabs* pmov* "
     "lddqu phminposuw aesimc aeskeygenassist k* stmxcsr rdrand rdseed",
     OVERWRITES},
    {"fmadd* fmsub* fnmadd* fnmsub* pternlog* pdp* pmadd52* permi2* permt2* pshldv* pshrdv* "
     "gather* pgather*",
     ACCUMULATES},
    {"cvtsi2s* cvtusi2s* cvtss2s* cvtsd2s* cvtsh2s* sqrts* rounds* rndscales*", KEEPS_LANES},
    {"xor xorp* pxor* sub psub* sbb pcmpeq* kxor* kxnor*", CANCELS},
    {"xchg xadd mulx", WRITES_SECOND},
    {"ldmxcsr", ONLY_READS | IS_ORDERED},
    {"pause clflush* clwb cpuid rdtsc* xbegin xend xabort std cld", IS_ORDERED},
    {"idiv div", 0, RAX | RDX, RAX | RDX},
    {"mul", 0, RAX, RAX | RDX},
    {"mulx", 0, RDX},
    {"cdq cqo cwd", 0, RAX, RDX},
    {"cdqe cwde cbw cmpxchg", 0, RAX, RAX},
    {"pcmpestri", 0, RAX | RDX, RCX},
    {"pcmpistri", 0, 0, RCX},
    {"rdtsc*", 0, 0, RAX | RDX},
};

static UsageRow row_of(const Insn *insn) {
    const char *name = insn->mnemonic + (insn->mnemonic[0] == 'v');
    if (starts_with(name, "lock ")) name += strlen("lock ");
    if (insn->operand_count == 1 && same(name, "imul")) name = "mul";
    if (starts_with(name, "rep")) {
        bool copies = strstr(name, "movs") || strstr(name, "cmps");
        uint32_t stepped = RCX | RDI | (copies ? RSI : 0);
        return (UsageRow){name, strstr(name, "sto") ? 0 : WRITES_FLAGS,
                          stepped | (copies ? 0 : RAX), stepped};
    }
    UsageRow row = usage_row_for(rows, COUNT_OF(rows), name);
    if (insn->op == OP_BRANCH) row.traits |= READS_FLAGS;
    // The x87 stack is not followed, so its instructions keep their order.
    if (insn->mnemonic[0] == 'f') row.traits |= IS_ORDERED;
    return row;
}

// C2 moves a long from one slot to another with a push and a pop.
static bool use_stack(const Insn *insn, int stack, Usage *usage) {
    bool pushes = same(insn->mnemonic, "push");
    if (!pushes && !same(insn->mnemonic, "pop")) return false;
    usage->is_copy = true;
    usage->stack_step = pushes ? -8 : 8;
    if (pushes) {
        usage_add_operand(usage, insn, 0, stack, true, false);
        usage_write(usage, usage_slot(stack, -8), -1, VIA_IMPLICIT);
    } else {
        usage_read(usage, usage_slot(stack, 0), -1, VIA_IMPLICIT);
        usage_add_operand(usage, insn, 0, stack + 8, false, true);
    }
    return true;
}

static bool makes_constant(const Insn *insn, uint32_t traits) {
    if (insn->operand_count < 2) return false;
    const Operand *last = &insn->operands[insn->operand_count - 1];
    if (last->kind == OPERAND_IMMEDIATE)
        return last->value == 0xff && starts_with(insn->mnemonic, "vpternlog");
    return traits & CANCELS && last->kind == OPERAND_REGISTER &&
           last[-1].kind == OPERAND_REGISTER && reg_same(last->reg, last[-1].reg);
}

static bool reads_first(const Insn *insn, uint32_t traits) {
    const Operand *first = &insn->operands[0];
    bool merges = first->mask.kind != REG_NONE && !first->zeroing && first->reg.kind == REG_VECTOR;
    if (!insn->writes_first || traits & (ACCUMULATES | ONLY_READS)) return true;
    if (merges && first->kind == OPERAND_REGISTER) return true;
    if (insn->mnemonic[0] == 'v' || traits & OVERWRITES) return false;
    return insn->operand_count < 3 || !same(insn->mnemonic, "imul");
}

void x86_usage(const Insn *insn, int stack, Usage *usage) {
    if (insn->op == OP_FENCE || use_stack(insn, stack, usage)) return;
    UsageRow row = row_of(insn);
    int count = insn->operand_count;
    bool is_constant = makes_constant(insn, row.traits);
    bool is_avx = insn->mnemonic[0] == 'v';
    // A poll tests the page against whatever a register holds.
    bool is_poll = insn->op == OP_COMPARE && insn->note.reloc && same(insn->mnemonic, "test") &&
                   starts_with(insn->note.reloc, "poll");
    for (int i = 0; i < count; i++) {
        bool reads = i > 0 || reads_first(insn, row.traits);
        bool writes = i == 0 && insn->writes_first && !(row.traits & ONLY_READS);
        if (i == 0 && count == 1 && row.writes) writes = false, reads = true;
        if (i == 1 && row.traits & WRITES_SECOND) writes = true, reads = count == 2;
        if (i == 1 && is_avx && count > 2 && row.traits & KEEPS_LANES) reads = false;
        if (i == 1 && is_poll) reads = false;
        usage_add_operand(usage, insn, i, stack, reads && !is_constant, writes);
    }
    usage_add_row(usage, &row);
    if (starts_with(insn->mnemonic, "rep")) {
        usage->loads = true;
        usage->stores = !strstr(insn->mnemonic, "scas");
    }
    usage->loads |= is_poll;
    if (insn->op == OP_STEP && insn->operands[0].kind == OPERAND_REGISTER &&
        insn->operands[0].reg.kind == REG_STACK)
        usage->stack_step = (int)insn->addend;
    usage->is_copy = row.traits & IS_COPY && count == 2 && insn->operands[0].mask.kind == REG_NONE;
    if (row.traits & COMMUTES && !(row.traits & NEVER_COMMUTES) && count >= 2 &&
        insn->operands[count - 1].kind != OPERAND_IMMEDIATE)
        usage->commutes = count - 2;
}
