// C2 knows the address and the length of an array only if it is a constant, which in practice means
// a `static final` field. Any other array takes two registers, and a mask proves nothing about it.
#include "difftool/rules/detector.h"

#include "normalizer/facts/accesses.h"
#include "normalizer/isa/arithmetic.h"

#define MAKE_IT_CONSTANT "Keep the array in a `static final` field, so that C2 knows its length."
static const CauseKind table_varies = {
    "an array that the loop reads is no longer a constant, so C2 does not know its length",
    MAKE_IT_CONSTANT};
static const CauseKind masked_by_constant = {
    "the index is masked, but C2 does not know that the array is long enough", MAKE_IT_CONSTANT};
static const CauseKind masked_by_variable = {
    "the index is masked, but C2 does not know that the mask is less than the array's length",
    "Write the array's own `length - 1` where the mask is."};

typedef struct {
    int constant, other;
} ArrayCounts;

static ArrayCounts arrays_read_by(const RuleRun *run, const MatchedLoop *loop) {
    HeapAccesses accesses =
        loop_accesses(loop->tracer, loop_plainest_part(loop->method, loop->facts));
    ArrayCounts counts = {0};
    Numbering seen = {0};
    vec_each (access, accesses) {
        if (!access->loads || access->place->kind != ORIGIN_ELEMENT) continue;
        if (numbering_find(&seen, (uintptr_t)access->object) != NONE) continue;
        numbering_add(run->arena, &seen, (uintptr_t)access->object);
        bool is_constant = access->place->holder->kind == ORIGIN_CONSTANT;
        counts.constant += is_constant;
        counts.other += !is_constant;
    }
    return counts;
}

bool cause_add_if_table_varies(const RuleRun *run, Loss *loss) {
    if (!loss->counterpart) return false;
    ArrayCounts before = arrays_read_by(run, loss->counterpart),
                after = arrays_read_by(run, loss->loop);
    if (after.constant >= before.constant || after.other <= before.other) return false;
    loss_add_cause(run, loss, &table_varies, (Terms){0});
    return true;
}

// `& 0xff` is folded into the load of a byte.
static const CauseKind *mask_made_by(const Tracer *tracer, const Insn *insn) {
    Arithmetic arithmetic = insn_arithmetic(tracer->method->body->arch, insn);
    if (arithmetic.kind == ARITHMETIC_AND)
        return insn_operand(insn, OPERAND_IMMEDIATE) ? &masked_by_constant : &masked_by_variable;
    const Operand *source = &insn->operands[1];
    int bits = source->kind == OPERAND_MEMORY ? source->bits : source->reg.bits;
    bool takes_byte = arithmetic.kind == ARITHMETIC_WIDEN && arithmetic.is_unsigned && bits == 8;
    return takes_byte ? &masked_by_constant : NULL;
}

void cause_add_if_masked(const RuleRun *run, Loss *loss, const Insn *branch) {
    const Tracer *tracer = loss->loop->tracer;
    const Value *flags = dataflow_read(tracer->flow, branch, -1, VIA_FLAGS);
    // If the length is a constant already, the mask is simply too wide.
    if (!flags || flags->kind != VALUE_DEFINED || insn_operand(flags->insn, OPERAND_IMMEDIATE))
        return;
    const Value *index = dataflow_read(tracer->flow, flags->insn, 0, VIA_OPERAND);
    const CauseKind *cause =
        index && index->kind == VALUE_DEFINED ? mask_made_by(tracer, index->insn) : NULL;
    if (cause) loss_add_cause(run, loss, cause, (Terms){0});
}
