// Costs on Intel's Ice Lake server core. A mnemonic's family gives the work on registers, the width
// of the operands adjusts it, and the access to memory is added. test_costs.c holds the result
// against llvm-mca, and says where and why the two differ.
#include "normalizer/isa/x86.h"

enum { INTEGER_UNITS = 4, VECTOR_UNITS = 3, LOAD_UNITS = 2, STORE_UNITS = 2 };
enum { LOAD_CYCLES = 5, XMM_LOAD_CYCLES = 6, YMM_LOAD_CYCLES = 7, GATHER_CYCLES = 21 };
enum { LOCKED_CYCLES = 18, MFENCE_CYCLES = 33 };

// Each row: mnemonics, unit, latency, busy, slots.
static const CostFamily scalar_families[] = {
    {"cmov* set*", UNIT_BRANCH, 1, 0.5f, 1, WORK_SELECT},
    {"shl shlx shr shrx sar* rol ror* adc* adox sbb bt* cdq cqo cwd", UNIT_BRANCH, 1, 0.5f, 1},
    {"j* loop*", UNIT_BRANCH, 1, 0.5f, 1},
    {"call ret", UNIT_BRANCH, 2, 1, 2},
    {"andn bls* bzhi bextr bswap movbe", UNIT_INTEGER, 1, 0.5f, 1},
    {"imul popcnt lzcnt tzcnt bsf bsr pdep pext crc32 shld shrd", UNIT_MULTIPLY, 3, 1, 1},
    {"mul mulx", UNIT_MULTIPLY, 4, 1, 2},
    {"idiv div", UNIT_DIVIDE, 12, 6, 4},
    {"xchg xadd cmpxchg", UNIT_INTEGER, 2, 0.75f, 3},
    {"rep*", UNIT_STORE, 30, 30, 30, WORK_STRING},
    {"pause", UNIT_INTEGER, 140, 140, 4},
    {"nop push pop prefetch*", UNIT_INTEGER, 0, 0, 1},
    {"zeroupper", UNIT_INTEGER, 0, 0, 4},
    {"*", UNIT_INTEGER, 1, 0.25f, 1},
};

// Without the "v" of the AVX forms, and for up to 256 bits; for 128 in the divider.
static const CostFamily vector_families[] = {
    {"divss divps divsh divph", UNIT_DIVIDE, 11, 3, 1, WORK_FLOAT_DIVISION},
    {"divsd divpd", UNIT_DIVIDE, 14, 4, 1, WORK_FLOAT_DIVISION},
    {"sqrtsd sqrtpd", UNIT_DIVIDE, 18, 6, 1, WORK_FLOAT_DIVISION},
    {"sqrt*", UNIT_DIVIDE, 12, 3, 1, WORK_FLOAT_DIVISION},
    {"cvtdq2ps cvtps2dq cvttps2dq cvtqq2pd cvttpd2qq", UNIT_VECTOR, 4, 0.5f, 1, WORK_CONVERSION},
    {"cvt*", UNIT_SHUFFLE, 6, 1, 2, WORK_CONVERSION},
    {"add* sub* mul* min* max* cmp* fm* fnm* plzcnt*", UNIT_VECTOR, 4, 0.5f, 1},
    {"round* rndscale*", UNIT_VECTOR, 8, 1, 2},
    {"pmulld", UNIT_VECTOR, 10, 1, 2},
    {"pmullq", UNIT_VECTOR, 15, 1.5f, 3},
    {"pmul* pmadd* pdp*", UNIT_VECTOR, 5, 0.5f, 1},
    {"aes* sha* pclmul* gf2p8*", UNIT_VECTOR, 5, 1, 1},
    {"pcmpestr* pcmpistr*", UNIT_VECTOR, 16, 4, 8},
    {"movd movq kmov* ucomis* comis* pmovmskb movmskp*", UNIT_SHUFFLE, 2, 1, 1},
    {"kortest* ktest* kshift* kunpck* ptest* testp*", UNIT_SHUFFLE, 3, 1, 1},
    {"k*", UNIT_SHUFFLE, 1, 1, 1},
    {"pshuf* shufp* punpck* unpck* palignr pslldq psrldq", UNIT_SHUFFLE, 1, 0.5f, 1},
    {"permil* movddup movshdup movsldup movhlps movlhps insertps", UNIT_SHUFFLE, 1, 1, 1},
    {"perm* pbroadcast* broadcast* extract* insert* pextr* pack* align* shuf* pmovsx* pmovzx* "
     "psadbw phadd* hadd* pcmpgtq pminsq pmaxsq pminuq pmaxuq",
     UNIT_SHUFFLE, 3, 1, 1},
    {"pinsr*", UNIT_SHUFFLE, 2, 2, 2},
    {"pmov* pcompress* compress* pexpand* expand*", UNIT_SHUFFLE, 5, 2, 2},
    {"psll* psrl* psra* prol* pror* pmin* pmax* pabs* pavg* pcmp* padds* paddus* psubs* psubus* "
     "popcnt* pblendm* blendm*",
     UNIT_VECTOR, 1, 0.5f, 1},
    {"blendv* pblendv*", UNIT_VECTOR, 2, 0.67f, 2},
    {"*", UNIT_VECTOR, 1, 0.33f, 1},
};

