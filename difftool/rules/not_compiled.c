// A chosen method that has no C2 code was not checked, and so never passes. Neither does a call
// that has moved compiled work into a method too large for any compiler.
#include "difftool/rules/not_compiled.h"

#include "difftool/model/pattern.h"
#include "difftool/rules/detector.h"
#include "normalizer/names.h"

#define NO_LONGER_COMPILED "{name}() is no longer compiled by C2[: {detail}]"
static const FindingKind lost_c2 = {NO_LONGER_COMPILED, "{name}() is now compiled by C2"};
// The loop that drives a workload reaches C2 or not by how many rounds it makes.
static const FindingKind driver_lost_c2 = {NO_LONGER_COMPILED, .is_tentative = true};
static const FindingKind never_compiled = {"{name}() is not compiled by C2[: {detail}]"};
static const FindingKind only_osr = {
    "{name}() no longer has a standard C2 body: it is called too seldom, and only its running "
    "loops were compiled (OSR), which gives different code"};
static const FindingKind only_osr_after_failure = {
    "{name}() no longer has a standard C2 body: C2 gave up on it ({detail}), and only its running "
    "loops were compiled (OSR), which gives different code"};
static const FindingKind huge_callee = {"{name} runs in the interpreter: it has {after} bytes of "
                                        "bytecode, and HotSpot compiles no method over {total}",
                                        "the work of {name} is now compiled"};

static const CauseKind inlined_elsewhere = {.fix = "Choose {name} instead."};

static void report_gap(const CaseSides *sides, const FindingKind *kind, bool is_improvement,
                       const Gap *gap, MethodReport *report) {
    if (!is_improvement && sides->policy->severities[RULE_NOT_COMPILED] == SEVERITY_OFF) return;
    Arena *arena = sides->arena;
    Finding finding = {.observed = {RULE_NOT_COMPILED, kind, is_improvement},
                       .rule = RULE_NOT_COMPILED,
                       .subject = "method",
                       .line = gap->line,
                       .caused_by = NO_CAUSE};
    finding.observed.terms = (Terms){.name = name_method_part(gap->name), .detail = gap->reason};
    finding.observed.is_demanded = gap->named;
    if (gap->inlined_into)
        vec_push(arena, finding.observed.causes,
                 (Cause){&inlined_elsewhere, {.name = gap->inlined_into}});
    finding.file = sources_path(arena, &sides->new->sources, gap->name);
    const char *text = sources_line(&sides->new->sources, gap->name, gap->line);
    if (text) vec_push(arena, finding.source, (DiffLine){LINE_SAME, gap->line, true, text});
    vec_push(arena, report->findings, finding);
}

static Gap gap_for(const Entry *entry, const char *reason) {
    const Body *body = entry->body;
    return (Gap){body->name, body->signature, reason, entry->named,
                 .line = source_first_line(body)};
}

static bool is_inlined_in_chosen(const Snapshot *snapshot, const char *name,
                                 const char *signature) {
    vec_each (entry, snapshot->entries) {
        if (!entry->chosen) continue;
        vec_each (call, entry->body->decisions) {
            if (call->kind != DECISION_INLINED || !same(call->subject, name)) continue;
            if (same(call->signature, signature)) return true;
        }
    }
    return false;
}

static bool is_left_out(const Policy *policy, const Body *body) {
    const Strings *patterns = policy->changed_methods;
    return patterns && patterns->count && !patterns_match(patterns, body->name, body->signature);
}

