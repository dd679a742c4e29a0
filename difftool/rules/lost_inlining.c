// The machine code shows the call. It is a loss only if the other side inlined that method at more
// places, so a call that was simply added is not one.
#include "difftool/rules/detector.h"

#include "difftool/explain/inlining.h"
#include "normalizer/names.h"

static const FindingKind not_inlined = {"{name} is no longer inlined[ ({detail})]",
                                        "{name} is now inlined"};

static const CauseKind callee_grew = {"it grew from {before} to {after} bytes of bytecode"};
static const CauseKind refused = {"HotSpot's reason for not inlining it: {detail}"};
// The message has HotSpot's reason, so these only choose the fix.
#define SHRINK_CALLEE                                                                              \
    "Make the callee smaller, by moving code that seldom runs into a method of its own."
static const CauseKind refusals[REFUSAL_COUNT] = {
    [REFUSAL_TOO_BIG] = {.fix = SHRINK_CALLEE},
    [REFUSAL_ALREADY_COMPILED] = {.fix = SHRINK_CALLEE, .depends_on_order = true},
    [REFUSAL_MEGAMORPHIC] =
        {.fix = "Keep this call site to two receiver types, or give each type a loop of its own."},
};

// A virtual call, or one in a dump without a log, is known only by the method's own name.
static bool is_callee(const Cost *call, const char *method) {
    if (call_names_its_class(call) && strstr(method, "::")) return same(call->subject, method);
    return same(name_method_part(call->subject), name_method_part(method));
}

// All that is_callee() can hold for.
static const CallGroup *calls_like(const Side *side, const Cost *call) {
    bool is_exact = call_names_its_class(call) && !side->has_call_without_class;
    return side_calls_named(side, is_exact ? call->subject : name_method_part(call->subject));
}

// Overloads are told apart, unless the signature itself was edited. NULL matches any.
static const char *signature_to_match(const Side *better, const Cost *call) {
    if (!call->decision) return NULL;
    const char *signature = call->decision->signature;
    vec_each (decision, calls_like(better, call)->decisions) {
        if (is_callee(call, (*decision)->subject) && same((*decision)->signature, signature))
            return signature;
    }
    return call->decision->is_virtual ? signature : NULL;
}

static bool is_about(const Decision *decision, const Cost *call, const char *signature) {
    if (signature && !same(decision->signature, signature)) return false;
    return decision_is_call(decision) && is_callee(call, decision->subject);
}

static int count_inlined(Arena *arena, const Side *side, const Cost *call, const char *signature) {
    const Method *method = side->method;
    Sites sites = {0};
    vec_each (decision, calls_like(side, call)->decisions) {
        const Site *site = (*decision)->site;
        if (!is_about(*decision, call, signature) || method_call_at(method, site)) continue;
        if (method_decision_at(method, site, DECISION_INLINED)) sites_add_once(arena, &sites, site);
    }
    if (method->body->has_log) return sites.count;
    // Without a log, the frames that instructions carry show what was inlined.
    vec_each (note, method->body->notes) {
        for (const Site *site = note->site; site && site->caller; site = site->caller) {
            if (is_callee(call, site->method) && !method_call_at(method, site->caller))
                sites_add_once(arena, &sites, site->caller);
        }
    }
    return sites.count;
}

// With `other`, leaves out the calls that only came into sight because their caller was inlined.
static int count_called(const Side *side, const Side *other, const Cost *call,
                        const char *signature) {
    int count = 0;
    vec_each (candidate, calls_like(side, call)->calls) {
        if (other && is_inlined_only_on(side, other, candidate->site)) continue;
        count += candidate->decision ? is_about(candidate->decision, call, signature)
                                     : is_callee(call, candidate->subject);
    }
    return count;
}

// Between releases the JDK moves work into helpers. A call of the wrapper then only stands where a
// call of its helper stood.
static bool only_moved_within_jdk(const RuleRun *run, const Cost *call) {
    if (!name_is_jdk(call->subject)) return false;
    if (same(run->better->vm->version, run->worse->vm->version)) return false;
    vec_each (other, run->better->method->calls) {
        if (other->site && same(other->site->method, call->subject)) return true;
    }
    return false;
}

// What holds for every call of one method.
typedef struct {
    bool is_called_more, is_inlined_less;
} Trend;

static Trend trend_of(const RuleRun *run, const Cost *call) {
    const char *signature = signature_to_match(run->better, call);
    int called_before = count_called(run->better, NULL, call, signature);
    int called_after = count_called(run->worse, run->better, call, signature);
    if (called_after <= called_before || only_moved_within_jdk(run, call)) return (Trend){0};
    int inlined_before = count_inlined(run->arena, run->better, call, signature);
    int inlined_after = count_inlined(run->arena, run->worse, call, signature);
    return (Trend){true, inlined_after < inlined_before};
}

