// Instructions from a disassembler's text. Capstone's own text, for code that came as bytes, goes
// the same way, so every dialect ends in the same spelling.
#include "normalizer/isa/memo.h"
#include "normalizer/isa/x86.h"

// Prefixes that change nothing, or only pad.
#define IDLE_PREFIXES "data16 data32 addr32 rex* cs ds es ss bnd notrack {*"
#define PREFIXES "lock rep repe repz repne repnz"

static const char *read_name(const char *at, char name[MNEMONIC_BYTES]) {
    size_t length = strcspn(at, " \t");
    if (!length || length >= MNEMONIC_BYTES - sizeof "repne") return NULL;
    memcpy(name, at, length);
    name[length] = '\0';
    return skip_blanks(at + length);
}

static const char *prefix_spelling(const char *name) {
    if (name[0] == 'l') return "lock ";
    return name[3] == 'n' ? "repne " : "rep ";
}

static const char *read_mnemonic(const char *at, char name[MNEMONIC_BYTES], const char **prefix) {
    *prefix = "";
    while ((at = read_name(at, name)) && *at && is_one_of(name, PREFIXES " " IDLE_PREFIXES)) {
        if (is_one_of(name, PREFIXES)) *prefix = prefix_spelling(name);
    }
    bool is_word = at && name[0] >= 'a' && name[0] <= 'z' &&
                   !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
    return is_word ? at : NULL;
}

static void reverse_operands(Insn *insn) {
    for (int low = 0, high = insn->operand_count - 1; low < high; low++, high--) {
        Operand kept = insn->operands[low];
        insn->operands[low] = insn->operands[high];
        insn->operands[high] = kept;
    }
}

static bool read_operands(const char *at, bool is_att, Insn *insn) {
    bool is_branch = is_one_of(insn->mnemonic, "j* call* loop* xbegin*");
    while (*at) {
        if (insn->operand_count == MAX_OPERANDS) return false;
        Operand operand = {0};
        bool is_rounding_mode = *at == '{';
        if (!is_rounding_mode)
            at = is_att ? x86_read_att_operand(at, is_branch, &operand)
                        : x86_read_intel_operand(at, &operand);
        at = x86_read_decorations(at, &operand);
        if (!at || (*at && *at != ',')) return false;
        if (!is_rounding_mode) insn->operands[insn->operand_count++] = operand;
        if (*at && !*(at = skip_blanks(at + 1))) return false;
    }
    if (is_att) reverse_operands(insn);
    return true;
}

// A displacement has 32 bits, which some dialects print without their sign.
static void resolve_addresses(Insn *insn) {
    for (Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        if (operand->kind != OPERAND_MEMORY) continue;
        if (operand->index.kind == REG_NONE) operand->scale = 0;
        if (operand->reg.kind != REG_NONE || operand->index.kind != REG_NONE)
            operand->value = (int32_t)operand->value;
        if (operand->reg.kind == REG_PC)
            operand->value =
                (int64_t)((uint64_t)operand->value + insn->address + (uint64_t)insn->length);
    }
}

bool x86_parse(const char *text, Insn *insn) {
    const char *prefix = NULL, *operands = read_mnemonic(text, insn->mnemonic, &prefix);
    if (!operands) return false;
    int size = x86_strip_suffix(insn->mnemonic);
    bool is_att = strpbrk(operands, "%$*") ? !strchr(operands, '[') : size && is_digit(*operands);
    if (!read_operands(operands, is_att, insn)) return false;
    resolve_addresses(insn);
    x86_respell(insn, size);
    if (*prefix && !same(insn->mnemonic, "ret")) {
        memmove(insn->mnemonic + strlen(prefix), insn->mnemonic, strlen(insn->mnemonic) + 1);
        memcpy(insn->mnemonic, prefix, strlen(prefix));
    }
    return true;
}

static bool parse_and_classify(const char *text, Insn *insn) {
    if (!x86_parse(text, insn)) return false;
    x86_classify(insn);
    return insn->operand_count || !insn_transfers_control(insn) || insn->op >= OP_RETURN;
}

// Returns where the address starts in a plain branch, which is all that such rows differ in.
static const char *plain_target(const char *text, int64_t *target) {
    if (*text != 'j' && !starts_with(text, "call")) return NULL;
    const char *operand = text;
    while (is_letter(*operand)) operand++;
    operand = skip_blanks(operand);
    const char *end = x86_read_number(operand, target);
    return end && !*end ? operand : NULL;
}

static bool recall_or_parse(const char *text, Insn *insn) {
    int64_t target = 0;
    const char *number = plain_target(text, &target);
    size_t size = number ? (size_t)(number - text) : strlen(text);
    bool is_known = false;
    Insn *known = strstr(text, "rip") ? NULL : memo_place(text, size, &is_known);
    if (!is_known || !known->length) {
        bool parsed = parse_and_classify(text, insn);
        if (known) *known = parsed ? *insn : (Insn){0};
        return parsed;
    }
    TextRow place = {insn->address, insn->length};
    *insn = *known;
    insn->address = place.address;
    insn->length = place.length;
    if (number) insn->operands[0].value = target;
    return true;
}

static void read_row(Arena *arena, const TextRow *row, Insn *insn) {
    insn->address = row->address;
    insn->length = row->length;
    if (recall_or_parse(row->text, insn)) return;
    Operand text = {.kind = OPERAND_OTHER, .symbol = arena_string(arena, row->text)};
    *insn = (Insn){row->address, row->length, ".text", 1, {text}, .unnamed = true};
}

// LLVM prints a branch's distance from the next instruction, and the others its address.
static void make_targets_absolute(const Body *body, Insns *insns) {
    const int64_t reach = INT32_MAX;
    int relative = 0, absolute = 0;
    vec_each (insn, *insns) {
        if (insn->operands[0].kind != OPERAND_TARGET) continue;
        int64_t value = insn->operands[0].value;
        uint64_t offset = insn->address + (uint64_t)insn->length - body->address;
        bool is_near = value >= -reach && value <= reach;
        absolute += !is_near || (uint64_t)value - body->address < body_size(body);
        relative += is_near && value &&
                    (body->address > UINT32_MAX || offset + (uint64_t)value < body_size(body));
    }
    vec_each (insn, *insns) {
        Operand *target = &insn->operands[0];
        if (relative > absolute && target->kind == OPERAND_TARGET)
            target->value =
                (int64_t)((uint64_t)target->value + insn->address + (uint64_t)insn->length);
    }
}

// LLVM may print a prefix on a line of its own.
static bool is_lone_prefix(const Body *body, const TextRow *row) {
    return !strpbrk(row->text, " \t") && row < &vec_last(body->rows) &&
           is_one_of(row->text, PREFIXES " data16 cs ds") &&
           row[1].address - row->address < X86_MAX_LENGTH;
}

void x86_read_rows(Arena *arena, const Body *body, Insns *insns) {
    insns->items = vec_reserve(arena, insns->items, insns->count, &insns->capacity,
                               body->rows.count, sizeof(Insn));
    vec_each (row, body->rows) {
        TextRow whole = *row;
        while (is_lone_prefix(body, row) && whole.length < X86_MAX_LENGTH) {
            row++;
            whole.text = arena_format(arena, "%s %s", whole.text, row->text);
            whole.length += row->length;
        }
        read_row(arena, &whole, &insns->items[insns->count++]);
    }
    make_targets_absolute(body, insns);
}
