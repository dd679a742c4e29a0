// A cause is stated only where the evidence shows it: a changed flag that governs the rule, an
// object that goes to a call that is no longer inlined, or something new inside the same loop.
// The source is not at fault if the JVM is, so those causes bring fixes of their own.
#include "difftool/rules/detector.h"

static const CauseKind stricter_flag = {"the JVM flag {name} changed from {from} to {to}",
                                        "Set the flag as it was.", .is_of_jvm = true};

#define LOOK_FOR_A_FLAG                                                                            \
    "`jitgate bisect --flags` looks for a JVM flag that brings the old code back."
static const CauseKind other_jdk = {"the JDK changed from {from} to {to}", LOOK_FOR_A_FLAG,
                                    .is_of_jvm = true};
static const CauseKind other_jdk_alone = {
    "the JDK changed from {from} to {to}, and this loop's source did not", LOOK_FOR_A_FLAG,
    .is_of_jvm = true};

static bool is_stricter(const Vm *old, const Vm *new, const char *flag) {
    if (!vm_flag(old, flag) || !vm_flag(new, flag)) return false;
    if (same(vm_flag(old, flag), "true")) return same(vm_flag(new, flag), "false");
    return vm_flag_number(new, flag, 0) < vm_flag_number(old, flag, 0);
}

// Both causes mean the same to the verdict, so the text may choose between them.
static bool has_kept_its_text(const Inspection *inspection, const MatchedLoop *loop) {
    Arena *arena = inspection->arena;
    Strings before = source_text_of(arena, inspection->sides[OLD].sources, loop->partner->lines);
    Strings after = source_text_of(arena, inspection->sides[NEW].sources, loop->lines);
    return after.count && strings_equal(&before, &after);
}

static void add_setup_causes(const Inspection *inspection, Finding *finding, const Anchor *anchor) {
    const Vm *old = inspection->sides[OLD].vm, *new = inspection->sides[NEW].vm;
    if (!old) return; // the method is new
    const char *governing = detector_of(finding->observed.rule)->flags;
    vec_each (flag, new->flags) {
        if (!governing || !is_one_of(flag->name, governing)) continue;
        if (!is_stricter(old, new, flag->name)) continue;
        Terms terms = {.name = flag->name, .from = vm_flag(old, flag->name), .to = flag->value};
        vec_push(inspection->arena, finding->observed.causes, (Cause){&stricter_flag, terms});
    }

    if (finding->caused_by != NO_CAUSE) return;
    if (!old->version || !new->version || same(old->version, new->version)) return;
    const MatchedLoop *loop = anchor->loops[NEW];
    Cause cause = {&other_jdk, {.from = old->version, .to = new->version}};
    if (loop && loop->partner && has_kept_its_text(inspection, loop)) cause.kind = &other_jdk_alone;
    vec_push(inspection->arena, finding->observed.causes, cause);
}

static bool is_cause(const Inspection *inspection, int cause_index, int effect_index) {
    const Finding *findings = inspection->report->findings.items;
    if (findings[cause_index].observed.is_improvement) return false;
    const Detector *cause = detector_of(findings[cause_index].observed.rule);
    const Detector *effect = detector_of(findings[effect_index].observed.rule);
    const Anchor *from = &inspection->anchors.items[cause_index];
    const Anchor *to = &inspection->anchors.items[effect_index];
    if (cause->hinders_loop && effect->suffers_from_hindrance)
        return to->loops[NEW] && to->loops[NEW] == from->loops[NEW];
    if (cause->leaves_call && effect->follows_from_call)
        return from->cost && to->cost &&
               effect->follows_from_call(inspection->arena, from->cost, to->cost);
    return false;
}

void causes_link(Inspection *inspection, int first) {
    for (int effect = first; effect < inspection->anchors.count; effect++) {
        Finding *finding = &inspection->report->findings.items[effect];
        if (finding->observed.is_improvement) continue;
        for (int cause = 0; cause < effect && finding->caused_by == NO_CAUSE; cause++) {
            if (is_cause(inspection, cause, effect)) finding->caused_by = cause;
        }
        add_setup_causes(inspection, finding, &inspection->anchors.items[effect]);
    }
}
