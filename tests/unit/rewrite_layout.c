#include "tests/unit/rewrite.h"

typedef struct {
    const Body *old;
    Body *new;
    Random *random;
    Encodings encodings;
    int *new_offsets;      // by the old offset of an instruction
    uint64_t outside_move; // of the stubs and tables
} Layout;

Encodings encodings_of(const Body *body) {
    Encodings encodings = {0};
    for (int at = 0; at < body->code.count; at += vec_last(encodings).shape.length) {
        Encoded insn = {.at = at};
        ck_assert(x86_measure(body->code.items + at, (size_t)(body->code.count - at), &insn.shape));
        vec_each (note, body->notes) {
            if (note->address == body->address + (uint64_t)at) insn.reloc = note->reloc;
        }
        vec_push(test_arena, encodings, insn);
    }
    return encodings;
}

static void put_field(uint8_t *bytes, int size, uint64_t value) {
    for (int i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

static bool is_in_code(const Body *body, uint64_t address) {
    return address - body->address < (uint64_t)body->code.count;
}

static uint64_t new_address(const Layout *layout, uint64_t address) {
    const Body *old = layout->old;
    if (is_in_code(old, address))
        return layout->new->address + (uint64_t)layout->new_offsets[address - old->address];
    if (old->address - address <= (uint64_t)old->pool.count)
        return address - old->address + layout->new->address;
    return address + layout->outside_move;
}

// Padding can put a target out of a short branch's reach.
static void emit_long_branch(Bytes *code, uint8_t opcode) {
    if (opcode != 0xeb) vec_push(test_arena, *code, 0x0f);
    vec_push(test_arena, *code, opcode == 0xeb ? 0xe9 : (uint8_t)(opcode + 0x10));
    bytes_append(test_arena, code, (const uint8_t[4]){0}, 4);
}

static void emit_nop(Layout *layout) {
    static const char *const nops[] = {
        "90",         "6690",         "666690",         "0f1f4000",
        "0f1f440000", "660f1f440000", "0f1f8000000000", "6666660f1f840000000000"};
    const char *nop = nops[random_below(layout->random, COUNT_OF(nops))];
    parse_hex_bytes(test_arena, nop, &layout->new->code);
}

static void emit_code(Layout *layout, bool pads) {
    Bytes *code = &layout->new->code;
    *code = (Bytes){0};
    vec_each (insn, layout->encodings) {
        while (pads && random_below(layout->random, 4) == 0) emit_nop(layout);
        layout->new_offsets[insn->at] = code->count;
        if (pads && insn->shape.is_relative_branch && insn->shape.immediate_size == 1) {
            emit_long_branch(code, insn->shape.opcode);
        } else {
            bytes_append(test_arena, code, layout->old->code.items + insn->at, insn->shape.length);
        }
    }
}

static uint64_t new_immediate(Layout *layout, const Encoded *insn, uint64_t value) {
    const uint64_t top_of_user_space = 0x7f, heap = UINT64_C(1) << 35;
    if (is_one_of(insn->reloc, "oop* metadata*")) return random_next(layout->random) % heap & ~7UL;
    return value >> 40 == top_of_user_space ? new_address(layout, value) : value;
}

static void link_insn(Layout *layout, const Encoded *insn) {
    const X86Shape *old = &insn->shape;
    const uint8_t *from = layout->old->code.items + insn->at;
    int at = layout->new_offsets[insn->at];
    uint8_t *to = layout->new->code.items + at;
    X86Shape new;
    ck_assert(x86_measure(to, (size_t)(layout->new->code.count - at), &new));
    uint64_t old_end = layout->old->address + (uint64_t)insn->at + (uint64_t)old->length;
    uint64_t new_end = layout->new->address + (uint64_t)at + (uint64_t) new.length;
    uint64_t value = (uint64_t)x86_field(from, old->immediate_at, old->immediate_size);
    put_field(to + new.immediate_at, new.immediate_size,
              old->is_relative_branch ? new_address(layout, old_end + value) - new_end
                                      : new_immediate(layout, insn, value));
    if (old->pc_relative) {
        value = (uint64_t)x86_field(from, old->displacement_at, 4);
        put_field(to + new.displacement_at, 4, new_address(layout, old_end + value) - new_end);
    } else if (old->map == 1 && old->opcode == 0x1f) { // a nop, which after a call has a payload
        put_field(to + new.displacement_at, new.displacement_size, random_next(layout->random));
    }
}

static void link_jump_tables(Layout *layout) {
    for (int at = layout->old->pool.count - 8; at >= 0; at -= 8) {
        uint64_t entry = (uint64_t)x86_field(layout->old->pool.items, at, 8);
        if (is_in_code(layout->old, entry))
            put_field(layout->new->pool.items + at, 8, new_address(layout, entry));
    }
}

static void link_notes(Layout *layout) {
    Body *new = layout->new;
    new->notes.items =
        arena_copy(test_arena, new->notes.items, sizeof(Note) * (size_t) new->notes.count);
    vec_each (note, new->notes) {
        note->address = new_address(layout, note->address);
        if (note->faults_to) note->faults_to = new_address(layout, note->faults_to);
    }
}

static Body *lay_out(Layout *layout, uint64_t code_move, bool pads) {
    layout->new = editable_copy(layout->old);
    layout->new->address += code_move;
    layout->encodings = encodings_of(layout->old);
    layout->new_offsets = NEW_ARRAY(test_arena, int, layout->old->code.count);
    emit_code(layout, pads);
    vec_each (insn, layout->encodings) link_insn(layout, insn);
    link_jump_tables(layout);
    link_notes(layout);
    return layout->new;
}

// The stubs stay within a rel32 of the code, and always clear of it.
static uint64_t random_distance(Random *random) {
    const uint64_t page = 4096;
    return page * (uint64_t)(1024 + random_below(random, 65536));
}

Body *rewrite_relocated(const Body *body, Random *random) {
    uint64_t mapping = 0 - ((uint64_t)random_below(random, 1 << 22) << 22);
    Layout layout = {body, .random = random, .outside_move = mapping + random_distance(random)};
    return lay_out(&layout, mapping + 32 * (uint64_t)random_below(random, 4096), false);
}

Body *rewrite_padded(const Body *body, Random *random) {
    Layout layout = {body, .random = random, .outside_move = random_distance(random)};
    return lay_out(&layout, 0, true);
}
