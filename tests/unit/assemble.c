#include "tests/unit/assemble.h"

#include "normalizer/canon/resolve.h"

static void emit_exit(Body *body, const char *opcode, const char *stub) {
    Note note = {.address = body->address + (uint64_t)body->code.count, .reloc = stub};
    vec_push(test_arena, body->notes, note);
    parse_hex_bytes(test_arena, arena_format(test_arena, "%s00000001", opcode), &body->code);
}

static void emit_line(Body *body, Map *labels, const Strings *words) {
    const char *first = words->items[0], *operand = words->count > 1 ? words->items[1] : NULL;
    if (ends_with(first, ":")) {
        map_put(test_arena, labels, first, arena_copy(test_arena, &body->code.count, sizeof(int)));
    } else if (same(first, "trap") && operand) {
        parse_hex_bytes(test_arena, arena_format(test_arena, "be%sffffff", operand), &body->code);
        emit_exit(body, "e8", "runtime_call UncommonTrapBlob");
    } else if (same(first, "rethrow")) {
        emit_exit(body, "e9", "runtime_call _rethrow_Java");
    } else {
        ck_assert_str_eq(parse_hex_bytes(test_arena, first, &body->code), "");
        if (!operand) return;
        const int *label = map_get(labels, arena_format(test_arena, "%s:", operand));
        vec_push(test_arena, body->code, (uint8_t)(label ? *label - body->code.count - 1 : 0));
    }
}

Body *assemble(const char *source) {
    static const Vm vm = {.release = 21};
    Body *body = NEW(test_arena, Body);
    Strings lines = strings_split(test_arena, source, "\n");
    Map labels = {0};
    for (int pass = 0; pass < 2; pass++) {
        *body = (Body){"K::f", "()V", "c2", .vm = &vm, .address = UINT64_C(0x7f1234560000)};
        vec_each (line, lines) {
            const char *code = arena_slice(test_arena, *line, *line + strcspn(*line, ";"));
            Strings words = strings_split(test_arena, code, " ");
            emit_line(body, &labels, &words);
        }
    }
    return body;
}

Insn decode_hex(const char *hex) {
    Insns insns = {0};
    assert_succeeds(body_resolve(test_arena, assemble(hex), &insns, test_error));
    ck_assert_msg(insns.count == 1, "%s is %d instructions", hex, insns.count);
    return insns.items[0];
}
