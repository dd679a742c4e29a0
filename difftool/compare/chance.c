#include "difftool/compare/chance.h"

static bool have_same_setup(const Snapshot *old, const Snapshot *new) {
    if (!old->vm->version || !same(old->vm->version, new->vm->version) ||
        !strings_equal(&old->jvm_args, &new->jvm_args))
        return false;
    vec_each (flag, new->vm->flags) {
        if (!same(flag->value, vm_flag(old->vm, flag->name))) return false;
    }
    return true;
}

// No sign of a change is not enough: an edit can keep a method's size, and have no source at hand.
static bool is_known_unchanged(const Snapshot *old, const Snapshot *new) {
    return old->program && same(old->program, new->program) && have_same_setup(old, new);
}

void chance_excuse_inlining(Arena *arena, const Snapshot *old, const Snapshot *new,
                            const Policy *policy, MethodReport *report) {
    vec_each (finding, report->findings) {
        if (finding->caused_by != NO_CAUSE)
            finding->depends_on_order |=
                report->findings.items[finding->caused_by].depends_on_order;
        if (finding->depends_on_order && finding->severity == SEVERITY_REGRESSION &&
            is_known_unchanged(old, new))
            finding_mark_unstable(arena, policy, finding,
                                  "by the order of compilation; the program is unchanged");
    }
}
