// Costs on Arm's Neoverse N2, whose NEON and SVE vectors both have 128 bits. An instruction either
// accesses memory or computes, and the registers that it names choose the table. test_costs.c holds
// the result against llvm-mca, and says where and why the two differ.
#include "normalizer/isa/a64.h"

enum { INTEGER_UNITS = 4, VECTOR_UNITS = 2, LOAD_UNITS = 3, STORE_UNITS = 2 };
enum { LOAD_CYCLES = 4, VECTOR_LOAD_CYCLES = 6, GATHER_CYCLES = 10 };
// Arm publishes no figures for these. They are orders of magnitude, for one thread alone.
enum { FULL_FENCE_CYCLES = 12, ONE_WAY_FENCE_CYCLES = 4, ATOMIC_CYCLES = 14 };

// Each row: mnemonics, unit, latency, busy, slots.
static const CostFamily scalar_families[] = {
    {"csel csinc csinv csneg cset csetm cinc cinv cneg", UNIT_INTEGER, 1, 0.25f, 1, WORK_SELECT},
    {"b b.* br bl blr ret cbz cbnz tbz tbnz", UNIT_BRANCH, 1, 0.5f, 1},
    {"smulh umulh", UNIT_MULTIPLY, 3, 0.5f, 1},
    {"mul madd msub mneg smull umull smaddl umaddl smsubl umsubl smnegl umnegl bfi bfxil",
     UNIT_MULTIPLY, 2, 0.5f, 1},
    {"crc32*", UNIT_MULTIPLY, 2, 1, 1},
    {"sdiv udiv", UNIT_DIVIDE, 12, 12, 1},
    {"*", UNIT_INTEGER, 1, 0.25f, 1},
};

// UNIT_SHUFFLE stands for whichever one of the two vector units can do the work.
static const CostFamily vector_families[] = {
    {"fdiv* fsqrt", UNIT_DIVIDE, 10, 5, 1, WORK_FLOAT_DIVISION},
    {"sdiv* udiv*", UNIT_DIVIDE, 12, 11, 1},
    {"fcvt* scvtf ucvtf", UNIT_SHUFFLE, 3, 1, 1, WORK_CONVERSION},
    {"fcsel", UNIT_VECTOR, 2, 0.5f, 1, WORK_SELECT},
    {"fmul fnmul smull* umull* sdot udot", UNIT_VECTOR, 3, 0.5f, 1},
    {"fmad* fmsub fmsb fnm* fmla fmls fmaxv fminv", UNIT_VECTOR, 4, 0.5f, 1},
    {"frint*", UNIT_SHUFFLE, 3, 1, 1},
    {"mul mla mls mad msb smulh umulh smlal* umlal* ssra usra cmp*", UNIT_SHUFFLE, 4, 1, 1},
    {"addv saddlv uaddlv smaxv sminv umaxv uminv", UNIT_SHUFFLE, 3, 1, 1},
    {"saddv uaddv andv orv eorv faddv fadda", UNIT_SHUFFLE, 7, 1.5f, 3},
    {"fcmp* fccmp* shl sshl* ushl* sshr ushr shrn* sxtl* uxtl* sli sri lsl lsr asr", UNIT_SHUFFLE,
     2, 1, 1},
    {"*", UNIT_VECTOR, 2, 0.5f, 1},
};

static const CostFamily shifted_addition = {"", UNIT_MULTIPLY, 2, 0.5f, 1};
static const CostFamily from_general_register = {"", UNIT_MULTIPLY, 3, 1, 1};
// Done once the registers are renamed.
static const InsnCost no_work = {.slots = 1};

static InsnCost cost_of(const CostFamily *family) {
    return cost_of_family(family, INTEGER_UNITS, VECTOR_UNITS);
}

// The first vector or predicate register that it names, or NULL.
static const Operand *vector_operand(const Insn *insn) {
    for (const Operand *at = insn->operands; at < insn->operands + insn->operand_count; at++) {
        bool is_vector = at->reg.kind == REG_VECTOR || at->reg.kind == REG_MASK;
        if (at->kind == OPERAND_REGISTER && is_vector) return at;
    }
    return NULL;
}

