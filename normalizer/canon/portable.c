#include "normalizer/canon/portable.h"

#include "normalizer/canon/excerpt.h"
#include "normalizer/canon/resolve.h"
#include "normalizer/canon/symbols.h"
#include "normalizer/plugin_protocol.h"

#include <inttypes.h>
#include <stdlib.h>

// "-0x10", "16" or "0ffh". Returns where it ends.
static const char *read_number(const char *at, uint64_t *value) {
    bool negative = *at == '-';
    const char *digits = skip_blanks(at + negative), *end = digits;
    while (is_digit(*end) || is_letter(*end)) end++;
    bool is_hex = starts_with(digits, "0x") || end[-1] == 'h';
    *value = strtoull(digits, NULL, is_hex ? 16 : 10);
    if (negative) *value = 0 - *value;
    return end;
}

static bool starts_number(const char *text, const char *at) {
    if (*at == '-') return is_digit(*skip_blanks(at + 1));
    return is_digit(*at) && at > text && !is_letter(at[-1]) && !is_digit(at[-1]);
}

// The counterpart of Isa.patch for text. A distance from the instruction is changed only to clear
// it, since it stays right when the body moves.
static const char *patch_text(Arena *arena, const char *text, const Insn *insn,
                              const Operand *operand, int64_t value) {
    uint64_t next = insn->address + (uint64_t)insn->length, old = (uint64_t)operand->value;
    for (const char *at = text; *at; at++) {
        if (!starts_number(text, at)) continue;
        uint64_t number = 0;
        const char *end = read_number(at, &number);
        bool is_distance = (operand->reg.kind == REG_PC || operand->kind == OPERAND_TARGET) &&
                           (uint32_t)number == (uint32_t)(old - next) && number != old;
        if (is_distance && value) return text;
        if (is_distance || (uint32_t)number == (uint32_t)old) {
            // In Intel syntax the sign is what joins a displacement to its base.
            const char *plus = *at == '-' && memchr(text, '[', (size_t)(at - text)) ? "+" : "";
            return arena_format(arena, "%.*s%s0x%" PRIx64 "%s", (int)(at - text), text, plus,
                                (uint64_t)value, end);
        }
        at = end - 1;
    }
    return text;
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
        bool reloc_tells = insn->note.reloc && !same(operand->symbol, SYMBOL_CARD_TABLE);
        return reloc_tells && operand->kind == OPERAND_IMMEDIATE ? NULL : operand->symbol;
    }
    if (insn->role == ROLE_HALT) return "halt";
    return is_one_of(insn->note.target, "Stub::*") ? insn->note.target : PLUGIN_MAPPED;
}

// `copy` has the instruction as its last row, or among its bytes.
static void patch(Arena *arena, const Body *body, Body *copy, const Insn *insn,
                  const Operand *operand, int64_t value) {
    const Isa *isa = isa_for(body->arch);
    if (!copy->rows.count) {
        isa->patch(insn, operand, value, copy->code.items + (insn->address - body->address));
    } else if (!isa->store_rows) {
        TextRow *row = &vec_last(copy->rows);
        row->text = patch_text(arena, row->text, insn, operand, value);
    }
}

static void make_insn_portable(Arena *arena, const Body *body, Body *copy, const Insn *insn) {
    Note note = insn->note;
    note.address = (uint64_t)moved(body, (int64_t)insn->address);
    note.target = NULL;
    if (note.faults_to) note.faults_to = (uint64_t)moved(body, (int64_t)note.faults_to);
    for (const Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        bool is_own =
            body_has_code_at(body, operand->value) || body_has_constant_at(body, operand->value);
        if (operand->varies || (insn->op == OP_PADDING && operand->kind == OPERAND_MEMORY)) {
            patch(arena, body, copy, insn, operand, 0);
            if (operand->varies) note.target = name_to_keep(insn, operand);
        } else if (is_own && (operand->kind == OPERAND_IMMEDIATE || body->rows.count)) {
            patch(arena, body, copy, insn, operand, moved(body, operand->value));
        }
    }
    if (note.target) note.target = arena_string(arena, note.target);
    if (!note_is_empty(&note)) vec_push(arena, copy->notes, note);
}

// An instruction may have had a row for each of its prefixes, or of its words.
static void take_rows(Arena *arena, const Body *body, Body *copy, const Insn *insn, int *next) {
    const Isa *isa = isa_for(body->arch);
    int first = copy->rows.count;
    Strings parts = {0};
    while (*next < body->rows.count &&
           body->rows.items[*next].address < insn->address + (uint64_t)insn->length) {
        TextRow row = body->rows.items[(*next)++];
        row.address = (uint64_t)moved(body, (int64_t)row.address);
        vec_push(arena, copy->rows, row);
        vec_push(arena, parts, row.text);
    }
    if (!parts.count) return;
    if (isa->store_rows) {
        isa->store_rows(arena, body, insn, PORTABLE_ADDRESS - body->address,
                        copy->rows.items + first, parts.count);
        return;
    }
    copy->rows.count = first + 1;
    vec_last(copy->rows).length = insn->length;
    Strings words = strings_split(arena, strings_join(arena, &parts, " "), " \t");
    vec_last(copy->rows).text = strings_join(arena, &words, " ");
}

static Body *copy_of(Arena *arena, const Body *body, const Insns *insns) {
    Body *copy = arena_copy(arena, body, sizeof *body);
    copy->address = PORTABLE_ADDRESS;
    copy->code.items = arena_copy(arena, body->code.items, (size_t)body->code.count);
    copy->pool.items = arena_copy(arena, body->pool.items, (size_t)body->pool.count);
    copy->rows = (TextRows){0};
    copy->notes = (Notes){0};
    copy->notes_rounded = false;
    move_jump_tables(body, copy);
    int next_row = 0;
    vec_each (insn, *insns) {
        if (body->rows.count) take_rows(arena, body, copy, insn, &next_row);
        make_insn_portable(arena, body, copy, insn);
    }
    return copy;
}

Body *body_make_portable(Arena *arena, const Body *body, Error *error) {
    Arena scratch = {0};
    Insns insns = {0};
    bool resolved = body_resolve(&scratch, body, &insns, error);
    const char *missing = resolved ? excerpt_mark(&scratch, body, &insns).missing : NULL;
    if (missing)
        error_set(
            error,
            "the code of %s cannot be saved: %s. Check that the disk has room, and if the JDK "
            "has an hsdis library of its own, move that away.",
            body->name, missing);
    Body *copy = resolved && !missing ? copy_of(arena, body, &insns) : NULL;
    arena_free(&scratch);
    return copy;
}
