// What each AArch64 instruction does, as far as the analysis cares.
#include "normalizer/isa/a64.h"

#include <pthread.h>

enum { SHORT_PREFIX = 2, LONG_PREFIX = 5 };

// A name that ends in '*' is a prefix. Anything unlisted writes its first operand.
static const A64Class classes[] = {
    {"mov fmov sxtw ldar ldapr", OP_MOVE, A64_WRITTEN},
    {"ldr", OP_MOVE, A64_WRITTEN, A64_TARGET_SECOND},
    {"ldrsw", OP_MOVE, A64_WRITTEN, A64_TARGET_SECOND, 32},
    {"ldrb ldrsb", OP_OTHER, A64_WRITTEN, 0, 8},
    {"ldrh ldrsh", OP_OTHER, A64_WRITTEN, 0, 16},
    {"str stlr", OP_MOVE, A64_STORED},
    {"strb stlrb", OP_MOVE, A64_STORED, 0, 8},
    {"strh stlrh", OP_MOVE, A64_STORED, 0, 16},
    {"ldp ldnp", OP_OTHER, A64_WRITTEN, A64_WRITES_SECOND},
    {"ldpsw", OP_OTHER, A64_WRITTEN, A64_WRITES_SECOND, 32},
    {"stp stnp st1* st2* st3* st4*", OP_OTHER, A64_STORED},
    {"adr", OP_ADD, A64_WRITTEN, A64_TARGET_SECOND | A64_NO_ACCESS},
    {"adrp", OP_OTHER, A64_WRITTEN, A64_TARGET_SECOND},
    {"prfm prfum", OP_OTHER, A64_UNTOUCHED, A64_TARGET_SECOND | A64_NO_ACCESS},
    {"add sub", OP_ADD, A64_WRITTEN, A64_ON_LANES},
    {"adds subs", OP_ADD, A64_WRITTEN, A64_HAND_WRITTEN},
    {"sdiv udiv", OP_DIVIDE, A64_WRITTEN},
    {"cmp cmn tst ccmp ccmn fcmp fcmpe fccmp ptest", OP_COMPARE, A64_UNTOUCHED},
    {"mul fadd fsub fmul fdiv fsqrt fabs fneg fabd fmin fmax abs neg smin smax umin umax shl sshl "
     "sshr smull smull2 umull umull2 addp faddp",
     OP_OTHER, A64_WRITTEN, A64_ON_LANES},
    {"mla mls fmla fmls ssra usra sdot udot", OP_OTHER, A64_UPDATED, A64_ON_LANES},
    {"movk bfi bfxil bsl bit bif sli sri", OP_OTHER, A64_UPDATED},
    {"dmb dsb isb sb", OP_FENCE, A64_UNTOUCHED},
    {"dc", OP_OTHER, A64_UNTOUCHED, A64_HAND_WRITTEN},
    {"cas*", OP_ATOMIC, A64_UPDATED},
    {"swp* ldadd* ldclr* ldeor* ldset*", OP_ATOMIC, A64_UNTOUCHED, A64_WRITES_SECOND},
    {"stxr stxrb stxrh stxp stlxr stlxrb stlxrh stlxp", OP_ATOMIC, A64_WRITTEN, A64_HAND_WRITTEN},
    {"b", OP_JUMP, A64_UNTOUCHED, A64_TARGET_FIRST},
    {"b.*", OP_BRANCH, A64_UNTOUCHED, A64_TARGET_FIRST},
    {"cbz cbnz", OP_BRANCH, A64_UNTOUCHED, A64_TARGET_SECOND},
    {"tbz tbnz", OP_BRANCH, A64_UNTOUCHED, A64_TARGET_THIRD},
    {"bl", OP_CALL, A64_UNTOUCHED, A64_TARGET_FIRST},
    {"br", OP_JUMP, A64_UNTOUCHED},
    {"blr", OP_CALL, A64_UNTOUCHED},
    {"ret", OP_RETURN, A64_UNTOUCHED},
    {"brk hlt udf dcps1", OP_STOP, A64_UNTOUCHED},
    {"nop", OP_PADDING, A64_UNTOUCHED},
};

static Arena index_arena; // lasts as long as the program
static Map classes_by_mnemonic;

static void index_classes(void) {
    for (const A64Class *row = classes; row < classes + COUNT_OF(classes); row++) {
        Strings names = strings_split(&index_arena, row->mnemonics, " ");
        vec_each (name, names) map_put(&index_arena, &classes_by_mnemonic, *name, (void *)row);
    }
}

static const A64Class *class_by_prefix(const char *mnemonic, size_t length) {
    char prefix[LONG_PREFIX + 2] = {0};
    length = strnlen(mnemonic, length);
    memcpy(prefix, mnemonic, length);
    prefix[length] = '*';
    return map_get(&classes_by_mnemonic, prefix);
}

const A64Class *a64_class_of(const char *mnemonic) {
    static const A64Class other = {"", OP_OTHER, A64_WRITTEN};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, index_classes);
    const A64Class *class = map_get(&classes_by_mnemonic, mnemonic);
    if (!class) class = class_by_prefix(mnemonic, SHORT_PREFIX + (*mnemonic != 'b'));
    if (!class) class = class_by_prefix(mnemonic, LONG_PREFIX);
    return class ? class : &other;
}

static Operand *memory_of(Insn *insn) { return (Operand *)insn_operand(insn, OPERAND_MEMORY); }

static void clobber(Insn *insn, Reg reg) {
    if (reg.kind == REG_GENERAL) insn->clobbers |= UINT32_C(1) << reg.number;
}