// These are done once the registers are renamed, or by the load or store unit alone.
static const InsnCost no_work = {.slots = 1};

static InsnCost cost_in(const CostFamily *table, const char *name) {
    return cost_of_family(cost_family(table, name), INTEGER_UNITS, VECTOR_UNITS);
}

static bool is_plain_copy(const Insn *insn) {
    const Operand *to = &insn->operands[0], *from = to + 1;
    return insn->op == OP_MOVE && insn->operand_count == 2 && to->kind == OPERAND_REGISTER &&
           from->kind == OPERAND_REGISTER && !to->mask.kind && !reg_same(to->reg, from->reg) &&
           (to->reg.kind == REG_VECTOR) == (from->reg.kind == REG_VECTOR) &&
           to->reg.bits == from->reg.bits;
}

static bool only_transfers(const char *name) {
    if (starts_with(name, "mov")) return !same(name, "movbe");
    return starts_with(name, "broadcast") || starts_with(name, "kmov") ||
           same(name, "pbroadcastd") || same(name, "pbroadcastq");
}

static InsnCost scalar_work(const Insn *insn, const char *name) {
    const Operand *first = &insn->operands[0], *second = first + 1;
    if (insn->operand_count == 1 && same(name, "imul")) name = "mul";
    InsnCost cost = cost_in(scalar_families, name);
    if (cost.busy[UNIT_BRANCH] > 0) cost.busy[UNIT_INTEGER] = 1.0f / INTEGER_UNITS;
    if (insn->op == OP_DIVIDE && MAX_OF(first->bits, first->reg.bits) == 64) {
        cost.latency = 18;
        cost.busy[UNIT_DIVIDE] = 10;
    }
    // C2 splits such a sum in two for some processors. Either way it takes two cycles, so the same
    // program gets the same estimate on each.
    if (insn->computes_address && second->index.kind != REG_NONE && second->reg.kind != REG_NONE &&
        second->value)
        cost.latency = 2;
    // A shift by cl must leave the flags alone if cl is 0.
    if (second->kind == OPERAND_REGISTER && second->reg.bits == 8 &&
        is_one_of(name, "shl shr sar rol ror")) {
        cost.latency = cost.slots = 3;
        cost.busy[UNIT_BRANCH] = 1.5f;
    }
    return cost;
}

