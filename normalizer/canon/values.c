// Decides which numbers in the code are the VM's. In order of trust: an address inside the body, a
// relocation, a name from the plugin, an idiom of the architecture, and last a number that lies
// near the code and is used as only an address would be.
#include "normalizer/canon/symbols.h"

#include "normalizer/names.h"
#include "normalizer/plugin_protocol.h"

static const uint8_t *constant_at(const Body *body, int64_t address, int size) {
    if (!body_has_constant_at(body, address) || body->address - (uint64_t)address < (uint64_t)size)
        return NULL;
    return body->pool.items + body->pool.count - (body->address - (uint64_t)address);
}

bool body_read_pointer(const Body *body, int64_t address, int64_t *value) {
    const uint8_t *bytes = constant_at(body, address, sizeof *value);
    uint64_t pointer = 0;
    for (int i = 7; bytes && i >= 0; i--) pointer = pointer << 8 | bytes[i];
    *value = (int64_t)pointer;
    return bytes != NULL;
}

static const char *name_constant(Arena *arena, const Body *body, const Operand *operand) {
    int64_t entry = 0;
    if (body_read_pointer(body, operand->value, &entry) && body_has_code_at(body, entry))
        return SYMBOL_JUMP_TABLE;
    int size = operand->bits / 8;
    const uint8_t *bytes = size ? constant_at(body, operand->value, size) : NULL;
    if (!bytes) return "constants";
    Text text = text_new(arena);
    text_add(&text, "const(0x");
    while (size--) text_add_hex(&text, bytes + size, 1);
    text_add_char(&text, ')');
    return text.data;
}

// "'java/lang/String'", "'java/lang/Object'[]", "{type array int}", "{type array int}[]" or "[I"
static const char *type_in(Arena *arena, const char *text) {
    const char *primitive = after_prefix(text, "{type array ");
    const char *start = primitive ? primitive : text + (*text == '\'');
    const char *end = start + strcspn(start, "'})");
    const char *name = name_of_type(arena, arena_slice(arena, start, end));
    const char *brackets = end + (*end != '\0');
    return arena_format(arena, "%s%s%.*s", name, primitive ? "[]" : "", (int)strspn(brackets, "[]"),
                        brackets);
}

// "a 'java/lang/Class' = 'K')", "\"text\")", "a 'K')" or "[I)"
static const char *name_object(Arena *arena, const char *text) {
    if (*text == '"')
        return arena_format(arena, "string(%s%s", text, ends_with(text, ")") ? "" : ")");
    const char *mirrored = after_prefix(text, "a 'java/lang/Class' = ");
    if (mirrored) return arena_format(arena, "class(%s)", type_in(arena, mirrored));
    return arena_format(arena, "object(%s)",
                        type_in(arena, starts_with(text, "a ") ? text + 2 : text));
}

static const char *name_from_reloc(Arena *arena, const char *reloc) {
    if (starts_with(reloc, "oop(")) return name_object(arena, reloc + strlen("oop("));
    const char *metadata = after_prefix(reloc, "metadata(");
    if (metadata && is_one_of(metadata, "'* {type*"))
        return arena_format(arena, "klass(%s)", type_in(arena, metadata));
    if (metadata) return "metadata";
    if (starts_with(reloc, "poll")) return "polling_page";
    if (starts_with(reloc, "barrier")) return "barrier";
    return is_one_of(reloc, "section_word* internal_word*") ? "constants" : PLUGIN_MAPPED;
}

static const char *name_from_target(const char *target) {
    if (same(target, "word_map_base")) return SYMBOL_CARD_TABLE;
    return starts_with(target, "Stub::") ? target + strlen("Stub::") : target;
}

static bool is_absolute(const Operand *operand) {
    return operand->kind == OPERAND_MEMORY &&
           (operand->reg.kind == REG_PC ||
            (operand->reg.kind == REG_NONE && operand->index.kind == REG_NONE));
}

// The one operand that could hold an address, or NULL.
static Operand *address_operand(Insn *insn) {
    Operand *immediate = NULL;
    for (Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        if (is_absolute(operand)) return operand;
        if (operand->kind == OPERAND_IMMEDIATE) immediate = operand;
    }
    return immediate;
}

static bool is_next_used_as_address(const Insns *insns, int index) {
    enum { LOOK_AHEAD = 8 };
    Reg reg = insns->items[index].operands[0].reg;
    for (int i = index + 1; i < MIN_OF(index + LOOK_AHEAD, insns->count); i++) {
        const Insn *insn = &insns->items[i];
        const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
        if (memory && !insn->computes_address &&
            (reg_same(memory->reg, reg) || reg_same(memory->index, reg)))
            return true;
        if (insn_transfers_control(insn)) return reg_same(insn->operands[0].reg, reg);
        if (insn_writes(insn, reg)) return false;
    }
    return false;
}

static bool looks_like_address(const Body *body, const Insns *insns, int index, int64_t value) {
    const uint64_t page = 4096;
    if (!isa_for(body->arch)->could_be_address(body, value)) return false;
    return (uint64_t)value % page == 0 || is_next_used_as_address(insns, index);
}

static const char *name_foreign(Arena *arena, const Body *body, const Insns *insns, int index,
                                const Operand *operand) {
    const Note *note = &insns->items[index].note;
    bool reloc_says_more = note->reloc && is_one_of(note->reloc, "oop* metadata* poll*");
    if (note->target && !reloc_says_more) return name_from_target(note->target);
    if (note->reloc) return name_from_reloc(arena, note->reloc);
    return is_absolute(operand) || looks_like_address(body, insns, index, operand->value)
               ? PLUGIN_MAPPED
               : NULL;
}

void symbols_name_values(Arena *arena, const Body *body, const Isa *isa, Insns *insns) {
    for (int i = 0; i < insns->count; i++) {
        Operand *operand = address_operand(&insns->items[i]);
        // A decoder may know a value for the VM's by the instructions that hold it.
        if (!operand ||
            (operand->varies && !insns->items[i].note.reloc && !insns->items[i].note.target))
            continue;
        if (body_has_constant_at(body, operand->value)) {
            operand->symbol = name_constant(arena, body, operand);
        } else if (body_has_code_at(body, operand->value) && !insns->items[i].note.target) {
            operand->symbol = "pc";
        } else {
            operand->symbol = name_foreign(arena, body, insns, i, operand);
            operand->varies = operand->symbol != NULL;
        }
    }
    isa->name_idioms(body, insns);
}
