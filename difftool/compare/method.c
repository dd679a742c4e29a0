#include "difftool/compare/method.h"

#include "difftool/compare/partial.h"
#include "difftool/model/bodies.h"
#include "difftool/view/view.h"

#include <assert.h>
#include <inttypes.h>

// Returns the side's fingerprint, which joins its bodies', or NULL if one cannot be analysed.
static const char *analyse_side(Arena *arena, const Snapshot *snapshot, const EntryList *entries,
                                Side *side, Error *error) {
    *side = (Side){snapshot->vm, &snapshot->sources};
    Strings fingerprints = {0};
    vec_each (entry, *entries) {
        const Method *method = method_analyse(arena, (*entry)->body, error);
        if (!method) return NULL;
        if (!side->method) side->method = method;
        vec_push(arena, side->bodies, method);
        vec_push(arena, fingerprints,
                 arena_format(arena, "%016" PRIx64, method_fingerprint(method)->hash));
    }
    return strings_join(arena, &fingerprints, "+");
}

static Strings extensions_in(Arena *arena, const Method *method) {
    Strings extensions = {0};
    vec_each (insn, method->graph.insns) {
        const char *extension = isa_optional_extension(insn);
        if (extension) strings_add_once(arena, &extensions, extension);
    }
    return extensions;
}

// A profile does not tell all processors apart, so one program can have two kinds of code in it.
static void note_extensions(Arena *arena, const Side sides[SIDES], MethodReport *report) {
    if (sides[OLD].method->body->bytecode_size != sides[NEW].method->body->bytecode_size) return;
    Strings used[SIDES] = {extensions_in(arena, sides[OLD].method),
                           extensions_in(arena, sides[NEW].method)};
    for (int side = 0; side < SIDES; side++) {
        vec_each (extension, used[side]) {
            if (strings_contain(&used[!side], *extension)) continue;
            vec_push(arena, report->notes,
                     arena_format(arena,
                                  "only the %s code has %s instructions, which some processors "
                                  "lack: the two sides may be from different machines",
                                  side == OLD ? "old" : "new", *extension));
        }
    }
}

static bool are_same_code(const Side sides[SIDES], const Policy *policy) {
    const Methods *old = &sides[OLD].bodies, *new = &sides[NEW].bodies;
    bool are_same = old->count == new->count;
    for (int i = 0; are_same && i < new->count; i++)
        are_same =
            method_is_same_code(old->items[i], new->items[i], policy->thresholds[RULE_MORE_SPILLS]);
    return are_same;
}

// `old` is empty for a method that was added.
static bool compare_bodies(MethodComparison *comparison, const EntryList *old, const EntryList *new,
                           Error *error) {
    Arena *arena = comparison->sides.arena;
    const Policy *policy = comparison->sides.policy;
    const Snapshot *const snapshots[SIDES] = {comparison->sides.old, comparison->sides.new};
    MethodReport *report = &comparison->report;

    Side sides[SIDES] = {{0}};
    if (old->count) {
        report->old_fingerprint = analyse_side(arena, snapshots[OLD], old, &sides[OLD], error);
        if (!report->old_fingerprint) return false;
    }
    report->new_fingerprint = analyse_side(arena, snapshots[NEW], new, &sides[NEW], error);
    if (!report->new_fingerprint) return false;
    assert(sides[NEW].method);

    bool has_changed = old->count && !are_same_code(sides, policy);
    if (has_changed) report->status = STATUS_CHANGED;
    if (has_changed) note_extensions(arena, sides, report);
    for (int i = 0; i < new->count; i++) {
        const Method *after = sides[NEW].bodies.items[i];
        report->blocks += after->graph.blocks.count;
        if (has_changed)
            report->changed_blocks +=
                count_changed_blocks(arena, side_body_like(&sides[OLD], i), after);
    }

    // A change of spills, or of what passes between blocks, is in no block's own fingerprint.
    if (has_changed) report->changed_blocks = MAX_OF(report->changed_blocks, 1);

    // Most methods are identical, and then nothing needs their loops.
    const Weighing *weighing = comparison->sides.weighing;
    bool needs_loops = report->status != STATUS_IDENTICAL || policy->expectations.count;
    vec_each (entry, *new) needs_loops |= weighing_gains_in(weighing, (*entry)->body) != NULL;
    if (needs_loops && !match_loops(arena, sides, snapshots, error)) return false;

    Inspection inspection = {arena, sides, report, weighing};
    comparison->doubt = partial_damage(arena, sides, snapshots, !has_changed);
    report->judged = old->count && !comparison->doubt;
    if (has_changed && report->judged) {
        rules_compare(&inspection, policy);
        comparison->doubt = partial_blind_spot(&inspection, policy, snapshots[NEW]->origin);
    }
    if (!comparison->doubt) rules_explain_gains(&inspection, policy);
    if (!comparison->doubt) rules_expect(&inspection, policy);
    comparison->muted_ratio = inspection.muted_ratio;

    view_findings(&inspection);
    partial_annotate(&inspection);
    if (comparison->whole_diffs && (report->status != STATUS_IDENTICAL || report->findings.count))
        view_whole_method(arena, sides, report);
    return true;
}

