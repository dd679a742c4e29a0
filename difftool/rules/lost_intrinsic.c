// Intrinsics are matched by their Java method, since their own names change between releases. They
// leave no call and no frame, so only the compile log shows them all. Without one, an intrinsic is
// seen where an instruction is marked with a call that is not made.
#include "difftool/rules/detector.h"

#include "normalizer/names.h"

static const FindingKind inlined_instead = {
    "{name} is no longer an intrinsic; its Java code runs instead", "{name} is now an intrinsic"};
static const FindingKind called_instead = {"{name} is no longer an intrinsic; it is called instead",
                                           "{name} is now an intrinsic"};

static const CauseKind trapped = {"the intrinsic met a case that it cannot handle ({detail}), and "
                                  "the method was compiled again without it"};

// The JDK moves intrinsics down into helpers: String.equals to StringLatin1.equals, Unsafe's
// compareAndSwapInt to compareAndSetInt. The names start with the same word.
static bool delegates_to_intrinsic(const Method *method, const Decision *call) {
    const char *name = name_method_part(call->subject);
    size_t first_word = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    vec_each (inner, method->body->decisions) {
        if (inner->kind != DECISION_INTRINSIC || inner->site == call->site) continue;
        if (site_at_depth(inner->site, site_depth(call->site)) != call->site) continue;
        if (strncmp(name_method_part(inner->subject), name, first_word) == 0) return true;
    }
    return false;
}

static bool runs_as_java(const Method *method, const Decision *call) {
    if (call->kind == DECISION_INTRINSIC) return false;
    if (method_decision_at(method, call->site, DECISION_INTRINSIC)) return false;
    if (call->kind == DECISION_INLINED)
        return !call->never_ran && !delegates_to_intrinsic(method, call);
    return method_call_at(method, call->site);
}

typedef struct {
    int as_intrinsic, as_java;
} Uses;

static Uses count_uses(const Side *side, const Decision *callee) {
    Uses uses = {0};
    vec_each (call, side_calls_named(side, callee->subject)->decisions) {
        if (!same((*call)->signature, callee->signature)) continue;
        uses.as_intrinsic += (*call)->kind == DECISION_INTRINSIC;
        uses.as_java += runs_as_java(side->method, *call);
    }
    return uses;
}

static void report(const RuleRun *run, const Decision *call) {
    const Method *method = run->worse->method;
    Loss loss = {call->kind == DECISION_INLINED ? &inlined_instead : &called_instead,
                 .subject = call->subject, .site = call->site,
                 .cost = method_call_at(method, call->site)};
    loss.terms.name = callee_title(run->arena, call->subject, method->body);
    // Parents come first, so this ends with the innermost.
    vec_each (loop, run->worse->loops) {
        if (loop->method == method && source_loop_covers(loop->facts, call->site)) loss.loop = loop;
    }
    vec_each (trap, method->body->decisions) {
        if (trap->kind == DECISION_DEOPTIMIZED && trap->site == call->site && trap->reason)
            loss_add_cause(run, &loss, &trapped, (Terms){.detail = trap->reason});
    }
    loss_report(run, &loss);
}

// By a method's own name, which is all that a dump says of a callee.
static Map intrinsics_in(Arena *arena, const Method *method) {
    Map intrinsics = {0}, inlined = {0};
    vec_each (call, method->body->decisions) {
        if (call->kind == DECISION_INTRINSIC)
            map_tally(arena, &intrinsics, name_method_part(call->subject));
    }
    if (method->body->has_log) return intrinsics;
    vec_each (note, method->body->notes) {
        for (const Site *site = note->site; site && site->caller; site = site->caller)
            map_tally(arena, &inlined, name_method_part(site->method));
    }
    vec_each (insn, method->graph.insns) {
        const Note *note = &insn->note;
        const char *name =
            is_one_of(note->bytecode, "invoke*") ? after_marker(note->bytecode, " ") : NULL;
        if (!name || map_get(&inlined, name) || method_call_at(method, note->site)) continue;
        // The checks on a receiver have the call's mark too.
        if (insn_transfers_control(insn) || note->safepoint || note->faults_to) continue;
        if (method->graph.blocks.items[method_block_of(method, insn)].cold) continue;
        map_tally(arena, &intrinsics, name);
    }
    return intrinsics;
}

static void detect_without_log(const RuleRun *run) {
    Map intrinsics = intrinsics_in(run->arena, run->better->method), reported = {0};
    vec_each (call, run->worse->method->calls) {
        const char *name = name_method_part(call->subject);
        if (!map_get(&intrinsics, name) || map_get(&reported, name)) continue;
        int before = side_calls_named(run->better, name)->calls.count;
        if (side_calls_named(run->worse, name)->calls.count <= before) continue;
        if (is_inlined_only_on(run->worse, run->better, call->site)) continue;
        map_tally(run->arena, &reported, name);
        Terms terms = {.name = callee_title(run->arena, call->subject, run->worse->method->body)};
        Loss loss = loss_at(run, &called_instead, terms, call);
        loss_report(run, &loss);
    }
}

static bool has_both_logs(const RuleRun *run) {
    return run->better->method->body->has_log && run->worse->method->body->has_log;
}

static void detect(const RuleRun *run) {
    if (!has_both_logs(run)) {
        detect_without_log(run);
        return;
    }
    Map kept = {0};     // overloads that are intrinsics as often as they were
    Map reported = {0}; // one finding for each method
    vec_each (call, run->worse->method->body->decisions) {
        if (!decision_is_call(call) || map_get(&reported, call->subject)) continue;
        if (!side_calls_named(run->better, call->subject)->has_intrinsic) continue;
        const char *overload = arena_format(run->arena, "%s%s", call->subject, call->signature);
        if (map_get(&kept, overload)) continue;
        Uses before = count_uses(run->better, call), after = count_uses(run->worse, call);
        if (after.as_intrinsic >= before.as_intrinsic || after.as_java <= before.as_java) {
            map_put(run->arena, &kept, overload, call);
            continue;
        }
        if (!runs_as_java(run->worse->method, call)) continue;
        if (is_inlined_only_on(run->worse, run->better, call->site)) continue;
        map_put(run->arena, &reported, call->subject, call);
        report(run, call);
    }
}

static void note_missing_log(const RuleRun *run) {
    if (has_both_logs(run)) return;
    strings_add_once(run->arena, &run->inspection->report->notes,
                     "intrinsics were not compared, since one side has no compile log, except for "
                     "those that became calls");
}

const Detector lost_intrinsic_detector = {
    .detect = detect,
    .note_unchecked = note_missing_log,
    .fix = "Test for the odd case before the call, or choose another JDK.",
    .needs_only_log = true,
    .costs_whole_call = true,
    .hinders_loop = true,
    .leaves_call = true,
};
