// Intel syntax, read and written.
#include "normalizer/isa/x86.h"

#include <stdlib.h>

static const struct {
    const char *name;
    int bits;
} sizes[] = {{"byte", 8},   {"word", 16},     {"dword", 32},    {"qword", 64},   {"tbyte", 80},
             {"xword", 80}, {"xmmword", 128}, {"ymmword", 256}, {"zmmword", 512}};

const char *x86_size_name(int bits) {
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i].bits == bits) return sizes[i].name;
    }
    return NULL;
}

void x86_print_register(Text *text, Reg reg) {
    if (reg.kind == REG_VECTOR) {
        text_format(text, "%cmm%d", "xyz"[(reg.bits >= 256) + (reg.bits >= 512)], reg.number);
    } else if (reg.kind == REG_MASK) {
        text_format(text, "k%d", reg.number);
    } else {
        static const char *const suffixes[] = {"b", "w", "d", ""};
        text_format(text, "r%d%s", reg.number,
                    suffixes[(reg.bits >= 16) + (reg.bits >= 32) + (reg.bits >= 64)]);
    }
}

Reg x86_general_register(int number, int bits) {
    RegKind kind = number == X86_R15 ? REG_THREAD : REG_GENERAL;
    return (Reg){(uint8_t)(number == X86_RSP ? REG_STACK : kind), (uint8_t)number, (uint16_t)bits};
}

// r8 to r31 with their suffixes, xmm, ymm, zmm and k.
static Reg numbered_register(const char *word) {
    const char *digits = word + strcspn(word, "0123456789");
    int number = 0;
    const char *suffix = scan_int(digits, &number);
    if (!suffix || number >= REGS_PER_KIND) return (Reg){0};
    if (digits - word == 3 && word[0] >= 'x' && starts_with(word + 1, "mm"))
        return (Reg){REG_VECTOR, (uint8_t)number, (uint16_t)(128 << (word[0] - 'x'))};
    if (digits - word != 1) return (Reg){0};
    if (*word == 'k') return (Reg){REG_MASK, (uint8_t)number, 64};
    const char *width = strchr("bwd", *suffix);
    return *word == 'r' && width ? x86_general_register(number, 64 >> strlen(width)) : (Reg){0};
}

static Reg parse_register(const char *word) {
    static const char names[][4][4] = {
        {"al", "ax", "eax", "rax"},  {"cl", "cx", "ecx", "rcx"},  {"dl", "dx", "edx", "rdx"},
        {"bl", "bx", "ebx", "rbx"},  {"spl", "sp", "esp", "rsp"}, {"bpl", "bp", "ebp", "rbp"},
        {"sil", "si", "esi", "rsi"}, {"dil", "di", "edi", "rdi"},
    };
    Reg reg = numbered_register(word);
    if (reg.kind != REG_NONE || strlen(word) > 3) return reg;
    for (int number = 0; number < COUNT_OF(names); number++) {
        for (int width = 0; width < 4; width++) {
            if (memcmp(names[number][width], word, 4) == 0)
                return x86_general_register(number, 8 << width);
        }
    }
    return same(word, "rip") ? (Reg){REG_PC, 0, 64} : reg;
}

typedef struct {
    char text[24]; // zero-padded
} Word;

static const char *read_word(const char *at, Word *word) {
    *word = (Word){0};
    at = skip_blanks(at);
    for (size_t length = 0; is_letter(*at) || is_digit(*at); at++) {
        if (length < sizeof word->text - 1) word->text[length++] = *at;
    }
    return skip_blanks(at);
}

static uint64_t signed_number(const Word *word, bool negative) {
    uint64_t value = strtoull(word->text, NULL, starts_with(word->text, "0x") ? 16 : 10);
    return negative ? 0 - value : value;
}

