// Reads and writes, as far as they are alike on every architecture.
#include "normalizer/isa/usage_rules.h"

enum { V0 = REGS_PER_KIND };

const Convention *isa_convention(Arch arch) {
    // HotSpot shifts the C convention by one register, to leave room for JNI's first argument.
    static const Convention x86_64 = {
        .integers = {6, 2, 1, 8, 9, 7}, // rsi, rdx, rcx, r8, r9, rdi
        .floats = {V0, V0 + 1, V0 + 2, V0 + 3, V0 + 4, V0 + 5, V0 + 6, V0 + 7},
        .integer_count = 6,
        .first_slot = LOCATION_ENTRY_SLOT + 8, // above the return address
        .float_result = V0,
    };
    static const Convention aarch64 = {
        .integers = {1, 2, 3, 4, 5, 6, 7, 0},
        .floats = {V0, V0 + 1, V0 + 2, V0 + 3, V0 + 4, V0 + 5, V0 + 6, V0 + 7},
        .integer_count = 8,
        .first_slot = LOCATION_ENTRY_SLOT,
        .float_result = V0,
    };
    return arch == ARCH_AARCH64 ? &aarch64 : &x86_64;
}

static bool is_spill(Location from, Location to) {
    return location_is_slot(from) || location_is_slot(to) ||
           from / REGS_PER_KIND != to / REGS_PER_KIND;
}

void insn_usage(Arch arch, const Insn *insn, int stack, Usage *usage) {
    usage->read_count = usage->write_count = usage->stack_step = 0;
    usage->loads = usage->stores = usage->is_copy = usage->is_ordered = false;
    usage->commutes = -1;
    (arch == ARCH_AARCH64 ? a64_usage : x86_usage)(insn, stack, usage);
    if (insn->op == OP_CALL) {
        usage_write(usage, isa_convention(arch)->integer_result, -1, VIA_IMPLICIT);
        usage_write(usage, isa_convention(arch)->float_result, -1, VIA_IMPLICIT);
        usage_write(usage, LOCATION_FLAGS, -1, VIA_FLAGS);
    }
    usage->is_ordered |= usage->stores || insn->unnamed || insn->op >= OP_FENCE;
    usage->is_copy &= !usage->is_ordered && !usage->loads && usage->read_count &&
                      usage->read_count == usage->write_count;
    for (int i = 0; i < usage->read_count; i++)
        usage->is_copy &= usage->reads[i].via == VIA_OPERAND || usage->reads[i].via == VIA_IMPLICIT;
    usage->is_spill =
        usage->is_copy && is_spill(usage->reads[0].location, usage->writes[0].location);
}