static InsnCost vector_work(const Insn *insn, const char *name, int bits) {
    InsnCost cost = cost_in(vector_families, name);
    bool shifts_by_register =
        starts_with(name, "ps") && insn->operand_count == 3 &&
        insn->operands[2].reg.kind == REG_VECTOR &&
        is_one_of(name, "psllw pslld psllq psrlw psrld psrlq psraw psrad psraq");
    bool compares_into_mask = insn->operands[0].reg.kind == REG_MASK && *name != 'k';
    if (shifts_by_register || compares_into_mask) {
        cost.latency = 4;
        cost.busy[UNIT_SHUFFLE] = 1;
    }
    // Widening within 128 bits crosses no lane.
    if (bits == 128 && (starts_with(name, "pmovsx") || starts_with(name, "pmovzx")))
        cost = cost_in(vector_families, "punpck");
    if (cost.kind == WORK_FLOAT_DIVISION) {
        cost.busy[UNIT_DIVIDE] *= (float)bits / 128;
        if (bits == 512) cost.latency += 8;
    }
    // While 512-bit work is under way, only two of the three units take vectors.
    if (bits == 512) cost.busy[UNIT_VECTOR] *= 1.5f;
    return cost;
}

// It makes one access for each element. After "gather" or "scatter" comes the width of an index.
static InsnCost gather_or_scatter(const Insn *insn, const char *name, const Operand *memory) {
    bool has_long_indexes = strstr(name, "erq");
    float elements = (float)memory->index.bits / (has_long_indexes ? 64.0f : 32.0f);
    if (ends_with(name, "dq") || ends_with(name, "dpd"))
        elements = (float)x86_widest_vector(insn) / 64;
    if (memory == &insn->operands[0])
        return (InsnCost){.slots = 4 + 2 * elements, .busy[UNIT_STORE] = elements / STORE_UNITS};
    return (InsnCost){.load_latency = GATHER_CYCLES + elements / 4,
                      .slots = 5,
                      .busy = {[UNIT_VECTOR] = 1, [UNIT_LOAD] = elements / LOAD_UNITS}};
}

static void add_load(InsnCost *cost, int bits) {
    cost->load_latency = LOAD_CYCLES;
    if (bits == 128) cost->load_latency = XMM_LOAD_CYCLES;
    if (bits > 128) cost->load_latency = YMM_LOAD_CYCLES;
    cost->busy[UNIT_LOAD] += 1.0f / LOAD_UNITS;
}

// A load shares the slot of the work that it feeds. Storing the result as well takes a second one.
static void add_access(InsnCost *cost, const Insn *insn, const Operand *memory) {
    bool stores = insn->writes_first && memory == &insn->operands[0];
    bool loads = !stores || insn->reads_first;
    if (loads) add_load(cost, x86_widest_vector(insn) > 128 ? 256 : memory->bits);
    if (stores) cost->busy[UNIT_STORE] += 1.0f / STORE_UNITS;
    if (loads && stores) cost->slots++;
}

static void add_implicit_access(InsnCost *cost, const Insn *insn) {
    if (same(insn->mnemonic, "push")) cost->busy[UNIT_STORE] += 1.0f / STORE_UNITS;
    if (same(insn->mnemonic, "pop")) add_load(cost, 64);
    if (starts_with(insn->mnemonic, "prefetch")) cost->busy[UNIT_LOAD] += 1.0f / LOAD_UNITS;
}

InsnCost x86_cost(const Insn *insn) {
    const char *name = insn->mnemonic + (insn->mnemonic[0] == 'v');
    if (insn->op == OP_ZERO || insn->op == OP_PADDING || is_plain_copy(insn)) return no_work;
    if (same(name, "mfence")) return cost_of_stall(MFENCE_CYCLES, 4);
    if (insn->op == OP_FENCE || insn->op == OP_ATOMIC) return cost_of_stall(LOCKED_CYCLES, 8);

    const Operand *memory = insn->computes_address ? NULL : insn_operand(insn, OPERAND_MEMORY);
    if (memory && memory->index.kind == REG_VECTOR) return gather_or_scatter(insn, name, memory);

    int vector_bits = x86_widest_vector(insn);
    InsnCost cost = memory && only_transfers(name) ? no_work
                    : vector_bits || *name == 'k'  ? vector_work(insn, name, vector_bits)
                                                   : scalar_work(insn, name);
    if (memory) add_access(&cost, insn, memory);
    if (*name == 'p') add_implicit_access(&cost, insn);
    return cost;
}
