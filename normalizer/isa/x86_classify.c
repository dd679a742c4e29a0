// What each x86-64 instruction does, as far as the analysis cares.
#include "normalizer/isa/x86.h"

enum {
    RAX = 1 << X86_RAX,
    RCX = 1 << X86_RCX,
    RDX = 1 << X86_RDX,
    RSI = 1 << X86_RSI,
    RDI = 1 << X86_RDI
};

typedef enum { UNTOUCHED, WRITTEN, UPDATED } FirstOperand;

typedef struct {
    const char *mnemonics; // without the "v" of the AVX forms
    Op op;
    FirstOperand first;
    uint32_t clobbers;
} Class;

// The first row that fits counts. Anything unlisted updates its first operand.
static const Class classes[] = {
    {"mov movsxd movd movq movss movsd movaps movapd movups movupd movdq* lea", OP_MOVE, WRITTEN,
     0},
    {"add sub inc dec", OP_ADD, UPDATED, 0},
    {"cmp test bt ucomis* comis* ptest testp* kortest* ktest*", OP_COMPARE, UNTOUCHED, 0},
    {"jmp", OP_JUMP, UNTOUCHED, 0},
    {"j* loop*", OP_BRANCH, UNTOUCHED, 0},
    {"call", OP_CALL, UNTOUCHED, RAX},
    {"nop", OP_PADDING, UNTOUCHED, 0},
    {"ret", OP_RETURN, UNTOUCHED, 0},
    {"hlt ud2 int3", OP_STOP, UNTOUCHED, 0},
    {"movs* movz* movbe pop popcnt lzcnt tzcnt set* pmov* kmov*", OP_OTHER, WRITTEN, 0},
    {"push prefetch* clflush* clwb", OP_OTHER, UNTOUCHED, 0},
    {"idiv div", OP_DIVIDE, UNTOUCHED, RAX | RDX},
    {"mul", OP_OTHER, UNTOUCHED, RAX | RDX},
    {"cdq cqo cwd", OP_OTHER, UNTOUCHED, RDX},
    {"cdqe cwde", OP_OTHER, UNTOUCHED, RAX},
    {"pcmpestri pcmpistri", OP_OTHER, UNTOUCHED, RCX},
    {"mfence lfence sfence", OP_FENCE, UNTOUCHED, 0},
    {"rep*", OP_OTHER, UNTOUCHED, RCX | RSI | RDI},
};

static const Class *class_of(const Insn *insn, const char *name) {
    static const Class other = {"", OP_OTHER, UPDATED, 0};
    if (same(name, "imul") && insn->operand_count == 1) name = "mul";
    for (const Class *class = classes; class < classes + COUNT_OF(classes); class ++) {
        if (is_one_of(name, class->mnemonics)) return class;
    }
    return &other;
}

static bool last_two_are_one_register(const Insn *insn) {
    if (insn->operand_count < 2) return false;
    const Operand *a = &insn->operands[insn->operand_count - 2], *b = a + 1;
    return a->kind == OPERAND_REGISTER && b->kind == OPERAND_REGISTER && reg_same(a->reg, b->reg);
}

void x86_take_addend(Insn *insn) {
    const Operand *source = &insn->operands[1];
    if (insn->op == OP_STEP) {
        int64_t amount = insn->operand_count == 1 ? 1 : (int32_t)source->value;
        insn->addend =
            same(insn->mnemonic, "sub") || same(insn->mnemonic, "dec") ? -amount : amount;
    } else if (insn->computes_address && insn->writes_first) {
        insn->addend = source->value;
    }
}

static void refine_arithmetic(Insn *insn, const char *name) {
    const Operand *source = &insn->operands[1];
    if (same(name, "lea")) {
        insn->computes_address = true;
        if (source->index.kind != REG_NONE || source->reg.kind != REG_GENERAL) insn->op = OP_ADD;
    } else if (insn->op == OP_ADD &&
               (insn->operand_count == 1 || source->kind == OPERAND_IMMEDIATE)) {
        insn->op = OP_STEP;
    } else if (insn->op == OP_OTHER && last_two_are_one_register(insn)) {
        if (is_one_of(name, "xor xorp* pxor*")) insn->op = OP_ZERO;
        if (same(name, "xchg") && insn->operands[0].reg.bits == 16) insn->op = OP_PADDING;
    }
}

// HotSpot's memory fence is a locked add of zero to the stack, which no other thread can see.
static void refine_locking(Insn *insn, const char *name) {
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    if (!memory || !(starts_with(name, "lock ") || same(name, "xchg"))) return;
    insn->op = operand_is_slot(memory) ? OP_FENCE : OP_ATOMIC;
    if (strstr(name, "cmpxchg")) insn->clobbers |= RAX;
}

int x86_widest_vector(const Insn *insn) {
    int bits = 0;
    for (int i = 0; i < insn->operand_count; i++) {
        const Operand *operand = &insn->operands[i];
        if (operand->kind == OPERAND_REGISTER && operand->reg.kind == REG_VECTOR)
            bits = MAX_OF(bits, operand->reg.bits);
    }
    return bits;
}

static bool works_on_one_lane(const char *name) {
    if (is_one_of(name, "pinsr* pextr* insertps extractps movlp* movhp* cvtsi2* cvtusi2*"))
        return true;
    if (is_one_of(name, "p* broadcast*")) return false;
    return ends_with(name, "ss") || ends_with(name, "sd") || ends_with(name, "sh") ||
           ends_with(name, "2si") || ends_with(name, "2usi");
}

// An xmm register alone proves nothing: scalar floating point lives there, using packed moves,
// masks and blends, and integers are spilled there. What counts is several elements loaded or
// stored at once, packed arithmetic, or any work in a wider register.
static int vector_bits(const Insn *insn, const char *name) {
    int register_bits = x86_widest_vector(insn);
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    bool on_heap = memory && operand_is_heap(memory);
    // JDK 25 moves two floats as if they were a double, but its index still counts floats.
    if (on_heap && same(name, "movsd") && memory->scale == sizeof(float)) return memory->bits;
    if (!register_bits || insn->op == OP_ZERO || works_on_one_lane(name)) return 0;
    if (insn->op == OP_MOVE) return on_heap ? memory->bits : 0;
    if (register_bits > 128) return register_bits;
    // The sign masks of scalar abs and negation are read through a bare pointer when they are far.
    bool reads_table = on_heap && memory->index.kind == REG_NONE && memory->value == 0;
    if (on_heap && !reads_table && !strstr(name, "broadcast")) return memory->bits;
    return is_one_of(name, "padd* psub* pmul* pshufd addp* subp* mulp* divp* sqrtp*")
               ? register_bits
               : 0;
}

void x86_classify(Insn *insn) {
    bool is_avx = insn->mnemonic[0] == 'v';
    const char *name = insn->mnemonic + is_avx;
    const Class *class = class_of(insn, name);
    insn->op = class->op;
    insn->clobbers = class->clobbers;
    insn->writes_first = class->first != UNTOUCHED && insn->operand_count > 0;
    insn->reads_first =
        class->first == UNTOUCHED ||
        (class->first == UPDATED && (strstr(name, "fm") || (!is_avx && insn->operand_count < 3)));
    insn->computes_address = starts_with(name, "prefetch");
    refine_arithmetic(insn, name);
    refine_locking(insn, name);
    x86_take_addend(insn);
    if (insn_transfers_control(insn) && insn->op != OP_RETURN &&
        insn->operands[0].kind == OPERAND_IMMEDIATE)
        insn->operands[0].kind = OPERAND_TARGET;
    insn->vector_bits = (uint16_t)vector_bits(insn, name);
}