// The model has a store's address and a branch's target first.
static void move_last_to_front(Insn *insn) {
    if (insn->operand_count < 2) return;
    Operand last = insn->operands[insn->operand_count - 1];
    memmove(insn->operands + 1, insn->operands, (size_t)(insn->operand_count - 1) * sizeof last);
    insn->operands[0] = last;
    insn->first_printed_last = true;
}

static void describe_access(Insn *insn, const A64Class *class) {
    Operand *second = &insn->operands[1];
    if (second->kind == OPERAND_TARGET && !insn_transfers_control(insn))
        *second = (Operand){.kind = OPERAND_MEMORY, .reg = {REG_PC, 0, 64}, .value = second->value};
    Operand *memory = memory_of(insn);
    if (!memory) return;
    insn->computes_address = class->traits & A64_NO_ACCESS;
    if (!insn->computes_address)
        memory->bits =
            class->access_bits ? (uint16_t) class->access_bits : insn->operands[0].reg.bits;
    if (memory->addressing == ADDRESS_STEPS_BEFORE || memory->addressing == ADDRESS_STEPS_AFTER) {
        clobber(insn, memory->reg);
        insn->hand_written |= memory->reg.kind == REG_GENERAL;
    }
    insn->moves_pair = a64_is(insn, "ldp", 3) || a64_is(insn, "stp", 3);
    // A safepoint poll is a load whose result goes nowhere.
    if (a64_is(insn, "ldr", 2) && a64_is_zero_register(&insn->operands[0])) insn->op = OP_COMPARE;
}

static void refine_addition(Insn *insn) {
    Operand *to = &insn->operands[0], *from = to + 1, *amount = to + 2;
    if (insn->operand_count != 3 || amount->kind != OPERAND_IMMEDIATE ||
        (to->reg.kind != REG_GENERAL && to->reg.kind != REG_STACK))
        return;
    int64_t addend = (int32_t)amount->value;
    if (insn->mnemonic[0] == 's') addend = -addend;
    if (from->reg.kind == REG_STACK && to->reg.kind == REG_GENERAL) {
        // As a slot, the address is the same however large the frame is.
        *from = (Operand){.kind = OPERAND_MEMORY, .reg = from->reg, .value = addend};
        *amount = (Operand){0};
        insn->operand_count = 2;
        insn->computes_address = true;
        a64_rename(insn, "adr");
        return;
    }
    insn->op = reg_same(to->reg, from->reg) ? OP_STEP : OP_MOVE;
    insn->addend = addend;
}

static Reg widest_vector_register(const Insn *insn) {
    Reg widest = {0};
    for (int i = 0; i < insn->operand_count; i++) {
        Reg reg = insn->operands[i].reg;
        if (insn->operands[i].kind == OPERAND_REGISTER && reg.kind == REG_VECTOR && !reg.lane &&
            reg.bits > widest.bits)
            widest = reg;
    }
    return widest;
}

// Scalar code uses vector registers too: for floating point, for spills, and to count, select or
// gather bits. What counts is several elements loaded or stored at once, or arithmetic on lanes.
static void measure_vector(Insn *insn, const A64Class *class) {
    enum { SMALLEST_SCALABLE = 128, SHORT_VECTOR = 64 };
    // Two floats are loaded like a double. Scalar code never reads a lane after the first.
    Reg source = insn->operands[1].reg;
    if (source.kind == REG_VECTOR && source.lane > 1) insn->vector_bits = SHORT_VECTOR;
    Reg reg = widest_vector_register(insn);
    if (!reg.bits) return;
    const Operand *memory = memory_of(insn);
    bool counts = memory ? operand_is_heap(memory) : class->traits & A64_ON_LANES;
    if (reg.bits == A64_SCALABLE) {
        // Without a lane size it is a spill of the whole register.
        if (!counts || !reg.form) return;
        insn->vector_bits = SMALLEST_SCALABLE;
        // Short vectors are loaded by NEON, and may still be worked on by SVE.
        if (memory) insn->scalable_lane_bits = (uint8_t)a64_lane_bits(reg);
    } else if (counts && (reg.form || reg.bits == 128)) {
        insn->vector_bits = reg.bits;
    }
}

void a64_classify(Insn *insn) {
    const A64Class *class = a64_class_of(insn->mnemonic);
    insn->op = class->op;
    insn->writes_first = class->first != A64_UNTOUCHED && insn->operand_count > 0;
    insn->reads_first = class->first == A64_UNTOUCHED || class->first == A64_UPDATED;
    insn->hand_written = class->traits & A64_HAND_WRITTEN;
    if (class->traits & A64_WRITES_SECOND) clobber(insn, insn->operands[1].reg);
    if (insn->op == OP_CALL) insn->clobbers = 1; // the result, in x0
    describe_access(insn, class);
    measure_vector(insn, class);
    if (insn->op == OP_ADD) refine_addition(insn);
    // Moving one lane, or under a predicate, leaves the rest as it was.
    if (insn->op == OP_MOVE && (insn->operands[0].reg.lane || insn->operands[1].reg.lane ||
                                insn->operands[1].reg.kind == REG_MASK))
        insn->op = OP_OTHER;
    if (class->first == A64_STORED || insn->op == OP_BRANCH) move_last_to_front(insn);
    // A branch whose text lost its target must not pass for one to address 0.
    if (insn->op == OP_BRANCH && insn->operands[0].kind != OPERAND_TARGET) {
        insn->op = OP_OTHER;
        insn->unnamed = true;
    }
}
