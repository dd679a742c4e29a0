// The names of AArch64's registers, read and written.
#include "normalizer/isa/a64.h"

#define AS_FORM(enumerator, suffix, bits, lane_bits) {suffix, bits, lane_bits},
static const struct {
    const char *suffix;
    uint16_t bits, lane_bits;
} forms[] = {A64_FORMS(AS_FORM)};

static const char scalar_letters[] = "bhsdq"; // of 8 to 128 bits

int a64_lane_bits(Reg reg) { return forms[reg.form & ~A64_SIGNED].lane_bits; }

Reg a64_general_register(int number, int bits) {
    RegKind kind = number == A64_THREAD && bits == 64 ? REG_THREAD : REG_GENERAL;
    return (Reg){(uint8_t)(number == A64_SP ? REG_STACK : kind), (uint8_t)number, (uint16_t)bits};
}

static const char *read_form(const char *at, Reg *reg) {
    if (*at != '.' && *at != '/') return at;
    for (int form = 1; form < A64_FORM_COUNT; form++) {
        const char *rest = after_prefix(at, forms[form].suffix);
        reg->form = (uint8_t)form;
        if (rest) return rest;
    }
    return NULL;
}

static const char *read_numbered(const char *at, Reg *reg) {
    char letter = *at++;
    int number = *at++ - '0';
    if (is_digit(*at)) number = 10 * number + *at++ - '0';
    if (number >= REGS_PER_KIND) return NULL;
    if (letter == 'x' || letter == 'w') {
        *reg = a64_general_register(number, letter == 'x' ? 64 : 32);
        return at;
    }
    *reg = (Reg){letter == 'p' ? REG_MASK : REG_VECTOR, (uint8_t)number, A64_SCALABLE};
    const char *scalar = strchr(scalar_letters, letter);
    if (scalar) {
        reg->bits = (uint16_t)(8 << (scalar - scalar_letters));
        return at;
    }
    at = strchr("vzp", letter) ? read_form(at, reg) : NULL;
    if (letter == 'v') reg->bits = forms[reg->form].bits;
    return reg->bits ? at : NULL;
}

const char *a64_read_register(const char *at, Reg *reg) {
    static const struct {
        const char *name;
        int number, bits;
    } named[] = {{"sp", A64_SP, 64}, {"wsp", A64_SP, 32}, {"fp", 29, 64}, {"lr", 30, 64}};
    const char *end = NULL;
    if (is_letter(at[0]) && is_digit(at[1])) end = read_numbered(at, reg);
    for (int i = 0; !end && i < COUNT_OF(named); i++) {
        end = after_prefix(at, named[i].name);
        *reg = a64_general_register(named[i].number, named[i].bits);
    }
    return end && !is_letter(*end) && !is_digit(*end) && *end != '_' ? end : NULL;
}

static char letter_of(Reg reg) {
    if (reg.kind == REG_GENERAL) return reg.bits == 64 ? 'x' : 'w';
    if (reg.kind == REG_MASK) return 'p';
    if (reg.bits == A64_SCALABLE) return 'z';
    return (char)(reg.form ? 'v' : scalar_letters[__builtin_ctz(reg.bits / 8U)]);
}

void a64_print_register(Text *text, Reg reg) {
    if (reg.form & A64_SIGNED) text_add(text, "sxtw(");
    text_add_char(text, letter_of(reg));
    if (reg.number >= 10) text_add_char(text, (char)('0' + reg.number / 10));
    text_add_char(text, (char)('0' + reg.number % 10));
    text_add(text, forms[reg.form & ~A64_SIGNED].suffix);
    if (reg.lane) text_format(text, "[%d]", reg.lane - 1);
    if (reg.form & A64_SIGNED) text_add_char(text, ')');
}
