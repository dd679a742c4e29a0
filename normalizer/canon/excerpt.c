#include "normalizer/canon/excerpt.h"

#include "normalizer/canon/notes.h"
#include "normalizer/canon/resolve.h"

#define UNSHOWN "..."

// It counts as a return, since the code that it stands for may be what does the work.
static Insn unshown_at(uint64_t address) {
    return (Insn){.address = address, .length = 1, .mnemonic = UNSHOWN, .op = OP_RETURN};
}

static uint64_t end_of(const Insn *insn) { return insn->address + (uint64_t)insn->length; }

// A branch that leaves the method has a relocation to say so.
static bool goes_to_unshown_code(const Insns *insns, const Insn *insn) {
    const Operand *target = &insn->operands[0];
    if ((insn->op != OP_BRANCH && insn->op != OP_JUMP) || target->kind != OPERAND_TARGET ||
        insn->note.reloc || insn->note.target)
        return false;
    int index = insn_index_at(insns, (uint64_t)target->value);
    return index == insns->count || insns->items[index].address != (uint64_t)target->value;
}

static bool runs_off_its_end(const Insns *insns) {
    int last = insns->count - 1;
    while (last > 0 && insns->items[last].op == OP_PADDING) last--;
    return insn_falls_through(&insns->items[last]);
}

// Every compiled method builds a frame within its first few instructions.
static bool starts_at_an_entry(const Insns *insns) {
    enum { PROLOGUE = 10 };
    int seen = 0;
    vec_each (insn, *insns) {
        if (insn->writes_first && insn->operands[0].kind == OPERAND_REGISTER &&
            insn->operands[0].reg.kind == REG_STACK)
            return insn->addend <= 0;
        if (insn->op != OP_PADDING && ++seen == PROLOGUE) break;
    }
    return false;
}

// What follows such an instruction may be out of step, and so be nonsense too.
static bool has_unreadable_row(const Body *body, const Insns *insns) {
    for (int i = 0; body->rows.count && i < insns->count; i++) {
        const Insn *insn = &insns->items[i];
        bool is_only_text = body->arch == ARCH_X86_64 || insn->operands[0].kind == OPERAND_OTHER;
        if (insn->unnamed && is_only_text && (!i || insn[-1].op != OP_STOP)) return true;
    }
    return false;
}

// A safepoint of a Java method always has its frames. Our plugin's bytes have not been pasted
// about.
static bool has_lost_comments(const Body *body, const Insns *insns) {
    if (!body->rows.count && !body->notes_rounded) return false;
    vec_each (note, body->notes) {
        if (note->safepoint && !note->site && !same(body->compiler, "native")) return true;
    }
    for (int i = 0; !body->notes.count && i < insns->count; i++) {
        if (insns->items[i].op == OP_CALL) return true;
    }
    return false;
}

static const char *what_is_missing(const Body *body, const Insns *insns) {
    if (body->damage) return body->damage;
    if (has_unreadable_row(body, insns)) return "some of its instructions cannot be read";
    if (body->coverage == COVERAGE_HOT_REGIONS) return EXCERPT_HOT_REGIONS;
    if (has_lost_comments(body, insns))
        return "the JVM's comments, which say what each call is for, are missing from it";
    if (!body->rows.count && body->coverage == COVERAGE_WHOLE) return NULL;
    vec_each (insn, *insns) {
        if (goes_to_unshown_code(insns, insn)) return "it branches to code that is not shown";
    }
    if (body->coverage == COVERAGE_WHOLE) return NULL;
    if (runs_off_its_end(insns)) return "its end is not shown";
    return starts_at_an_entry(insns) ? NULL : "its start is not shown";
}

static void redirect_branches(Insns *insns, uint64_t unshown) {
    vec_each (insn, *insns) {
        if (!goes_to_unshown_code(insns, insn)) continue;
        insn->operands[0] = (Operand){.kind = OPERAND_TARGET, .value = (int64_t)unshown};
        insn->role = ROLE_NONE;
        insn->callee = NULL;
    }
}

const char *excerpt_mark(Arena *arena, const Body *body, Insns *insns) {
    const char *missing = what_is_missing(body, insns);
    if (!missing) return NULL;
    uint64_t end = insns->count ? end_of(&vec_last(*insns)) : body->address;
    redirect_branches(insns, end);
    Insns marked = {0};
    vec_each (insn, *insns) {
        if (marked.count && end_of(&vec_last(marked)) < insn->address)
            vec_push(arena, marked, unshown_at(end_of(&vec_last(marked))));
        vec_push(arena, marked, *insn);
    }
    vec_push(arena, marked, unshown_at(end));
    *insns = marked;
    return missing;
}
