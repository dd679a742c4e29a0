// A field that reads 8 or more always names a register, never part of the opcode, and to stay among
// those registers only its low three bits change. Vector registers are permuted along with them.
#include "tests/unit/rewrite.h"

typedef uint8_t Renaming[16];

static void rename_field(const Renaming renaming, int number, uint8_t *byte, int shift) {
    if (number >= 8) *byte ^= (uint8_t)((number ^ renaming[number]) << shift);
}

static void rename_modrm(const Renaming renaming, const X86Shape *shape, uint8_t *bytes) {
    uint8_t *last = bytes + shape->immediate_at - shape->displacement_size - 1;
    bool has_sib = shape->scale != 0;
    rename_field(renaming, shape->reg, last - has_sib, 3);
    rename_field(renaming, shape->index, last, 3);
    rename_field(renaming, MAX_OF(shape->rm, shape->base), last, 0);
    if (shape->encoding == X86_VEX) rename_field(renaming, shape->vvvv, last - has_sib - 2, 3);
}

// push, pop and mov with an immediate
static void rename_in_opcode(const Renaming renaming, const X86Shape *shape, uint8_t *bytes) {
    bool holds_register = shape->map == 0 && (shape->opcode >> 4 == 5 || shape->opcode >> 4 == 0xb);
    bool has_rex_b = (bytes[0] & 0xf1) == 0x41;
    if (holds_register && has_rex_b) rename_field(renaming, 8 + (bytes[1] & 7), bytes + 1, 0);
}

Body *rewrite_registers(const Body *body, Random *random) {
    uint8_t to[] = {8, 9, 10, 11, 14};
    random_shuffle(random, to, COUNT_OF(to));
    const Renaming renaming = {[8] = to[0], to[1], to[2], to[3], 12, 13, to[4], 15};
    Body *copy = editable_copy(body);
    Encodings encodings = encodings_of(body);
    vec_each (insn, encodings) {
        (insn->shape.has_modrm ? rename_modrm : rename_in_opcode)(renaming, &insn->shape,
                                                                  copy->code.items + insn->at);
    }
    return copy;
}