// A plain dump marks only safepoints, so it may show nothing of a callee that was inlined. If the
// caller's bytecode has kept its size, a call that every pass makes was there before.
static bool was_inlined_unseen(const RuleRun *run, const Cost *call) {
    const Method *before = run->better->method, *after = run->worse->method;
    if (before->body->has_log || before->has_line_detail) return false;
    if (!call->site || call->site->caller) return false;
    int size = before->body->bytecode_size;
    if (!size || size != after->body->bytecode_size) return false;
    return graph_always_runs(&after->graph, method_block_of(after, call->insn));
}

// How surely the better side made this very call too, from 0 to PLACE_TRAITS.
static int likeness_to_earlier_call(const RuleRun *run, const Cost *call) {
    const Costs *earlier = &side_calls_named(run->better, call->subject)->calls;
    Window first = window_around(0, earlier->count);
    for (PlaceTrait trait = 0; trait < PLACE_TRAITS; trait++) {
        uint64_t place = side_place_of(run->worse, call->site, trait);
        window_each (i, first) {
            if (side_place_of(run->better, earlier->items[i].site, trait) == place)
                return (int)(PLACE_TRAITS - trait);
        }
    }
    return 0;
}

void cause_add_refusal(const RuleRun *run, Loss *loss, const Decision *call) {
    if (!call || call->kind != DECISION_CALLED) return;
    const char *reason = inlining_refusal(run->arena, run->worse->vm, call);
    if (reason) loss_add_cause(run, loss, &refused, (Terms){.detail = reason});
    loss_add_cause(run, loss, &refusals[inlining_refusal_kind(call)], (Terms){0});
}

static void report(const RuleRun *run, const Cost *call) {
    const Body *body = run->worse->method->body;
    Terms terms = {.name = call_title(run->arena, run->worse->method, call->subject, call->site)};
    Loss loss = loss_at(run, &not_inlined, terms, call);
    const Decision *decision = call->decision;
    if (decision && decision->kind == DECISION_CALLED)
        loss.terms.detail = inlining_refusal(run->arena, body->vm, decision);
    if (!cause_add_if_not_constant(run, &loss, call->site, call->subject) && decision) {
        loss_add_cause(run, &loss, &refusals[inlining_refusal_kind(decision)], (Terms){0});
        vec_each (before, run->better->method->body->decisions) {
            if (before->kind != DECISION_INLINED || !same(before->subject, call->subject)) continue;
            if (before->bytes >= decision->bytes) continue;
            loss_add_cause(run, &loss, &callee_grew, (Terms){before->bytes, decision->bytes});
            break;
        }
    }
    loss_report(run, &loss);
}

static void detect(const RuleRun *run) {
    Arena *arena = run->arena;
    Map trends = {0};
    Costs lost = {0};
    vec_each (call, run->worse->method->calls) {
        const char *signature = call->decision ? call->decision->signature : "";
        const char *key =
            arena_format(arena, "%s%s %d", call->subject, signature, call_names_its_class(call));
        Trend *trend = map_get(&trends, key);
        if (!trend) {
            trend = NEW(arena, Trend);
            *trend = trend_of(run, call);
            map_put(arena, &trends, key, trend);
        }
        if (!trend->is_called_more) continue;
        if (!trend->is_inlined_less && !was_inlined_unseen(run, call)) continue;
        if (!is_inlined_only_on(run->worse, run->better, call->site)) vec_push(arena, lost, *call);
    }

    // One finding for each callee, at the call that is least like any that was made before.
    int *likeness = NEW_ARRAY(arena, int, lost.count);
    for (int i = 0; i < lost.count; i++)
        likeness[i] = likeness_to_earlier_call(run, &lost.items[i]);
    Map reported = {0};
    for (int least = 0; least <= PLACE_TRAITS; least++) {
        for (int i = 0; i < lost.count; i++) {
            if (likeness[i] == least && map_tally(arena, &reported, lost.items[i].subject) == 1)
                report(run, &lost.items[i]);
        }
    }
}

const Detector lost_inlining_detector = {
    .detect = detect,
    .fix = "Keep the callee small, and its call site to two receiver types.",
    .flags = "Inline MaxInlineSize FreqInlineSize MaxInlineLevel InlineSmallCode",
    .needs_only_log = true,
    .cycles_each = 10, // the call, and the callee's entry and exit
    .hinders_loop = true,
    .leaves_call = true,
};
