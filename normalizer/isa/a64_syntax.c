// Reads AArch64 text as binutils, LLVM and Capstone print it. Each reader takes a place in the text
// and returns where its part ends, or NULL; given NULL, it passes that on.
#include "normalizer/isa/a64.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const char *original; // `lower` is a copy of it in lower case
    char lower[A64_TEXT_BYTES];
    A64Targets targets;
    Insn *insn;
} Parser;

static const char *expect(const char *at, char mark) {
    if (!at) return NULL;
    at = skip_blanks(at);
    return *at == mark ? skip_blanks(at + 1) : NULL;
}

static const char *read_integer(const char *at, int64_t *value) {
    if (!at) return NULL;
    at += *at == '#';
    bool negative = *at == '-';
    at += negative;
    if (!is_digit(*at)) return NULL;
    unsigned base = at[0] == '0' && at[1] == 'x' ? 16 : 10;
    uint64_t size = 0;
    at += base == 16 ? 2 : 0;
    for (int digit; (digit = hex_digit(*at)) >= 0 && (unsigned)digit < base; at++)
        size = size * base + (unsigned)digit;
    *value = (int64_t)(negative ? 0 - size : size);
    return at;
}

// "#1.50000000" and "#1.500000000000000000e+00" are one number.
static const char *read_number(Parser *parser, const char *at, Operand *operand) {
    *operand = a64_immediate(0);
    const char *end = read_integer(at, &operand->value);
    if (!end || *end != '.') return end;
    char *rest = NULL;
    double value = strtod(at + (*at == '#'), &rest);
    *operand = (Operand){.kind = OPERAND_OTHER, .symbol = arena_format(parser->arena, "%g", value)};
    return rest;
}

static int compare_words(const void *word, const void *entry) { return strcmp(word, entry); }

// The words that most code has are not copied.
static const char *keep_word(Arena *arena, const char *start, const char *end) {
    static const char common[][12] = {"all",       "asr",  "cc",   "cs",    "eq",    "ge",   "gt",
                                      "hi",        "hs",   "ish",  "ishld", "ishst", "le",   "lo",
                                      "ls",        "lsl",  "lsr",  "lt",    "mi",    "ne",   "pl",
                                      "pstl1keep", "ror",  "sxtb", "sxth",  "sxtw",  "sxtx", "uxtb",
                                      "uxth",      "uxtw", "uxtx", "vc",    "vs",    "wzr",  "xzr"};
    char word[sizeof *common] = {0};
    memcpy(word, start, MIN_OF((size_t)(end - start), sizeof word - 1));
    const char *known = bsearch(word, common, COUNT_OF(common), sizeof *common, compare_words);
    return known ? known : arena_slice(arena, start, end);
}

// A condition, an option, the zero register, or a shift with its amount.
static const char *read_word(Parser *parser, const char *at, Operand *operand) {
    const char *end = at;
    while (is_letter(*end) || is_digit(*end) || *end == '_') end++;
    if (end == at) return NULL;
    *operand = (Operand){.kind = OPERAND_OTHER, .symbol = keep_word(parser->arena, at, end)};
    if (same(operand->symbol + 1, "zr")) operand->reg.bits = *at == 'x' ? 64 : 32;
    end = skip_blanks(end);
    return *end == '#' ? read_integer(end, &operand->value) : end;
}

static const char *read_lane(const char *at, Reg *reg) {
    int64_t lane = 0;
    if (!at || *at != '[') return at;
    at = expect(read_integer(at + 1, &lane), ']');
    reg->lane = (uint8_t)((lane & 63) + 1);
    return at;
}

// "v0.4s, v1.4s}" or "v0.4s-v3.4s}". The registers of a list are always consecutive.
static const char *read_list(const char *at, Operand *operand) {
    at = a64_read_register(at, &operand->reg);
    Reg last = operand->reg;
    for (const char *next; (next = expect(at, ',')) || (next = expect(at, '-'));)
        at = a64_read_register(next, &last);
    operand->following =
        (uint8_t)((last.number + REGS_PER_KIND - operand->reg.number) % REGS_PER_KIND);
    return read_lane(expect(at, '}'), &operand->reg);
}