void not_compiled_removed(const CaseSides *sides, const Entry *old, MethodReport *report) {
    const Body *body = old->body;
    const Gap *known = snapshot_gap(sides->new, body->name, body->signature);
    Gap gap = known ? *known : gap_for(old, "it did not run often enough, or no longer exists");
    gap.named |= old->named;
    if (snapshot_entry(sides->new, body->name, body->signature)) {
        vec_push(sides->arena, report->notes, "it is no longer chosen");
    } else if (!gap.refused && is_inlined_in_chosen(sides->new, body->name, body->signature)) {
        report->is_judged_in_caller = true;
        vec_push(sides->arena, report->notes,
                 "it is now compiled only as part of a caller, and is checked there");
    } else if (!known && (sides->new->gaps_are_complete || is_left_out(sides->policy, body))) {
        vec_push(sides->arena, report->notes, "it no longer exists, or is no longer chosen");
    } else {
        // While one thread waits for a compilation, the others may finish their rounds.
        bool is_threaded = sides->old->is_threaded || sides->new->is_threaded;
        bool is_main_loop =
            body->osr && (is_threaded || same(name_method_part(body->name), "main"));
        bool is_driver = is_main_loop && !gap.named && !gap.refused;
        report_gap(sides, is_driver ? &driver_lost_c2 : &lost_c2, false, &gap, report);
        if (report->findings.count)
            vec_last(report->findings).observed.weight =
                weighing_of_lost_body(sides->weighing, body);
    }
}

void not_compiled_added(const CaseSides *sides, const Entry *new, MethodReport *report) {
    const Gap *before =
        sides->old ? snapshot_gap(sides->old, new->body->name, new->body->signature) : NULL;
    if (!before || !before->named) return;
    report->judged = true;
    Gap gap = gap_for(new, NULL);
    report_gap(sides, &lost_c2, true, &gap, report);
}

void not_compiled_only_osr(const CaseSides *sides, const Entry *new, MethodReport *report) {
    Gap gap = gap_for(new, new->body->standard_failure);
    report_gap(sides, gap.reason ? &only_osr_after_failure : &only_osr, false, &gap, report);
}

void not_compiled_other_tier(const CaseSides *sides, const Entry *new, MethodReport *report) {
    report->judged = true;
    Gap gap = gap_for(new, "it has only C1's code");
    report_gap(sides, &lost_c2, !same(new->body->compiler, "c1"), &gap, report);
}

void not_compiled_on_either_side(const CaseSides *sides, CaseReport *report) {
    vec_each (gap, sides->new->gaps) {
        if (!gap->named) continue;
        const Entry *before =
            sides->old ? snapshot_entry(sides->old, gap->name, gap->signature) : NULL;
        if (before && before->chosen) continue;
        if (gap->inlined_into && is_inlined_in_chosen(sides->new, gap->name, gap->signature))
            continue;
        MethodReport method = {arena_format(sides->arena, "%s%s", gap->name, gap->signature),
                               STATUS_ADDED};
        report_gap(sides, &never_compiled, false, gap, &method);
        vec_push(sides->arena, report->methods, method);
    }
}

static bool is_huge(const Vm *vm, const Decision *call) {
    return call->bytes > HUGE_METHOD_BYTES && !same(vm_flag(vm, "DontCompileHugeMethods"), "false");
}

// Whether the better side ran compiled what this call now runs: the callee, or a loop that is gone.
static bool was_compiled(const Side *better, const Cost *call) {
    vec_each (before, better->method->body->decisions) {
        if (!decision_is_call(before) || !same(before->subject, call->subject)) continue;
        if (same(before->signature, call->decision->signature)) return !is_huge(better->vm, before);
    }
    vec_each (loop, better->loops) {
        if (loop_is_unmatched(loop) && !loop->in_callee) return true;
    }
    return false;
}

static void detect_huge_callees(const RuleRun *run) {
    vec_each (call, run->worse->method->calls) {
        if (!call->decision || !is_huge(run->worse->vm, call->decision)) continue;
        if (!was_compiled(run->better, call)) continue;
        Terms terms = {.after = call->decision->bytes, .total = HUGE_METHOD_BYTES};
        terms.name = callee_title(run->arena, call->subject, run->worse->method->body);
        loss_report(run, &(Loss){&huge_callee, terms, call->subject, .site = call->site});
    }
}

// Nothing is known of what the interpreter does there, so this is not weighed.
const Detector not_compiled_detector = {.detect = detect_huge_callees};