static InsnCost access_cost(const Insn *insn, const Operand *memory) {
    const Operand *vector = vector_operand(insn);
    float accesses = 1;
    if (vector) accesses += (float)(vector->following + (insn->moves_pair && memory->bits == 128));
    bool is_indexed_by_lanes = memory->index.kind == REG_VECTOR || memory->reg.kind == REG_VECTOR;
    if (is_indexed_by_lanes) accesses = 3;

    InsnCost cost = {.slots = accesses};
    if (starts_with(insn->mnemonic, "st")) {
        cost.busy[UNIT_STORE] = accesses / STORE_UNITS;
        // A release waits for the accesses before it.
        if (starts_with(insn->mnemonic, "stlr")) cost.busy[UNIT_STORE] = ONE_WAY_FENCE_CYCLES;
    } else {
        cost.busy[UNIT_LOAD] = accesses / LOAD_UNITS;
        cost.load_latency = LOAD_CYCLES;
        if (vector) cost.load_latency = VECTOR_LOAD_CYCLES;
        if (is_indexed_by_lanes) cost.load_latency = GATHER_CYCLES;
    }
    if (memory->addressing == ADDRESS_STEPS_BEFORE || memory->addressing == ADDRESS_STEPS_AFTER)
        cost.busy[UNIT_INTEGER] = 1.0f / INTEGER_UNITS;
    return cost;
}

static InsnCost fence_cost(const Insn *insn) {
    const char *domain = insn->operands[0].symbol;
    bool is_one_way = domain && (ends_with(domain, "ld") || ends_with(domain, "st"));
    return cost_of_stall(is_one_way ? ONE_WAY_FENCE_CYCLES : FULL_FENCE_CYCLES, 1);
}

// Only a short shift to the left comes free with an addition.
static bool adds_shifted(const Insn *insn) {
    const Operand *last = &insn->operands[MAX_OF(insn->operand_count, 1) - 1];
    return last->kind == OPERAND_OTHER && !a64_is_zero_register(last) &&
           !(same(last->symbol, "lsl") && last->value <= 4) &&
           is_one_of(insn->mnemonic, "add adds sub subs cmp cmn neg");
}

static InsnCost scalar_cost(const Insn *insn) {
    const Operand *source = &insn->operands[1];
    if (a64_is(insn, "mov", 2) && (source->kind == OPERAND_REGISTER || !source->value) &&
        insn->length == A64_WORD)
        return no_work;
    if (adds_shifted(insn)) return cost_of(&shifted_addition);
    InsnCost cost = cost_of(cost_family(scalar_families, insn->mnemonic));
    if (insn->op == OP_DIVIDE && insn->operands[0].reg.bits == 64)
        cost.latency = cost.busy[UNIT_DIVIDE] = 20;
    // The further words of a joined sequence build a constant, off any chain.
    int further_words = MAX_OF(insn->length / A64_WORD - 1, 0);
    cost.slots += (float)further_words;
    cost.busy[UNIT_INTEGER] += (float)further_words / INTEGER_UNITS;
    return cost;
}

static InsnCost vector_cost(const Insn *insn) {
    Reg result = insn->operands[0].reg;
    InsnCost cost = cost_of(cost_family(vector_families, insn->mnemonic));
    if (result.kind == REG_VECTOR && insn->operands[1].reg.kind == REG_GENERAL) {
        WorkKind kind = cost.kind;
        cost = cost_of(&from_general_register);
        cost.kind = kind;
        if (result.lane) cost.latency += 2;
    }
    bool has_long_elements = (result.form ? a64_lane_bits(result) : result.bits) == 64;
    if (cost.kind == WORK_FLOAT_DIVISION) {
        float passes = result.form ? 2 : 1;
        cost.latency = has_long_elements ? 15 : 10;
        cost.busy[UNIT_DIVIDE] = cost.latency / 2 * passes;
    } else if (has_long_elements && is_one_of(insn->mnemonic, "mul mla mls")) {
        cost.latency++;
        cost.busy[UNIT_SHUFFLE] *= 2;
    }
    return cost;
}

InsnCost a64_cost(const Insn *insn) {
    if (insn->op == OP_PADDING) return no_work;
    if (insn->op == OP_FENCE) return fence_cost(insn);
    if (insn->op == OP_ATOMIC) return cost_of_stall(ATOMIC_CYCLES, 3);
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    if (memory && !same(insn->mnemonic, "adr")) return access_cost(insn, memory);
    return vector_operand(insn) ? vector_cost(insn) : scalar_cost(insn);
}