static bool excuse_if_unseen(MethodComparison *comparison) {
    return partial_may_lack(comparison->sides.arena, comparison->sides.new, comparison->pair.old,
                            &comparison->report, &comparison->doubt);
}

static bool compare_pair(MethodComparison *comparison, Error *error) {
    const CaseSides *sides = &comparison->sides;
    Arena *arena = sides->arena;
    const Entry *old = comparison->pair.old, *new = comparison->pair.new;
    MethodReport *report = &comparison->report;
    const char *old_name = body_full_name(arena, old->body);
    if (!same(old_name, report->name))
        vec_push(arena, report->notes, arena_format(arena, "it was compared with %s", old_name));

    // C1's code and C2's differ in every way, so only the change of compiler is reported.
    bool is_c1 = same(new->body->compiler, "c1");
    if (is_c1 != same(old->body->compiler, "c1")) {
        report->status = STATUS_CHANGED;
        bool may_have_lost_c2_body = is_c1 && sides->new->is_cut_short;
        if (may_have_lost_c2_body && excuse_if_unseen(comparison)) return true;
        not_compiled_other_tier(sides, new, report);
        return true;
    }

    // An OSR body starts in mid-loop and knows less, so it is compared with another if possible.
    bool osr_only = old->body->osr || new->body->osr;
    EntryList before = bodies_standing_for(arena, sides->old, old, osr_only);
    EntryList after = bodies_standing_for(arena, sides->new, new, osr_only);
    if (!before.count) {
        report->status = STATUS_CHANGED;
        if (!excuse_if_unseen(comparison)) not_compiled_only_osr(sides, new, report);
        return true;
    }
    if (!after.count) {
        report->status = STATUS_CHANGED;
        vec_push(arena, report->notes,
                 "it had only an OSR body and now has only a standard one, so unlike bodies were "
                 "compared, and only as far as the OSR body reached");
        after = bodies_standing_for(arena, sides->new, new, false);
    }
    return compare_bodies(comparison, &before, &after, error);
}

bool compare_method(MethodComparison *comparison, Error *error) {
    const CaseSides *sides = &comparison->sides;
    const Entry *old = comparison->pair.old, *new = comparison->pair.new;
    MethodReport *report = &comparison->report;
    assert(old || new);
    report->name = body_full_name(sides->arena, (new ? new : old)->body);

    if (!old) {
        report->status = STATUS_ADDED;
        EntryList bodies = bodies_standing_for(sides->arena, sides->new, new, false);
        if (!compare_bodies(comparison, &(EntryList){0}, &bodies, error)) return false;
        not_compiled_added(sides, new, report);
        if (report->judged || !new->named || !sides->old) return true;
        if (sides->policy->changed_methods) return true; // it is new to the gate
        return fail(error,
                    "%s was asked for by name, but %s has no code for it, so it was not checked. "
                    "Record or capture that side again.",
                    new->body->name, sides->old->origin);
    }

    if (!new) {
        report->status = STATUS_REMOVED;
        if (!excuse_if_unseen(comparison)) not_compiled_removed(sides, old, report);
    } else if (!compare_pair(comparison, error)) {
        return false;
    }
    vec_each (finding, report->findings)
        finding->observed.was_unsteady =
            strings_contain(&old->unsteady, finding_key(sides->arena, finding));
    return true;
}
