// Works out what each call and each jump out of the body is for. From JDK 9 on the relocation
// names the stub, in spellings that vary. JDK 8 names none, so there the bytecode at the call and
// the argument before it decide.
#include "normalizer/canon/notes.h"
#include "normalizer/canon/symbols.h"
#include "normalizer/canon/traps.h"

#include "normalizer/names.h"
#include "normalizer/plugin_protocol.h"

static const struct {
    const char *spellings, *name;
    Role role;
} known_stubs[] = {
    {"UncommonTrapBlob uncommon_trap*", "uncommon_trap", ROLE_TRAP},
    {"new_instance*", "new_instance", ROLE_ALLOCATE},
    {"new_array* multianewarray*", "new_array", ROLE_ALLOCATE},
    {"complete_monitor_locking* monitor_enter", "monitor_enter", ROLE_LOCK},
    {"rethrow*", "rethrow", ROLE_THROW},
    {"halt MacroAssembler::debug64 os::breakpoint breakpoint", "halt", ROLE_HALT},
    {"nmethod_entry_barrier method_entry_barrier", "entry_barrier", ROLE_RUNTIME},
    {"ic_miss*", "inline_cache_miss", ROLE_RUNTIME},
    {"SafepointBlob polling_page_return*", "safepoint", ROLE_RUNTIME},
};

// "runtime_call C2 Runtime new_array", "runtime_call _new_array_Java", "runtime_call
// Stub::f2i_fixup". The name of a whole group of generated stubs says nothing.
static const char *stub_in_reloc(Arena *arena, const char *reloc) {
    const char *text = reloc ? after_prefix(reloc, "runtime_call ") : NULL;
    if (!text || starts_with(text, "StubRoutines")) return NULL;
    if (wildcard_match("Stub Generator *_blob", text) || ends_with(text, "_blob (stub gen)"))
        return NULL;
    const char *end, *name = name_of_stub(text, &end);
    return arena_slice(arena, name, end);
}

// The instruction that last wrote `reg` before `index`, in straight-line code. NULL if none did.
static Insn *last_writer(Insns *insns, int index, Reg reg) {
    for (int i = index - 1; i >= 0 && !insn_transfers_control(&insns->items[i]); i--) {
        if (insn_writes(&insns->items[i], reg)) return &insns->items[i];
    }
    return NULL;
}

static Operand *constant_in(Insns *insns, int index, Reg reg) {
    Insn *writer = last_writer(insns, index, reg);
    return writer && writer->op == OP_MOVE && writer->operands[1].kind == OPERAND_IMMEDIATE
               ? &writer->operands[1]
               : NULL;
}

// The nearest earlier instruction that is not padding, or NULL.
static Insn *insn_before(Insns *insns, int index) {
    while (index > 0 && insns->items[index - 1].op == OP_PADDING) index--;
    return index > 0 ? &insns->items[index - 1] : NULL;
}

static const char *guess_stub(const Isa *isa, Insns *insns, int index) {
    const Insn *insn = &insns->items[index], *before = insn_before(insns, index);
    if (insn->op == OP_BRANCH) return "ic_miss";
    if (insn->op == OP_JUMP) return "rethrow";
    if (!before || before->role == ROLE_TRAP) return "halt";
    if (!insn->note.safepoint) return UNNAMED_RUNTIME;
    const Operand *request = constant_in(insns, index, isa->first_argument);
    if (request && !request->symbol) return "uncommon_trap";
    const char *bytecode = insn->note.bytecode;
    if (is_one_of(bytecode, "monitorenter synchronization*")) return "monitor_enter";
    // Intrinsics allocate too, as clone() and Arrays.copyOf() do.
    const char *type = request ? request->symbol : "";
    if (is_one_of(bytecode, "newarray anewarray multianewarray") || ends_with(type, "[])"))
        return "new_array";
    return same(bytecode, "new") || starts_with(type, "klass(") ? "new_instance" : UNNAMED_RUNTIME;
}

static const char *stub_name(Arena *arena, const Isa *isa, Insns *insns, int index) {
    const Insn *insn = &insns->items[index];
    if (insn->operands[0].kind != OPERAND_TARGET) {
        const Operand *address = constant_in(insns, index, insn->operands[0].reg);
        return address && address->symbol && !same(address->symbol, PLUGIN_MAPPED)
                   ? address->symbol
                   : UNNAMED_RUNTIME;
    }
    const char *name = stub_in_reloc(arena, insn->note.reloc);
    if (name) return name;
    const char *target = insn->note.target;
    if (target && starts_with(target, "Stub::")) return target + strlen("Stub::");
    return same(target, "halt") ? target : guess_stub(isa, insns, index);
}

