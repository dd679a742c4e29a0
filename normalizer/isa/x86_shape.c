#include "normalizer/isa/x86_shape.h"

#include <string.h>

// What follows each opcode:
//   .  nothing       m  ModRM             x  not an instruction in 64-bit mode
//   b  imm8          B  ModRM, imm8       j  rel8          d  rel32
//   z  imm16/32      Z  ModRM, imm16/32   v  imm16/32/64   q  a 64-bit address
//   w  imm16         e  imm16, imm8       f, g  ModRM, then like b, z if it selects TEST
static const char one_byte_forms[] = "mmmmbzxxmmmmbzxx"
                                     "mmmmbzxxmmmmbzxx"
                                     "mmmmbzxxmmmmbzxx"
                                     "mmmmbzxxmmmmbzxx"
                                     "xxxxxxxxxxxxxxxx"
                                     "................"
                                     "xxxmxxxxzZbB...."
                                     "jjjjjjjjjjjjjjjj"
                                     "BZxBmmmmmmmmmmmm"
                                     "..........x....."
                                     "qqqq....bz......"
                                     "bbbbbbbbvvvvvvvv"
                                     "BBw.xxBZe.w..bx."
                                     "mmmmxxx.mmmmmmmm"
                                     "jjjjbbbbddxj...."
                                     "x.xx..fg......mm";
static const char two_byte_forms[] = "mmmmx.....x.xm.B"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmxxxxmmmmmmmm"
                                     "......x.xxxxxxxx"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "BBBBmmm.mmmmmmmm"
                                     "dddddddddddddddd"
                                     "mmmmmmmmmmmmmmmm"
                                     "...mBmxx...mBmmm"
                                     "mmmmmmmmmmBmmmmm"
                                     "mmBmBBBm........"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm";
_Static_assert(sizeof one_byte_forms == 257 && sizeof two_byte_forms == 257, "one per opcode");

enum { APX_MAP = 4 }; // legacy integer instructions under an EVEX prefix

// The bytes are copied into a zeroed window, so that no read needs a bounds check.
typedef struct {
    uint8_t bytes[2 * X86_MAX_LENGTH + 8];
    int at;
    bool operand16;
    int reg_high, index_high, base_high, rm_high; // the register bits that prefixes supply
} Reader;

static int next(Reader *reader) { return reader->bytes[reader->at++]; }

// The value of bit `from` of `byte`, as bit `to`.
static int bit(int byte, int from, int to) { return (byte >> from & 1) << to; }

static void read_legacy_prefixes(Reader *reader, X86Shape *shape) {
    static const uint8_t prefixes[] = {0x66, 0xf2, 0xf3, 0xf0, 0x67, 0x26,
                                       0x2e, 0x36, 0x3e, 0x64, 0x65};
    while (reader->at < X86_MAX_LENGTH &&
           memchr(prefixes, reader->bytes[reader->at], sizeof prefixes)) {
        int prefix = next(reader);
        reader->operand16 |= prefix == 0x66;
        if (prefix == 0xf2 || prefix == 0xf3 || (prefix == 0x66 && !shape->prefix))
            shape->prefix = (uint8_t)prefix;
    }
}

// REX, and APX's REX2, whose payload has a second bit for each register and selects the map.
static void read_rex(Reader *reader, X86Shape *shape, int payload) {
    shape->wide = bit(payload, 3, 0);
    shape->map = bit(payload, 7, 0);
    reader->reg_high = bit(payload, 2, 3) | bit(payload, 6, 4);
    reader->index_high = bit(payload, 1, 3) | bit(payload, 5, 4);
    reader->base_high = reader->rm_high = bit(payload, 0, 3) | bit(payload, 4, 4);
}

// VEX and EVEX share these two bytes: "R X B map" with inverted flags, and "W vvvv L pp".
static void read_vex(Reader *reader, X86Shape *shape, int first, int second) {
    static const uint8_t implied_prefixes[] = {0, 0x66, 0xf3, 0xf2};
    reader->reg_high = bit(~first & 0xff, 7, 3);
    reader->index_high = bit(~first & 0xff, 6, 3);
    reader->base_high = reader->rm_high = bit(~first & 0xff, 5, 3);
    shape->encoding = X86_VEX;
    shape->map = first & 31;
    shape->wide = bit(second, 7, 0);
    shape->vvvv = (second ^ 0xff) >> 3 & 15;
    shape->vector_bits = 128 << bit(second, 2, 0);
    shape->prefix = implied_prefixes[second & 3];
}

