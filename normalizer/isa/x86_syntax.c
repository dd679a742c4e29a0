// Operands, in the Intel syntax of binutils, Capstone, LLVM and FCML and in their AT&T syntax.
#include "normalizer/isa/x86.h"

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
    const char *width = strchr("bwd", *suffix == 'l' ? 'b' : *suffix); // FCML has r8l for r8b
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
    if (is_one_of(word, "ah ch dh bh")) return x86_general_register((int)strcspn("acdb", word), 8);
    return same(word, "rip") ? (Reg){REG_PC, 0, 64} : reg;
}

typedef struct {
    char text[24]; // in lower case, and zero-padded
} Word;

static const char *read_word(const char *at, Word *word) {
    *word = (Word){0};
    at = skip_blanks(at);
    for (size_t length = 0; is_letter(*at) || is_digit(*at); at++) {
        if (length < sizeof word->text - 1) word->text[length++] = (char)(*at | 0x20);
    }
    return skip_blanks(at);
}

// "-0x10", "16" or "0ffh"
const char *x86_read_number(const char *at, int64_t *value) {
    bool negative = *at == '-';
    at = skip_blanks(at + negative);
    if (!is_digit(*at)) return NULL;
    bool has_prefix = at[0] == '0' && at[1] == 'x';
    const char *digits = at + (has_prefix ? 2 : 0), *end = digits;
    while (hex_digit(*end) >= 0) end++;
    bool has_suffix = !has_prefix && *end == 'h';
    uint64_t number = 0, base = has_prefix || has_suffix ? 16 : 10;
    for (at = digits; at < end; at++) {
        if ((uint64_t)hex_digit(*at) >= base) return NULL;
        number = number * base + (uint64_t)hex_digit(*at);
    }
    *value = (int64_t)(negative ? 0 - number : number);
    return end > digits ? skip_blanks(end + has_suffix) : NULL;
}

const char *x86_read_register(const char *at, Reg *reg) {
    Word word;
    at = read_word(at, &word);
    *reg = parse_register(word.text);
    // binutils shows an empty index field as a register.
    return reg->kind != REG_NONE || is_one_of(word.text, "riz eiz") ? at : NULL;
}

// "{k1} {z}" or "{1to16}". A rounding mode is dropped, since dialects put it in different places.
const char *x86_read_decorations(const char *at, Operand *operand) {
    while (at && *(at = skip_blanks(at)) == '{') {
        Word word;
        read_word(at + 1 + (at[1] == '%'), &word);
        at = after_marker(at, "}");
        int lanes = 0;
        if (same(word.text, "z")) operand->zeroing = true;
        if (word.text[0] == 'k') operand->mask = parse_register(word.text);
        if (starts_with(word.text, "1to") && scan_int(word.text + 3, &lanes))
            operand->broadcast = (uint8_t)lanes;
    }
    return at;
}

// A segment is dropped, since HotSpot uses segments only in padding and string instructions.
static const char *skip_segment(const char *at) {
    const char *name = at + (*at == '%');
    return is_letter(name[0]) && name[1] == 's' && name[2] == ':' ? name + 3 : at;
}

// The x87 stack is not allocated, and dialects disagree on which of its registers they name.
static const char *read_x87_register(const char *at, Operand *operand) {
    if (!starts_with(at, "st")) return NULL;
    *operand = (Operand){.kind = OPERAND_OTHER, .symbol = "st"};
    return at + 2 + strspn(at + 2, "(01234567) ");
}

static const char *read_register_operand(const char *at, Operand *operand) {
    operand->kind = OPERAND_REGISTER;
    const char *end = x86_read_register(at, &operand->reg);
    return end ? end : read_x87_register(at, operand);
}

static const char *read_scale(const char *at, Operand *memory) {
    int64_t scale = 0;
    at = x86_read_number(skip_blanks(at), &scale);
    memory->scale = (uint8_t)scale;
    return at;
}

// "rdx", "+ r9*4", "+ 4*r9" or "- 0x10"
static const char *read_address_term(const char *at, Operand *memory) {
    at = skip_blanks(at + (*at == '+'));
    int64_t number = 0;
    const char *end = x86_read_number(at, &number);
    if (end && *end == '*') {
        memory->scale = (uint8_t)number;
        return x86_read_register(end + 1, &memory->index);
    }
    memory->value = (int64_t)((uint64_t)memory->value + (uint64_t)number);
    if (end) return end;
    Reg reg;
    end = x86_read_register(at, &reg);
    if (end && *end != '*' && memory->reg.kind == REG_NONE && reg.kind != REG_VECTOR) {
        memory->reg = reg;
        return end;
    }
    memory->index = reg;
    memory->scale = 1;
    return end && *end == '*' ? read_scale(end + 1, memory) : end;
}

// "dword ptr", or "DWORD BCST" for an element that is broadcast
static const char *read_size(const char *at, Operand *operand) {
    Word size, pointer;
    const char *rest = read_word(read_word(at, &size), &pointer);
    if (!is_one_of(pointer.text, "ptr bcst")) return at;
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        if (same(sizes[i].name, size.text)) operand->bits = (uint16_t)sizes[i].bits;
    }
    operand->broadcast = pointer.text[0] == 'b';
    return rest;
}

const char *x86_read_intel_operand(const char *at, Operand *operand) {
    if (starts_with(at, "indirect ")) at += strlen("indirect "); // FCML's word
    const char *start = at;
    at = skip_segment(read_size(at, operand));
    if (*at == '[') {
        operand->kind = OPERAND_MEMORY;
        for (at++; at && *at != ']';) at = read_address_term(at, operand);
        return at ? at + 1 : NULL;
    }
    if (is_letter(*at)) return read_register_operand(at, operand);
    operand->kind = at == start ? OPERAND_IMMEDIATE : OPERAND_MEMORY;
    return x86_read_number(at, &operand->value);
}

// "%rdx,%r9,4)", in which any part may be missing
static const char *read_att_address(const char *at, Operand *memory) {
    if (*at == '%') at = x86_read_register(at + 1, &memory->reg);
    if (at && *at == ',') {
        at = skip_blanks(at + 1);
        at = *at == '%' ? x86_read_register(at + 1, &memory->index) : NULL;
        memory->scale = 1;
    }
    if (at && *at == ',') at = read_scale(at + 1, memory);
    return at && *at == ')' ? at + 1 : NULL;
}

const char *x86_read_att_operand(const char *at, bool is_branch, Operand *operand) {
    bool is_indirect = *at == '*';
    at = skip_segment(at + is_indirect);
    if (*at == '%') return read_register_operand(at + 1, operand);
    operand->kind = OPERAND_IMMEDIATE;
    if (*at == '$') return x86_read_number(at + 1, &operand->value);
    if (*at != '(') at = x86_read_number(at, &operand->value);
    if (!at || (is_branch && !is_indirect && *at != '(')) return at;
    operand->kind = OPERAND_MEMORY;
    return *at == '(' ? read_att_address(at + 1, operand) : at;
}
