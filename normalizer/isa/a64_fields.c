// Spells an instruction from its row in a64_encodings.c. The bits that a row's text does not read
// are the ones that must match, so the table needs no masks.
#include "normalizer/isa/a64.h"
#include "normalizer/isa/a64_encodings.h"

#include <pthread.h>
#include <stdio.h>

typedef struct {
    uint32_t word, read_bits;
    bool is_reserved; // a field has a value that the row does not cover
    char *text;
    size_t length;
    uint32_t shift, shift_lane_bits; // SVE encodes the two in one field
} Speller;

static uint32_t field(Speller *speller, int lowest, int width) {
    speller->read_bits |= ((UINT32_C(1) << width) - 1) << lowest;
    return a64_field(speller->word, lowest, width);
}

static void add_char(Speller *speller, char c) {
    if (speller->length + 1 < A64_TEXT_BYTES) speller->text[speller->length++] = c;
}

static void add(Speller *speller, const char *text) {
    while (*text) add_char(speller, *text++);
}

static void add_digits(Speller *speller, uint64_t size) {
    if (size >= 10) add_digits(speller, size / 10);
    add_char(speller, (char)('0' + size % 10));
}

static void add_number(Speller *speller, int64_t value) {
    if (value < 0) add_char(speller, '-');
    add_digits(speller, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

static void add_size(Speller *speller, uint32_t size, uint32_t least) {
    speller->is_reserved |= size < least || size > 3;
    add_char(speller, "bhsd"[size & 3]);
}

static uint32_t highest_bit(uint32_t value) {
    return value ? 31 - (uint32_t)__builtin_clz(value) : 0;
}

// Register 31 is the zero register, except as the base of an address.
static void add_register(Speller *speller, int lowest) {
    uint32_t number = field(speller, lowest, 5);
    if (number == 31 && strchr("wx", speller->text[speller->length - 1])) {
        add(speller, "zr");
    } else {
        add_digits(speller, number);
    }
}

static void add_shift_size(Speller *speller, int lowest) {
    speller->shift = field(speller, 22, 2) << 5 | field(speller, lowest, 5);
    speller->shift_lane_bits = UINT32_C(1) << highest_bit(speller->shift);
    add_size(speller, highest_bit(speller->shift) - 3, 0);
}

// A bit mask is a rotated run of ones, repeated every 2 to 64 bits. Returns the log of that period.
static uint32_t mask_period(Speller *speller) {
    return highest_bit(field(speller, 17, 1) << 6 | (~field(speller, 5, 6) & 63));
}

static void add_mask(Speller *speller) {
    uint32_t period = UINT32_C(1) << mask_period(speller);
    uint32_t ones = (field(speller, 5, 6) & (period - 1)) + 1, rotation = field(speller, 11, 6);
    speller->is_reserved |= ones == period;
    uint64_t mask = 0;
    for (uint32_t bit = 0; bit < MAX_OF(period, 8); bit++)
        mask |= (uint64_t)((bit + rotation) % period < ones) << bit;
    add_digits(speller, mask);
}

// Eight bits: a sign, an exponent from -3 to 4, and a fraction in sixteenths.
static void add_float(Speller *speller) {
    uint32_t bits = field(speller, 5, 8);
    double size = (16 + (bits & 15)) / 128.0 * (1 << ((bits >> 4 & 7) ^ 4));
    char digits[32];
    snprintf(digits, sizeof digits, "%.8f", bits >> 7 ? -size : size);
    add(speller, digits);
}

static void add_pattern(Speller *speller) {
    static const char *const words[] = {[0] = "pow2", [29] = "mul4", [30] = "mul3", [31] = "all"};
    enum { LAST_SMALL_COUNT = 8, LAST_COUNT = 13 };
    uint32_t pattern = field(speller, 5, 5);
    if (words[pattern]) {
        add(speller, words[pattern]);
        return;
    }
    speller->is_reserved |= pattern > LAST_COUNT;
    add(speller, "vl");
    add_digits(speller, pattern <= LAST_SMALL_COUNT ? pattern : 8U << (pattern - LAST_SMALL_COUNT));
}

static void add_ordering(Speller *speller, int acquire_bit, int release_bit) {
    static const char *const sizes[] = {"b", "h", "", ""};
    if (field(speller, acquire_bit, 1)) add_char(speller, 'a');
    if (field(speller, release_bit, 1)) add_char(speller, 'l');
    add(speller, sizes[field(speller, 30, 2)]);
}

static void add_base(Speller *speller) {
    add_char(speller, 'x');
    add_digits(speller, field(speller, 5, 5));
}

static void add_symbol(Speller *s, char symbol) {
    switch (symbol) {
    // Registers, by their numbers
    case 'D': add_register(s, 0); break;
    case 'N': add_register(s, 5); break;
    case 'A': add_register(s, 10); break;
    case 'M': add_register(s, 16); break;
    case 'U': add_digits(s, (field(s, 5, 5) + 1) % REGS_PER_KIND); break;
    case 'B': add_base(s); break;
    case 'P': add_digits(s, field(s, 0, 4)); break;
    case 'Q': add_digits(s, field(s, 5, 4)); break;
    case 'G': add_digits(s, field(s, 10, 3)); break;
    case 'K': add_digits(s, field(s, 10, 4)); break;
    case 'R': add_digits(s, field(s, 16, 4)); break;
    // The size of a lane, of half a lane, and of the general register that holds one
    case 'T': add_size(s, field(s, 22, 2), 0); break;
    case 'H': add_size(s, field(s, 22, 2) - 1, 0); break;
    case 'W': add_char(s, field(s, 22, 2) == 3 ? 'x' : 'w'); break;
    case 'E': add_size(s, field(s, 21, 2), field(s, 23, 2)); break;
    case 'V': add(s, field(s, 30, 1) ? "8h" : "4h"); break;
    // A shift's lane size, in two encodings, and then its amount to the right or the left
    case 'I': add_shift_size(s, 16); break;
    case 'J': add_shift_size(s, 5); break;
    case '>': add_digits(s, 2 * s->shift_lane_bits - s->shift); break;
    case '^': add_digits(s, s->shift - s->shift_lane_bits); break;
    // Immediates
    case 'L': add_size(s, MAX_OF(mask_period(s), 3) - 3, 0); break;
    case 'Y': add_mask(s); break;
    case 'F': add_float(s); break;
    case 'C': add_pattern(s); break;
    case 'S': add_digits(s, field(s, 13, 1) << 3); break;
    case 'Z': add_digits(s, field(s, 16, 4) + 1); break;
    case 'X': add_digits(s, field(s, 16, 5) << 3 | field(s, 10, 3)); break;
    case 'O': add_number(s, a64_signed_field(field(s, 16, 6) << 3 | field(s, 10, 3), 0, 9)); break;
    // An atomic's suffix, in two encodings, and the size of its registers
    case '~': add_ordering(s, 22, 15); break;
    case '@': add_ordering(s, 23, 22); break;
    case '$': add_char(s, field(s, 30, 2) == 3 ? 'x' : 'w'); break;
    default: add_char(s, symbol);
    }
}

static void add_template(Speller *speller, const char *at, const char *end) {
    for (; at < end; at++) {
        if (*at != '<') {
            add_symbol(speller, *at);
            continue;
        }
        int lowest = 0, width = 0;
        bool is_signed = at[1] == 's';
        at = scan_int(scan_int(at + 2, &lowest) + 1, &width);
        uint32_t bits = field(speller, lowest, width);
        add_number(speller, is_signed ? a64_signed_field(bits, 0, width) : bits);
    }
}

static Speller spell(const A64Encoding *row, uint32_t word, char *text) {
    Speller speller = {.word = word, .text = text};
    uint32_t last = 0;
    for (const char *at = row->mnemonics; *at; at++) last += *at == ' ';
    uint32_t index = last ? field(&speller, row->selector, (int)highest_bit(last) + 1) : 0;
    const char *name = row->mnemonics;
    for (uint32_t i = 0; i < MIN_OF(index, last); i++) name += strcspn(name, " ") + 1;
    speller.is_reserved = index > last || *name == '-';
    add_template(&speller, name, name + strcspn(name, " "));
    add_char(&speller, ' ');
    add_template(&speller, row->operands, row->operands + strlen(row->operands));
    text[speller.length] = '\0';
    return speller;
}

static uint32_t masks[A64_MAX_ENCODINGS];

static void find_masks(void) {
    char text[A64_TEXT_BYTES];
    for (int i = 0; i < a64_encoding_count; i++)
        masks[i] = ~spell(&a64_encodings[i], a64_encodings[i].fixed_bits, text).read_bits;
}

bool a64_spell_word(uint32_t word, char text[A64_TEXT_BYTES]) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_masks);
    for (int i = 0; i < a64_encoding_count; i++) {
        if ((word & masks[i]) == a64_encodings[i].fixed_bits &&
            !spell(&a64_encodings[i], word, text).is_reserved)
            return true;
    }
    return false;
}