// "w2, sxtw #2" or "#1, mul vl"
static const char *read_offset(Parser *parser, const char *at, Operand *memory) {
    const char *end = read_integer(at, &memory->value);
    if (!end) {
        end =
            starts_with(at + (*at != '\0'), "zr") ? at + 3 : a64_read_register(at, &memory->index);
        memory->scale = 1;
    }
    const char *modifier = expect(end, ',');
    if (!modifier) return end;
    if (starts_with(modifier, "mul vl")) {
        if (memory->value) memory->addressing = ADDRESS_IN_VECTORS;
        return modifier + strlen("mul vl");
    }
    Operand shift = {0};
    end = read_word(parser, modifier, &shift);
    if (same(shift.symbol, "sxtw")) memory->index.form |= A64_SIGNED;
    memory->scale = (uint8_t)(1 << (shift.value & 7));
    return end;
}

// "x1, #8]", "x1, #8]!", "x1], #8" or "x1], x2"
static const char *read_address(Parser *parser, const char *at, Operand *memory) {
    memory->kind = OPERAND_MEMORY;
    at = a64_read_register(at, &memory->reg);
    const char *offset = expect(at, ',');
    at = expect(offset ? read_offset(parser, offset, memory) : at, ']');
    if (expect(at, '!')) {
        memory->addressing = ADDRESS_STEPS_BEFORE;
        return expect(at, '!');
    }
    if (offset || !expect(at, ',')) return at;
    memory->addressing = ADDRESS_STEPS_AFTER;
    return read_offset(parser, expect(at, ','), memory);
}

// LLVM's "#16" is a distance and Capstone's an address. Code never lies as low as a distance is
// long, unless its addresses were made up; then only LLVM's can be right.
static int64_t address_meant(const Parser *parser, int64_t value) {
    bool is_page = same(parser->insn->mnemonic, "adrp");
    uint64_t from = parser->insn->address & ~(uint64_t)(is_page ? 0xfff : 0);
    uint64_t reach = UINT64_C(1) << (is_page ? 32 : 27);
    bool is_distance = parser->targets == A64_EITHER && (uint64_t)value + reach < 2 * reach;
    return is_distance ? (int64_t)(from + (uint64_t)value) : value;
}

// "#16", "0x0000ffff8c1e2f40", "Stub::name+72 0x0000ffff8c1e2f40" or "Stub::name"
static const char *read_target(Parser *parser, const char *at, Operand *target) {
    *target = (Operand){.kind = OPERAND_TARGET};
    if (read_integer(at, &target->value)) {
        if (*at == '#') target->value = address_meant(parser, target->value);
    } else if (is_letter(*at)) {
        const char *name = parser->original + (at - parser->lower), *address = strstr(at, " 0x");
        parser->insn->note.target = arena_slice(parser->arena, name, name + strcspn(name, "+ \t"));
        if (address) read_integer(address + 1, &target->value);
    } else {
        return NULL;
    }
    return at + strlen(at);
}

static const char *read_operand(Parser *parser, const char *at, bool is_target, Operand *operand) {
    if (*at == '[') return read_address(parser, expect(at, '['), operand);
    if (is_target) return read_target(parser, at, operand);
    if (*at == '{') return read_list(expect(at, '{'), operand);
    if (!is_letter(*at)) return read_number(parser, at, operand);
    const char *end = a64_read_register(at, &operand->reg);
    return end ? read_lane(end, &operand->reg) : read_word(parser, at, operand);
}

bool a64_parse(Arena *arena, const char *text, A64Targets targets, Insn *insn) {
    Parser parser;
    parser.arena = arena;
    parser.original = text = skip_blanks(text);
    parser.targets = targets;
    parser.insn = insn;
    size_t size = strnlen(text, sizeof parser.lower), length = strcspn(text, " \t");
    if (size == sizeof parser.lower || !is_letter(*text) || length >= sizeof insn->mnemonic)
        return false;
    for (size_t i = 0; i <= size; i++)
        parser.lower[i] = (char)(is_letter(text[i]) ? text[i] | 0x20 : text[i]);
    memcpy(insn->mnemonic, parser.lower, length);
    insn->mnemonic[length] = '\0';

    int target = a64_class_of(insn->mnemonic)->traits & A64_TARGET;
    for (const char *at = skip_blanks(parser.lower + length); *at;) {
        if (insn->operand_count == MAX_OPERANDS) return false;
        Operand *operand = &insn->operands[insn->operand_count++];
        at = read_operand(&parser, at, insn->operand_count == target, operand);
        if (at && *(at = skip_blanks(at))) at = expect(at, ',');
        if (!at) return false;
    }
    return insn->operand_count >= target;
}