static const char *read_address_term(const char *at, bool negative, Operand *memory) {
    Word word;
    at = read_word(at, &word);
    if (is_digit(word.text[0])) {
        memory->value = (int64_t)((uint64_t)memory->value + signed_number(&word, negative));
        return at;
    }
    Reg reg = parse_register(word.text);
    if (reg.kind == REG_NONE) return NULL;
    if (*at != '*' && memory->reg.kind == REG_NONE && reg.kind != REG_VECTOR) {
        memory->reg = reg;
        return at;
    }
    memory->index = reg;
    memory->scale = 1;
    if (*at != '*') return at;
    at = read_word(at + 1, &word);
    memory->scale = (uint8_t)signed_number(&word, false);
    return at;
}

// "rdx + r9*4 - 0x10]"
static const char *read_address(const char *at, Operand *memory) {
    memory->kind = OPERAND_MEMORY;
    while (at && *at != ']') {
        bool negative = *at == '-';
        at = read_address_term(at + (negative || *at == '+'), negative, memory);
    }
    return at ? at + 1 : NULL;
}

// "{k1} {z}" or "{1to16}"
static const char *read_decorations(const char *at, Operand *operand) {
    while (at && *(at = skip_blanks(at)) == '{') {
        Word word;
        at = read_word(at + 1, &word);
        if (*at++ != '}') return NULL;
        int lanes = 0;
        if (same(word.text, "z")) operand->zeroing = true;
        if (word.text[0] == 'k') operand->mask = parse_register(word.text);
        if (starts_with(word.text, "1to") && scan_int(word.text + 3, &lanes))
            operand->broadcast = (uint8_t)lanes;
    }
    return at;
}

// "dword ptr". A segment after it is dropped, since HotSpot uses segments only in padding.
static const char *read_size(const char *at, Operand *operand) {
    Word word;
    const char *rest = read_word(at, &word);
    if (!starts_with(rest, "ptr ")) return at;
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        if (same(sizes[i].name, word.text)) operand->bits = (uint16_t)sizes[i].bits;
    }
    rest += strlen("ptr ");
    return is_letter(rest[0]) && rest[1] == 's' && rest[2] == ':' ? rest + 3 : rest;
}

static const char *read_operand(Arena *arena, const char *at, Operand *operand) {
    at = read_size(skip_blanks(at), operand);
    if (*at == '[') return read_decorations(read_address(at + 1, operand), operand);
    bool negative = *at == '-';
    Word word;
    const char *rest = read_word(at + negative, &word);
    if (is_digit(word.text[0])) {
        *operand =
            (Operand){.kind = OPERAND_IMMEDIATE, .value = (int64_t)signed_number(&word, negative)};
        return rest;
    }
    *operand = (Operand){.kind = OPERAND_REGISTER, .reg = parse_register(word.text)};
    if (operand->reg.kind != REG_NONE) return read_decorations(rest, operand);
    rest = at + strcspn(at, ",");
    *operand = (Operand){.kind = OPERAND_OTHER, .symbol = arena_slice(arena, at, rest)};
    return rest;
}

// Disassemblers write the same 32 bits as 0xffffffe4 or as -28.
static void sign_extend_immediates(Insn *insn) {
    const Operand *first = &insn->operands[0];
    int bits = first->kind == OPERAND_MEMORY ? first->bits : first->reg.bits;
    if (bits < 8 || bits > 32) return;
    for (Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        int64_t range = INT64_C(1) << bits;
        if (operand->kind == OPERAND_IMMEDIATE && operand->value >= range / 2 &&
            operand->value < range)
            operand->value -= range;
    }
}

bool x86_parse_intel(Arena *arena, const char *mnemonic, const char *operands, Insn *insn) {
    if (same(mnemonic, "movabs")) mnemonic = "mov";
    size_t length = strlen(mnemonic);
    if (length >= sizeof insn->mnemonic) return false;
    memcpy(insn->mnemonic, mnemonic, length + 1);
    for (const char *at = skip_blanks(operands); *at; at += *at == ',') {
        if (insn->operand_count == MAX_OPERANDS) return false;
        Operand *operand = &insn->operands[insn->operand_count++];
        at = read_operand(arena, at, operand);
        if (!at || (*at && *at != ',')) return false;
        if (operand->reg.kind == REG_PC)
            operand->value =
                (int64_t)((uint64_t)operand->value + insn->address + (uint64_t)insn->length);
    }
    sign_extend_immediates(insn);
    return true;
}