static void read_evex(Reader *reader, X86Shape *shape) {
    int first = next(reader), second = next(reader), third = next(reader);
    read_vex(reader, shape, first, second);
    shape->encoding = X86_EVEX;
    shape->map = first & 7;
    reader->reg_high |= bit(first ^ 0xff, 4, 4);
    reader->rm_high |= shape->map == APX_MAP ? bit(first, 3, 4) : bit(first ^ 0xff, 6, 4);
    reader->base_high |= bit(first, 3, 4);
    reader->index_high |= bit(second ^ 0xff, 2, 4);
    shape->vvvv |= bit(third ^ 0xff, 3, 4);
    shape->mask = third & 7;
    reader->operand16 = shape->map == APX_MAP && shape->prefix == 0x66;
    // Between registers, the broadcast bit turns the length field into a rounding mode.
    bool rounds = bit(third, 4, 0) && reader->bytes[reader->at + 1] >> 6 == 3;
    shape->zeroes = bit(third, 7, 0);
    shape->broadcasts = bit(third, 4, 0) && !rounds;
    shape->vector_bits = rounds || bit(third, 6, 0) ? 512 : 128 << bit(third, 5, 0);
}

static void read_opcode(Reader *reader, X86Shape *shape) {
    if (reader->bytes[reader->at] >> 4 == 4) read_rex(reader, shape, next(reader) & 15);
    int lead = next(reader);
    if (lead == 0xd5) {
        read_rex(reader, shape, next(reader));
    } else if (lead == 0xc5) {
        int payload = next(reader);
        read_vex(reader, shape, (payload & 0x80) | 0x61, payload & 0x7f);
    } else if (lead == 0xc4) {
        int first = next(reader);
        read_vex(reader, shape, first, next(reader));
    } else if (lead == 0x62) {
        read_evex(reader, shape);
    } else if (lead == 0x0f) {
        int escape = reader->bytes[reader->at];
        shape->map = 1 + (escape == 0x38) + 2 * (escape == 0x3a);
        reader->at += shape->map > 1;
    } else {
        reader->at--;
    }
    shape->opcode = (uint8_t)next(reader);
}

static int form_of(const X86Shape *shape) {
    switch (shape->map) {
    case 0: return shape->encoding == X86_LEGACY ? one_byte_forms[shape->opcode] : 'x';
    case 1: return two_byte_forms[shape->opcode];
    case 3: return 'B';
    case APX_MAP:
        if (shape->opcode == 0x24 || shape->opcode == 0x2c) return 'B'; // shld and shrd
        return strchr("BZfg", one_byte_forms[shape->opcode]) ? one_byte_forms[shape->opcode] : 'm';
    case 7: return 'Z';
    default: return shape->map < 7 ? 'm' : 'x';
    }
}

static void read_modrm(Reader *reader, X86Shape *shape) {
    int modrm = next(reader), mode = modrm >> 6, base = modrm & 7;
    shape->has_modrm = true;
    shape->reg = (modrm >> 3 & 7) | reader->reg_high;
    if (mode == 3) {
        shape->rm = base | reader->rm_high;
        return;
    }
    shape->pc_relative = mode == 0 && base == 5;
    if (base == 4) {
        int sib = next(reader), index = (sib >> 3 & 7) | reader->index_high;
        shape->index = index == 4 ? -1 : index;
        shape->scale = 1 << (sib >> 6);
        base = sib & 7;
    }
    bool has_base = mode != 0 || base != 5;
    if (has_base) shape->base = base | reader->base_high;
    shape->displacement_at = reader->at;
    shape->displacement_size = mode == 2 || !has_base ? 4 : mode;
    reader->at += shape->displacement_size;
}

static int immediate_size(const Reader *reader, const X86Shape *shape, int form) {
    int full = reader->operand16 && !shape->wide ? 2 : 4;
    bool is_test = (shape->reg & 7) < 2;
    switch (form) {
    case 'b':
    case 'B':
    case 'j': return 1;
    case 'w': return 2;
    case 'e': return 3;
    case 'd': return 4;
    case 'q': return 8;
    case 'z':
    case 'Z': return full;
    case 'v': return shape->wide ? 8 : full;
    case 'f': return is_test;
    case 'g': return is_test ? full : 0;
    default: return 0;
    }
}

bool x86_measure(const uint8_t *bytes, size_t size, X86Shape *shape) {
    Reader reader = {0};
    size_t available = size < X86_MAX_LENGTH ? size : X86_MAX_LENGTH;
    memcpy(reader.bytes, bytes, available);
    *shape = (X86Shape){.rm = -1, .base = -1, .index = -1};
    read_legacy_prefixes(&reader, shape);
    read_opcode(&reader, shape);
    int form = form_of(shape);
    if (strchr("mBZfg", form)) read_modrm(&reader, shape);
    shape->is_relative_branch = form == 'j' || form == 'd';
    shape->immediate_at = reader.at;
    shape->immediate_size = immediate_size(&reader, shape, form);
    shape->length = reader.at + shape->immediate_size;
    return form != 'x' && (size_t)shape->length <= available;
}

int64_t x86_field(const uint8_t *bytes, int at, int size) {
    uint64_t value = size > 0 && bytes[at + size - 1] >> 7 ? UINT64_MAX : 0;
    for (int i = size - 1; i >= 0; i--) value = value << 8 | bytes[at + i];
    return (int64_t)value;
}
