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
static const TextRow *first_unreadable_row(const Body *body, const Insns *insns) {
    for (int i = 0; body->rows.count && i < insns->count; i++) {
        const Insn *insn = &insns->items[i];
        bool is_only_text = body->arch == ARCH_X86_64 || insn->operands[0].kind == OPERAND_OTHER;
        if (!insn->unnamed || !is_only_text || (i && insn[-1].op == OP_STOP)) continue;
        const TextRow *row = body->rows.items;
        while (row < &vec_last(body->rows) && row->address < insn->address) row++;
        return row;
    }
    return NULL;
}

static const char *describe_unreadable(Arena *arena, const TextRow *row) {
    enum { LONGEST_QUOTE = 80 };
    const char *place = row->line ? arena_format(arena, "line %d of the dump", row->line) : "one";
    bool is_disassemblers = strstr(row->text, "(bad)") || strchr(".<", *row->text);
    return arena_format(arena, "some of its instructions cannot be read: %s is \"%.*s\", %s", place,
                        LONGEST_QUOTE, row->text,
                        is_disassemblers ? "which the JVM's disassembler could not decode"
                                         : "which other text, such as the program's output, broke");
}

// A safepoint of a Java method always has its frames. Our plugin's bytes have not been pasted
// about.
static bool has_lost_comments(const Body *body, const Insns *insns) {
    if (!body->rows.count && !body->notes_rounded) return false;
    vec_each (note, body->notes) {
        if (note->safepoint && !note->site && !body_is_wrapper(body)) return true;
    }
    for (int i = 0; !body->notes.count && i < insns->count; i++) {
        if (insns->items[i].op == OP_CALL) return true;
    }
    return false;
}

static const char *what_is_missing(Arena *arena, const Body *body, const Insns *insns) {
    if (!body_has_code(body)) return EXCERPT_NO_CODE;
    if (body->damaged_line)
        return arena_format(arena, "%s, at line %d of the dump", body->damage, body->damaged_line);
    if (body->damage) return body->damage;
    const TextRow *unreadable = first_unreadable_row(body, insns);
    if (unreadable) return describe_unreadable(arena, unreadable);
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

// A conditional branch back to just before the stretch of code that it lies in. Slow paths go back
// too, but they lie behind the return.
static uint64_t find_cut_loop(const Insns *insns) {
    enum { LONGEST_LOST_HEAD = 1024 };
    uint64_t start = 0;
    vec_each (insn, *insns) {
        if (insn == insns->items || end_of(&insn[-1]) < insn->address) start = insn->address;
        if (insn->op == OP_RETURN) start = 0;
        if (insn->op != OP_BRANCH || !goes_to_unshown_code(insns, insn)) continue;
        uint64_t target = (uint64_t)insn->operands[0].value;
        if (target < start && start - target <= LONGEST_LOST_HEAD) return insn->address;
    }
    return 0;
}

static void redirect_branches(Insns *insns, uint64_t unshown) {
    vec_each (insn, *insns) {
        if (!goes_to_unshown_code(insns, insn)) continue;
        insn->operands[0] = (Operand){.kind = OPERAND_TARGET, .value = (int64_t)unshown};
        insn->role = ROLE_NONE;
        insn->callee = NULL;
    }
}

Excerpt excerpt_mark(Arena *arena, const Body *body, Insns *insns) {
    Excerpt excerpt = {what_is_missing(arena, body, insns)};
    if (!excerpt.missing) return excerpt;
    excerpt.cut_loop = find_cut_loop(insns);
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
    return excerpt;
}