static void name_trap(Arena *arena, const Body *body, const Isa *isa, Insns *insns, int index) {
    Insn *insn = &insns->items[index];
    Operand *request = constant_in(insns, index, isa->first_argument);
    insn->callee =
        request ? trap_reason(arena, (int32_t)request->value, body->vm->release) : "unknown";
    insn->operands[0].symbol = arena_format(arena, "trap(%s)", insn->callee);
    if (request) request->symbol = insn->operands[0].symbol;
}

static void name_runtime_call(Arena *arena, const Body *body, const Isa *isa, Insns *insns,
                              int index) {
    Insn *insn = &insns->items[index];
    insn->role = ROLE_RUNTIME;
    insn->callee = stub_name(arena, isa, insns, index);
    for (int i = 0; i < COUNT_OF(known_stubs); i++) {
        if (!is_one_of(insn->callee, known_stubs[i].spellings)) continue;
        insn->role = known_stubs[i].role;
        insn->callee = known_stubs[i].name;
        break;
    }
    if (insn->operands[0].kind == OPERAND_TARGET) insn->operands[0].symbol = insn->callee;
    if (insn->role == ROLE_TRAP) name_trap(arena, body, isa, insns, index);
}

static bool is_java_call(const Insn *insn) {
    if (insn->op != OP_CALL) return false;
    if (is_one_of(insn->note.reloc, "static_call* virtual_call* optimized*")) return true;
    // A call through a register or a table has no relocation, and a leaf call has no safepoint.
    return insn->operands[0].kind != OPERAND_TARGET && insn->note.safepoint &&
           is_one_of(insn->note.bytecode, "invoke*");
}

static void name_java_call(Arena *arena, Insns *insns, int index) {
    Insn *insn = &insns->items[index];
    const char *name = insn->note.bytecode ? after_marker(insn->note.bytecode, " ") : NULL;
    bool is_virtual = is_one_of(insn->note.reloc, "virtual_call*");
    insn->role = ROLE_JAVA_CALL;
    insn->callee = name ? name : "?";
    if (insn->operands[0].kind != OPERAND_TARGET) return;
    insn->operands[0].symbol =
        arena_format(arena, "%s(%s)", is_virtual ? "virtual" : "method", insn->callee);
    if (!is_virtual) return;
    Insn *before = insn_before(insns, index);
    Operand *cache = before ? &before->operands[1] : NULL;
    if (cache && cache->kind == OPERAND_IMMEDIATE) {
        cache->symbol = "inline_cache";
        cache->varies = true;
    }
}

static bool leaves_body(const Body *body, const Insn *insn) {
    const Operand *target = insn_operand(insn, OPERAND_TARGET);
    if (!target) return insn->op == OP_CALL;
    if (is_java_call(insn)) return true; // even to the method itself
    // A stored body has had these addresses cleared, and has the note to say so.
    return !body_has_code_at(body, target->value) || insn->note.target;
}

// JDK 8 halts by calling a function that has no name, and is known only as the call after a trap.
static void find_other_halts(Insns *insns) {
    int64_t halt = 0;
    vec_each (insn, *insns) {
        if (insn->role == ROLE_HALT && insn->operands[0].kind == OPERAND_TARGET)
            halt = insn->operands[0].value;
    }
    vec_each (insn, *insns) {
        if (!halt || insn->role != ROLE_RUNTIME || insn->operands[0].value != halt) continue;
        insn->role = ROLE_HALT;
        insn->callee = insn->operands[0].symbol = "halt";
    }
}

// Only a plugin can learn this stub's name, but it is the one that the entry guard branches to.
static void find_entry_barrier(Insns *insns) {
    for (int i = 1; i < insns->count; i++) {
        const Insn *branch = &insns->items[i];
        if (branch->op != OP_BRANCH || !same(branch[-1].operands[1].symbol, SYMBOL_ENTRY_GUARD))
            continue;
        int target = insn_index_at(insns, (uint64_t)branch->operands[0].value);
        Insn *call = target < insns->count ? &insns->items[target] : NULL;
        if (call && call->role == ROLE_RUNTIME && call->operands[0].kind == OPERAND_TARGET)
            call->callee = call->operands[0].symbol = "entry_barrier";
        return;
    }
}

void symbols_name_calls(Arena *arena, const Body *body, const Isa *isa, Insns *insns) {
    for (int i = 0; i < insns->count; i++) {
        Insn *insn = &insns->items[i];
        if (!leaves_body(body, insn)) continue;
        if (is_java_call(insn)) {
            name_java_call(arena, insns, i);
        } else {
            name_runtime_call(arena, body, isa, insns, i);
        }
        if (insn->operands[0].kind == OPERAND_TARGET) insn->operands[0].varies = true;
    }
    find_other_halts(insns);
    find_entry_barrier(insns);
}
