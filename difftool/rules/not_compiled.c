#include "difftool/rules/not_compiled.h"

#include "difftool/compare/comparison.h"
#include "normalizer/names.h"

static void report_gap(Arena *arena, const Gap *gap, const Snapshot *snapshot, Severity severity,
                       const char *what, MethodReport *report) {
    Finding finding = {
        .rule = RULE_NOT_COMPILED,
        .severity = severity,
        .subject = "method",
        .message = arena_format(arena, "%s() %s", name_method_part(gap->name), what),
        .file = sources_path(arena, &snapshot->sources, gap->name),
        .line = gap->line,
        .caused_by = NO_CAUSE,
    };
    const char *text = sources_line(&snapshot->sources, gap->name, gap->line);
    if (text) vec_push(arena, finding.source, (DiffLine){LINE_SAME, gap->line, true, text});
    if (gap->reason) finding.message = arena_format(arena, "%s: %s", finding.message, gap->reason);
    if (gap->inlined_into)
        finding.fix = arena_format(arena, "Choose %s instead.", gap->inlined_into);
    if (severity != SEVERITY_OFF) vec_push(arena, report->findings, finding);
}

static bool is_inlined_in_chosen(const Snapshot *snapshot, const Body *body) {
    vec_each (entry, snapshot->entries) {
        vec_each (decision, entry->body->decisions) {
            if (entry->chosen && decision->kind == DECISION_INLINED &&
                body_is_of(body, decision->subject, decision->signature))
                return true;
        }
    }
    return false;
}

void judge_missing_method(Arena *arena, const Entry *old, const Snapshot *new, const Policy *policy,
                          MethodReport *report) {
    const Body *body = old->body;
    const Gap *gap = snapshot_gap(new, body->name, body->signature);
    Gap unknown = {body->name, body->signature, "it did not run often enough, or no longer exists",
                   .line = source_first_line(body)};
    bool is_named = old->named || (gap && gap->named);
    const char *excuse = NULL;
    if (snapshot_entry(new, body->name, body->signature)) {
        excuse = "it is no longer chosen";
    } else if (!is_named && is_inlined_in_chosen(new, body)) {
        excuse = "it is now compiled only as part of a caller, and is checked there";
    } else if (!gap && new->gaps_are_complete) {
        excuse = "it no longer exists, or is no longer chosen";
    }
    if (excuse) {
        vec_push(arena, report->notes, excuse);
    } else {
        // The loop that drives a workload reaches C2 or not by how many rounds it makes.
        bool is_harness = !is_named && body->osr && same(name_method_part(body->name), "main") &&
                          !(gap && gap->refused);
        Severity severity = MAX_OF(policy->severities[RULE_NOT_COMPILED],
                                   is_harness ? SEVERITY_WARNING : SEVERITY_REGRESSION);
        report_gap(arena, gap ? gap : &unknown, new, severity, "is no longer compiled by C2",
                   report);
    }
}

void judge_only_osr(Arena *arena, const Entry *first, const Snapshot *new, const Policy *policy,
                    MethodReport *report) {
    Gap gap = {first->body->name, first->body->signature,
               "it is called too seldom, and only its running loops were compiled (OSR), which "
               "gives different code",
               .line = source_first_line(first->body)};
    report_gap(arena, &gap, new, policy->severities[RULE_NOT_COMPILED],
               "no longer has a standard C2 body", report);
}

void judge_tier(Arena *arena, const Entry *first, const Snapshot *new, const Policy *policy,
                MethodReport *report) {
    bool is_c1 = same(first->body->compiler, "c1");
    Gap gap = {first->body->name, first->body->signature, is_c1 ? "it has only C1's code" : NULL,
               .line = source_first_line(first->body)};
    report->judged = true;
    report_gap(arena, &gap, new,
               is_c1 ? policy->severities[RULE_NOT_COMPILED] : SEVERITY_IMPROVEMENT,
               is_c1 ? "is no longer compiled by C2" : "is now compiled by C2", report);
}

void judge_newly_compiled(Arena *arena, const Snapshot *old, const Entry *first,
                          const Snapshot *new, MethodReport *report) {
    const Gap *before = old ? snapshot_gap(old, first->body->name, first->body->signature) : NULL;
    if (!before || !before->named) return;
    report->judged = true;
    report_gap(arena, &(Gap){.name = first->body->name, .line = source_first_line(first->body)},
               new, SEVERITY_IMPROVEMENT, "is now compiled by C2", report);
}

void judge_gaps(Arena *arena, const Snapshot *old, const Snapshot *new, const Policy *policy,
                CaseReport *report) {
    vec_each (gap, new->gaps) {
        const Entry *before = old ? snapshot_entry(old, gap->name, gap->signature) : NULL;
        if (!gap->named || (before && before->chosen)) continue;
        MethodReport method = {.name = arena_format(arena, "%s%s", gap->name, gap->signature),
                               .status = STATUS_ADDED};
        report_gap(arena, gap, new, policy->severities[RULE_NOT_COMPILED], "is not compiled by C2",
                   &method);
        vec_push(arena, report->methods, method);
    }
}

static bool is_huge(const Vm *vm, const Decision *call) {
    return call && call->bytes > HUGE_METHOD_BYTES &&
           !same(vm_flag(vm, "DontCompileHugeMethods"), "false");
}

// Whether the better side ran compiled what this call now runs: the callee, or a loop that is gone.
static bool was_compiled(const Way *way, const Cost *call) {
    vec_each (before, way->better->method->body->decisions) {
        if (decision_is_call(before) && same(before->subject, call->subject) &&
            same(before->signature, call->decision->signature))
            return !is_huge(way->better->snapshot->vm, before);
    }
    vec_each (loop, way->better->loops) {
        if (loop_is_orphan(loop) && !loop->in_callee) return true;
    }
    return false;
}

void rule_interpreted_callee(const Way *way) {
    vec_each (call, way->worse->method->calls) {
        if (!is_huge(way->worse->snapshot->vm, call->decision) || !was_compiled(way, call))
            continue;
        const char *title = callee_title(way->arena, call->subject, way->worse->method->body);
        const char *message =
            way->improving ? arena_format(way->arena, "the work of %s is now compiled", title)
                           : arena_format(way->arena,
                                          "%s runs in the interpreter: it has %d bytes of "
                                          "bytecode, and HotSpot compiles no method over %d",
                                          title, call->decision->bytes, HUGE_METHOD_BYTES);
        way_report(way, (Loss){RULE_NOT_COMPILED, call->subject, message, .site = call->site});
    }
}
