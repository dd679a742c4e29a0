// With a plugin, a note has its instruction's address. In [MachCode] hex it has the address of a
// 4-byte step: a relocation belongs to an instruction that starts in the step, and a bytecode to
// one that ends in it. Where several do, the kind of note says which. Where every instruction is
// one step long, hex is exact too.
#include "normalizer/canon/notes.h"

#include "normalizer/isa/isa.h"

enum { HEX_STEP = 4 };

int insn_index_at(const Insns *insns, uint64_t address) {
    int low = 0, high = insns->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (insns->items[middle].address < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool can_take_reloc(const Isa *isa, const Insn *insn, const char *reloc) {
    if (insn->op == OP_PADDING) return false;
    if (starts_with(reloc, "poll")) return insn->op == OP_COMPARE;
    if (insn->length < isa->shortest_with_address) return false;
    return strstr(reloc, "_call") ? insn_operand(insn, OPERAND_TARGET) != NULL
                                  : !insn_transfers_control(insn);
}

static Insn *starting_in_step(const Isa *isa, Insns *insns, const Note *note) {
    for (int i = insn_index_at(insns, note->address);
         i < insns->count && insns->items[i].address < note->address + HEX_STEP; i++) {
        if (can_take_reloc(isa, &insns->items[i], note->reloc)) return &insns->items[i];
    }
    return NULL;
}

static Insn *ending_in_step(Insns *insns, const Note *note) {
    bool wants_branch = note->bytecode && is_one_of(note->bytecode, "if*");
    Insn *first = NULL;
    for (int i = MAX_OF(insn_index_at(insns, note->address + 1) - 1, 0); i < insns->count; i++) {
        Insn *insn = &insns->items[i];
        uint64_t end = insn->address + (uint64_t)insn->length;
        if (!first) first = insn;
        if (end > note->address + HEX_STEP) break;
        if (note->safepoint ? insn->op == OP_CALL : wants_branch && insn->op == OP_BRANCH)
            return insn;
    }
    return first;
}

static void attach_rounded(const Isa *isa, Insns *insns, const Note *note) {
    Insn *relocated = note->reloc ? starting_in_step(isa, insns, note) : NULL;
    if (relocated) relocated->note.reloc = note->reloc;
    if (!note->site) return;
    bool is_poll = relocated && same(note->reloc, "poll");
    Insn *described = is_poll ? relocated : ending_in_step(insns, note);
    if (!described || (described->note.safepoint && !note->safepoint)) return;
    described->note.site = note->site;
    described->note.bytecode = note->bytecode;
    described->note.safepoint = note->safepoint;
}

// Several words may have been joined into one instruction. Its relocation is then on the first, and
// its bytecode on the last.
static void attach_to_word(Insns *insns, const Note *note) {
    int index = insn_index_at(insns, note->address + 1) - 1;
    Insn *insn = index >= 0 ? &insns->items[index] : NULL;
    if (!insn || note->address - insn->address >= (uint64_t)insn->length) return;
    Note *whole = &insn->note;
    if (!whole->reloc) whole->reloc = note->reloc;
    if (!whole->target) whole->target = note->target;
    if (!whole->faults_to) whole->faults_to = note->faults_to;
    if (note->site && (note->safepoint || !whole->safepoint)) {
        whole->site = note->site;
        whole->bytecode = note->bytecode;
    }
    whole->safepoint |= note->safepoint;
    whole->heat += note->heat;
}

void notes_attach(const Body *body, Insns *insns) {
    const Isa *isa = isa_for(body->arch);
    vec_each (note, body->notes) {
        int index = insn_index_at(insns, note->address);
        bool is_exact = index < insns->count && insns->items[index].address == note->address;
        if (isa->word_bytes) {
            attach_to_word(insns, note);
        } else if (body->notes_rounded) {
            attach_rounded(isa, insns, note);
            if (is_exact) insns->items[index].note.heat = note->heat; // samples are not rounded
        } else if (is_exact) {
            insns->items[index].note = *note;
        }
    }
}
