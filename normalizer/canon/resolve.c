#include "normalizer/canon/resolve.h"

#include "normalizer/canon/notes.h"
#include "normalizer/canon/symbols.h"

// C1 puts its throws one after another behind the code, each a call that never returns. So the next
// instruction is where some branch or null check leads.
static void mark_c1_throws(Arena *arena, Insns *insns) {
    bool *is_entered = NEW_ARRAY(arena, bool, insns->count + 1);
    vec_each (insn, *insns) {
        if (insn->note.faults_to) is_entered[insn_index_at(insns, insn->note.faults_to)] = true;
        if (insn->operands[0].kind == OPERAND_TARGET && insn->role == ROLE_NONE)
            is_entered[insn_index_at(insns, (uint64_t)insn->operands[0].value)] = true;
    }
    for (int i = 0; i + 1 < insns->count; i++) {
        Insn *call = &insns->items[i];
        if (call->op != OP_CALL || !call->note.safepoint) continue;
        if (call->role == ROLE_JAVA_CALL || call->role == ROLE_ALLOCATE || call->role == ROLE_LOCK)
            continue;
        bool ends_path = is_entered[i + 1] || call[1].op == OP_PADDING;
        if (ends_path || is_one_of(call->callee, "throw*")) call->role = ROLE_TRAP;
    }
}

// Where a class is not loaded yet, C1 jumps to a stub that writes the real instruction over the
// jump and goes back to it. That is no loop: what runs next is the code after the jump.
static void skip_c1_patch_sites(Insns *insns) {
    for (int i = 1; i < insns->count; i++) {
        Operand *back = &insns->items[i].operands[0];
        if (insns->items[i].op != OP_JUMP || back->kind != OPERAND_TARGET) continue;
        const Insn *call = &insns->items[i - 1];
        int at = insn_index_at(insns, (uint64_t)back->value);
        if (call->op != OP_CALL || at >= i) continue;
        const Insn *site = &insns->items[at];
        if (site->op == OP_JUMP && (uint64_t)site->operands[0].value == call->address)
            back->value = (int64_t)site[1].address;
    }
}

bool body_resolve(Arena *arena, const Body *body, Insns *insns, Error *error) {
    const Isa *isa = isa_for(body->arch);
    if (same(body->damage, BODY_TOO_LARGE) || body->code.count > MAX_CODE_BYTES ||
        body->rows.count > MAX_ROWS)
        return fail(error, BODY_REFUSAL, body->name);
    if (!isa->decode(arena, body, insns, error)) return false;
    notes_attach(body, insns);
    symbols_name_values(arena, body, isa, insns);
    symbols_name_calls(arena, body, isa, insns);
    if (!same(body->compiler, "c1")) return true;
    mark_c1_throws(arena, insns);
    skip_c1_patch_sites(insns);
    return true;
}

bool insn_falls_through(const Insn *insn) {
    return insn->op != OP_JUMP && insn->op != OP_RETURN && insn->op != OP_STOP &&
           insn->role != ROLE_TRAP && insn->role != ROLE_HALT;
}

static bool is_halt(const Insn *insn) { return insn->op == OP_STOP || insn->role == ROLE_HALT; }

static Numbering branch_targets(Arena *arena, const Insns *insns) {
    Numbering targets = {0};
    vec_each (branch, *insns) {
        if (branch->operands[0].kind == OPERAND_TARGET && !branch->operands[0].symbol)
            numbering_add(arena, &targets, (uint64_t)branch->operands[0].value);
    }
    return targets;
}

void insns_drop_padding(Insns *insns) {
    Arena scratch = {0};
    Numbering targets = {0}; // few methods need them
    bool knows_targets = false;
    int kept = 0;
    vec_each (insn, *insns) {
        const Insn *previous = kept ? &insns->items[kept - 1] : NULL;
        // An OSR body starts with a halt too, at the ordinary entry that it does not have.
        bool is_dead = is_halt(insn) && !(previous && insn_falls_through(previous));
        if (is_dead && previous && previous->role != ROLE_TRAP && !is_halt(previous)) {
            if (!knows_targets) targets = branch_targets(&scratch, insns);
            knows_targets = true;
            is_dead = numbering_find(&targets, insn->address) < 0;
        }
        if (insn->op != OP_PADDING && !is_dead) insns->items[kept++] = *insn;
    }
    insns->count = kept;
    arena_free(&scratch);
}
