#include "normalizer/canon/resolve.h"

#include "normalizer/canon/notes.h"
#include "normalizer/canon/symbols.h"
#include "normalizer/read/plugin_protocol.h"

bool body_resolve(Arena *arena, const Body *body, Insns *insns, Error *error) {
    const Isa *isa = isa_for(body->arch);
    if (body->damage)
        return fail(error,
                    "the code of %s cannot be read: %s. Capture it with `jitgate capture`, on a "
                    "JDK that has no hsdis of its own.",
                    body->name, body->damage);
    if (!isa->decode(arena, body, insns, error)) return false;
    notes_attach(body, insns);
    symbols_name_values(arena, body, isa, insns);
    symbols_name_calls(arena, body, isa, insns);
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

static int64_t moved(const Body *body, int64_t address) {
    return (int64_t)((uint64_t)address - body->address + PORTABLE_ADDRESS);
}

static void move_jump_tables(const Body *body, Body *copy) {
    for (int back = body->pool.count & ~7; back > 0; back -= 8) {
        int64_t entry = 0;
        if (!body_read_pointer(body, (int64_t)(body->address - (uint64_t)back), &entry) ||
            !body_has_code_at(body, entry))
            continue;
        for (int i = 0; i < 8; i++)
            copy->pool.items[copy->pool.count - back + i] =
                (uint8_t)((uint64_t)moved(body, entry) >> 8 * i);
    }
}

// The note that a cleared value needs, if its relocation does not already tell what it was.
static const char *name_to_keep(const Insn *insn, const Operand *operand) {
    if (operand->kind != OPERAND_TARGET) {
        if (insn->note.target && !same(operand->symbol, "inline_cache") &&
            !is_one_of(insn->note.reloc, "oop* metadata*"))
            return insn->note.target;
        return insn->note.reloc && operand->kind == OPERAND_IMMEDIATE ? NULL : operand->symbol;
    }
    if (insn->role == ROLE_HALT) return "halt";
    return is_one_of(insn->note.target, "Stub::*") ? insn->note.target : PLUGIN_MAPPED;
}

static Note make_insn_portable(const Body *body, const Insn *insn, uint8_t *bytes) {
    const Isa *isa = isa_for(body->arch);
    Note note = insn->note;
    note.address = (uint64_t)moved(body, (int64_t)insn->address);
    note.target = NULL;
    if (note.faults_to) note.faults_to = (uint64_t)moved(body, (int64_t)note.faults_to);
    for (const Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        bool is_own =
            body_has_code_at(body, operand->value) || body_has_constant_at(body, operand->value);
        if (operand->varies || (insn->op == OP_PADDING && operand->kind == OPERAND_MEMORY)) {
            isa->patch(insn, operand, 0, bytes);
            if (operand->varies) note.target = name_to_keep(insn, operand);
        } else if (operand->kind == OPERAND_IMMEDIATE && is_own) {
            isa->patch(insn, operand, moved(body, operand->value), bytes);
        }
    }
    return note;
}

Body *body_make_portable(Arena *arena, const Body *body, Error *error) {
    Arena scratch = {0};
    Insns insns = {0};
    Body *copy =
        body_resolve(&scratch, body, &insns, error) ? arena_copy(arena, body, sizeof *body) : NULL;
    if (copy) {
        copy->address = PORTABLE_ADDRESS;
        copy->code.items = arena_copy(arena, body->code.items, (size_t)body->code.count);
        copy->pool.items = arena_copy(arena, body->pool.items, (size_t)body->pool.count);
        copy->notes = (__typeof__(copy->notes)){0};
        copy->notes_rounded = false;
        move_jump_tables(body, copy);
        vec_each (insn, insns) {
            Note note =
                make_insn_portable(body, insn, copy->code.items + (insn->address - body->address));
            if (note.target) note.target = arena_string(arena, note.target);
            if (note.site || note.reloc || note.target || note.safepoint || note.faults_to)
                vec_push(arena, copy->notes, note);
        }
    }
    arena_free(&scratch);
    return copy;
}
