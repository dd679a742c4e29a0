// Canonical x86-64 text in AT&T syntax, as HotSpot's own hsdis writes it: the destination comes
// last, and a mnemonic has a size suffix only where no register gives the size away.
#include "normalizer/isa/reading.h"

typedef struct {
    const char *text;
    char size; // the suffix for its width: b, w, l, q, x, y or z; 0 if it has none
    bool is_memory, is_register;
} AttOperand;

// A name such as klass(a, b) or object(int[]) may hold any of the separators.
static const char *end_of_term(const char *at, const char *separators) {
    for (int depth = 0; *at && (depth || !strchr(separators, *at)); at++)
        depth += (*at == '(') - (*at == ')' && depth);
    return at;
}

// The register's size suffix, or 0 if the word is no register.
static char register_size(const char *word) {
    if (is_one_of(word, "sp thread heap_base pc")) return 'q';
    bool is_vector = word[0] >= 'x' && word[0] <= 'z' && starts_with(word + 1, "mm");
    if (!is_vector && word[0] != 'r' && word[0] != 'k') return 0;
    const char *digits = word + (is_vector ? 3 : 1), *rest = digits + strspn(digits, "0123456789");
    if (rest == digits || (*rest && !is_one_of(rest, "b w d"))) return 0;
    if (is_vector) return word[0];
    return (char)(*rest == 'd' ? 'l' : *rest ? *rest : 'q');
}

// "r0+r1*4-16]" becomes "-16(%r0,%r1,4)". Returns what follows the bracket.
static const char *add_address(Text *text, const char *at) {
    const char *base = NULL, *index = NULL, *scale = "1";
    for (bool first = true; *at && *at != ']'; first = false) {
        at += *at == '+';
        const char *end = end_of_term(at + (*at == '-'), "+-*]");
        const char *term = arena_slice(text->arena, at, end);
        if (*end == '*') {
            index = term;
            at = end + 1;
            scale = arena_slice(text->arena, at, end = end_of_term(at, "+-]"));
        } else if (register_size(term)) {
            *(first ? &base : &index) = term;
        } else {
            text_add(text, term);
        }
        at = end;
    }
    if (base || index) text_format(text, "(%s%s", base ? "%" : "", base ? base : "");
    if (index) text_format(text, ",%%%s,%s", index, scale);
    if (base || index) text_add_char(text, ')');
    return at + (*at == ']');
}

static const char *skip_size(const char *at, AttOperand *operand) {
    static const char *const names[] = {"byte [",    "word [",    "dword [",   "qword [",
                                        "xmmword [", "ymmword [", "zmmword [", "tbyte ["};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (!starts_with(at, names[i])) continue;
        operand->size = "bwlqxyzt"[i];
        return strchr(at, '[');
    }
    return at;
}

static AttOperand convert(Arena *arena, const char *intel, bool transfers_control) {
    AttOperand operand = {0};
    Text text = text_new(arena);
    const char *at = skip_size(intel, &operand);
    operand.is_memory = *at == '[';
    if (operand.is_memory) {
        text_add(&text, transfers_control ? "*" : "");
        at = add_address(&text, at + 1);
    } else {
        const char *end = end_of_term(at, "{"), *word = arena_slice(arena, at, end);
        operand.size = register_size(word);
        operand.is_register = operand.size;
        if (operand.is_register) text_add(&text, transfers_control ? "*%" : "%");
        if (!operand.is_register && !transfers_control) text_add_char(&text, '$');
        text_add(&text, word);
        at = end;
    }
    for (; *at; at++) text_format(&text, starts_with(at, "{k") ? "%c%%" : "%c", *at);
    operand.text = text.data;
    return operand;
}

static const char *spell_mnemonic(Arena *arena, const char *name, const AttOperand *operands,
                                  int count) {
    static const Meaning renamed[] = {{"cbw", "cbtw"},
                                      {"cwde", "cwtl"},
                                      {"cdqe", "cltq"},
                                      {"cwd", "cwtd"},
                                      {"cdq", "cltd"},
                                      {"cqo", "cqto"},
                                      {0}};
    if (meaning_in(renamed, name)) return meaning_in(renamed, name);
    if (is_one_of(name, "movzx movsx movsxd") && count == 2 && operands[0].size && operands[1].size)
        return arena_format(arena, "%.4s%c%c", name, operands[1].size, operands[0].size);
    char size = 0;
    bool has_register = false;
    for (int i = 0; i < count; i++) {
        if (operands[i].is_memory) size = operands[i].size;
        has_register |= operands[i].is_register;
    }
    bool is_ambiguous =
        is_one_of(name, "cvtsi2s* vcvtsi2s* crc32 shl shr sar sal rol ror") ||
        (!has_register &&
         !is_one_of(name,
                    "j* call set* prefetch* clflush* clwb ldmxcsr stmxcsr vldmxcsr vstmxcsr f*"));
    return size && is_ambiguous ? arena_format(arena, "%s%c", name, size) : name;
}

const char *x86_att_print(Arena *arena, const char *instruction) {
    const char *name = reading_mnemonic(arena, instruction);
    VEC(AttOperand) operands = {0};
    for (const char *at = instruction + strlen(name); *at;) {
        const char *start = skip_blanks(at + 1);
        at = end_of_term(start, ",");
        vec_push(arena, operands,
                 convert(arena, arena_slice(arena, start, at), is_one_of(name, "j* call xbegin")));
    }
    Text text = text_new(arena);
    text_add(&text, spell_mnemonic(arena, name, operands.items, operands.count));
    for (int i = operands.count - 1; i >= 0; i--)
        text_format(&text, "%s%s", i == operands.count - 1 ? " " : ", ", operands.items[i].text);
    return text.data;
}
