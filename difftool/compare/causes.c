// A cause is stated only where the evidence shows it: a changed flag that governs the rule, an
// object that goes to a call that is no longer inlined, or something new inside the same loop.
#include "difftool/compare/comparison.h"

#include "normalizer/names.h"

static const char *const governing_flags[RULE_COUNT] = {
    [RULE_LOST_INLINING] = "Inline MaxInlineSize FreqInlineSize MaxInlineLevel InlineSmallCode",
    [RULE_NEW_ALLOCATION] = "DoEscapeAnalysis EliminateAllocations EliminateAutoBox",
    [RULE_NEW_LOCK] = "DoEscapeAnalysis EliminateLocks",
    [RULE_NEW_BOUNDS_CHECK] = "RangeCheckElimination UseLoopPredicate",
    [RULE_LOST_VECTORIZATION] = "UseSuperWord MaxVectorSize LoopUnrollLimit",
    [RULE_NARROWER_VECTORS] = "MaxVectorSize",
    [RULE_LESS_UNROLLING] = "LoopUnrollLimit",
};

// Each of these flags allows more when it is true or larger.
static bool is_stricter(const Vm *old, const Vm *new, const char *flag) {
    if (!vm_flag(old, flag) || !vm_flag(new, flag)) return false;
    if (same(vm_flag(old, flag), "true")) return same(vm_flag(new, flag), "false");
    return vm_flag_number(new, flag, 0) < vm_flag_number(old, flag, 0);
}

static void add_flag_causes(const Comparison *comparison, Finding *finding) {
    const Vm *old = comparison->sides[OLD].snapshot->vm, *new = comparison->sides[NEW].snapshot->vm;
    vec_each (flag, new->flags) {
        if (!governing_flags[finding->rule] ||
            !is_one_of(flag->name, governing_flags[finding->rule]) ||
            !is_stricter(old, new, flag->name))
            continue;
        vec_push(comparison->arena, finding->causes,
                 arena_format(comparison->arena, "the JVM flag %s changed from %s to %s",
                              flag->name, vm_flag(old, flag->name), flag->value));
    }
}

static void add_jdk_cause(const Comparison *comparison, Finding *finding, const Origin *origin) {
    const char *old = comparison->sides[OLD].snapshot->vm->version,
               *new = comparison->sides[NEW].snapshot->vm->version;
    if (!old || !new || same(old, new)) return;
    const LoopView *loop = origin->loop;
    bool same_source = loop && loop->partner && loop->statements.count &&
                       strings_equal(&loop->statements, &loop->partner->statements);
    vec_push(comparison->arena, finding->causes,
             arena_format(comparison->arena, "the JDK changed from %s to %s%s", old, new,
                          same_source ? ", and this loop's source did not" : ""));
}

static bool is_passed_to(Arena *arena, const char *type, const Cost *call) {
    if (name_is_vector_api(type))
        return name_is_vector_api(call->subject) ||
               (call->decision && strstr(call->decision->signature, "jdk/incubator/vector/"));
    char *descriptor = arena_format(arena, "L%s;", type);
    for (char *dot = descriptor; (dot = strchr(dot, '.'));) *dot = '/';
    return same(name_class_part(arena, call->subject), type) ||
           (call->decision && strstr(call->decision->signature, descriptor));
}

static bool is_cause(const Comparison *comparison, int cause_index, int effect_index) {
    const Finding *findings = comparison->report->findings.items;
    const Finding *cause = &findings[cause_index], *effect = &findings[effect_index];
    const Origin *from = &comparison->origins.items[cause_index],
                 *to = &comparison->origins.items[effect_index];
    if (cause->severity == SEVERITY_IMPROVEMENT || cause->rule == effect->rule) return false;
    bool is_lost_call =
        (cause->rule == RULE_LOST_INLINING || cause->rule == RULE_LOST_INTRINSIC) && from->cost;
    switch (effect->rule) {
    case RULE_NEW_ALLOCATION:
        return is_lost_call && to->cost &&
               (is_passed_to(comparison->arena, to->cost->subject, from->cost) ||
                is_passed_to(comparison->arena, effect->subject, from->cost));
    case RULE_LOST_VECTORIZATION:
    case RULE_MORE_SPILLS:
    case RULE_LESS_UNROLLING:
        return cause->rule <= RULE_NEW_BOUNDS_CHECK && to->loop && from->loop == to->loop;
    default: return false;
    }
}

void link_causes(Comparison *comparison) {
    for (int effect = 0; effect < comparison->origins.count; effect++) {
        Finding *finding = &comparison->report->findings.items[effect];
        if (finding->severity == SEVERITY_IMPROVEMENT) continue;
        for (int cause = effect - 1; cause >= 0; cause--) {
            if (is_cause(comparison, cause, effect)) finding->caused_by = cause;
        }
        add_flag_causes(comparison, finding);
        if (finding->caused_by == NO_CAUSE)
            add_jdk_cause(comparison, finding, &comparison->origins.items[effect]);
    }
}
