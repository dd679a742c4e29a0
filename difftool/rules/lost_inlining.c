// The machine code shows the call. It is a loss only if the other side inlined that method at more
// places, so a call that was simply added is not one.
#include "difftool/compare/comparison.h"

#include "difftool/explain/inlining.h"
#include "normalizer/names.h"

static bool is_callee(const Cost *call, const char *method) {
    bool by_name_alone = !call_names_its_class(call) || !strstr(method, "::");
    return by_name_alone ? same(name_method_part(call->subject), name_method_part(method))
                         : same(call->subject, method);
}

// All that is_callee() can hold for.
static const Namesakes *namesakes_of(const Side *side, const Cost *call) {
    bool is_exact = call_names_its_class(call) && !side->has_call_without_class;
    return side_namesakes(side, is_exact ? call->subject : name_method_part(call->subject));
}

// Overloads are told apart, unless the signature itself was edited.
static const char *signature_to_match(const Side *better, const Cost *call) {
    vec_each (decision, namesakes_of(better, call)->decisions) {
        if (call->decision && is_callee(call, (*decision)->subject) &&
            same((*decision)->signature, call->decision->signature))
            return (*decision)->signature;
    }
    return call->decision && call->decision->is_virtual ? call->decision->signature : NULL;
}

static bool is_about(const Decision *decision, const Cost *call, const char *signature) {
    return decision_is_call(decision) && is_callee(call, decision->subject) &&
           (!signature || same(decision->signature, signature));
}

// A plain dump marks only safepoints, so it may show nothing of a callee that was inlined. If the
// caller's bytecode has kept its size, a call that every pass makes was there before.
static bool was_inlined_unseen(const Way *way, const Cost *call) {
    const Method *before = way->better->method, *after = way->worse->method;
    return !before->body->has_log && !before->has_line_detail && call->site &&
           !call->site->caller && before->body->bytecode_size &&
           before->body->bytecode_size == after->body->bytecode_size &&
           graph_always_runs(&after->graph, method_block_of(after, call->insn));
}

static int count_inlined(Arena *arena, const Side *side, const Cost *call, const char *signature) {
    const Method *method = side->method;
    Sites sites = {0};
    vec_each (decision, namesakes_of(side, call)->decisions) {
        const Site *site = (*decision)->site;
        if (is_about(*decision, call, signature) &&
            method_decision_at(method, site, DECISION_INLINED) && !method_call_at(method, site))
            sites_add_once(arena, &sites, site);
    }
    // Without a log, the frames that instructions carry show what was inlined.
    for (int i = 0; !method->body->has_log && i < method->body->notes.count; i++) {
        for (const Site *site = method->body->notes.items[i].site; site && site->caller;
             site = site->caller) {
            if (is_callee(call, site->method) && !method_call_at(method, site->caller))
                sites_add_once(arena, &sites, site->caller);
        }
    }
    return sites.count;
}

static int count_called(const Side *side, const Side *other, const Cost *call,
                        const char *signature) {
    int count = 0;
    vec_each (candidate, namesakes_of(side, call)->calls) {
        bool matches = candidate->decision ? is_about(candidate->decision, call, signature)
                                           : is_callee(call, candidate->subject);
        count += matches && !(other && side_hides(other, side, candidate->site));
    }
    return count;
}

// Of several calls of one method, the one on a line that already called it is not the news.
static bool was_called_on_that_line(const Way *way, const Cost *call) {
    const Site *site = site_in_user_code(call->site);
    const char *statement = site ? source_statement(way->arena, &way->worse->snapshot->sources,
                                                    site->method, site->line)
                                 : NULL;
    vec_each (other, side_namesakes(way->better, call->subject)->calls) {
        const Site *at = site_in_user_code(other->site);
        if (statement && at && same(other->subject, call->subject) &&
            same(statement, source_statement(way->arena, &way->better->snapshot->sources,
                                             at->method, at->line)))
            return true;
    }
    return false;
}

// Between releases the JDK moves work into helpers. A call of the wrapper then only stands where a
// call of its helper stood.
static bool only_moved_within_jdk(const Way *way, const Cost *call) {
    if (!name_is_jdk(call->subject) ||
        same(way->better->snapshot->vm->version, way->worse->snapshot->vm->version))
        return false;
    vec_each (other, way->better->method->calls) {
        if (other->site && same(other->site->method, call->subject)) return true;
    }
    return false;
}

static void add_growth(const Way *way, Finding *finding, const Cost *call) {
    vec_each (before, way->better->method->body->decisions) {
        if (before->kind != DECISION_INLINED || !same(before->subject, call->subject) ||
            before->bytes >= call->decision->bytes)
            continue;
        finding_add_cause(way, finding, "it grew from %d to %d bytes of bytecode", before->bytes,
                          call->decision->bytes);
        return;
    }
}

static void report(const Way *way, const Cost *call) {
    const Method *method = way->worse->method;
    const char *title = callee_title(way->arena, call->subject, method->body);
    const char *refusal = call->decision && call->decision->kind == DECISION_CALLED
                              ? inlining_refusal(way->arena, method->body->vm, call->decision)
                              : NULL;
    const char *message =
        arena_format(way->arena, "%s is %s inlined", title, way->improving ? "now" : "no longer");
    if (refusal && !way->improving) message = arena_format(way->arena, "%s (%s)", message, refusal);
    Finding *finding = way_report(way, (Loss){RULE_LOST_INLINING, call->subject, message,
                                              .loop = side_loop(way->worse, call->loop),
                                              .site = call->site, .cost = call});
    if (!finding || !call->decision || way->improving) return;
    add_growth(way, finding, call);
    finding->depends_on_order = inlining_depends_on_order(call->decision);
    finding->fix = inlining_fix(call->decision);
}

// What holds for every call of one method.
typedef struct {
    bool is_called_more, is_inlined_less;
} Trend;

static Trend trend_of(const Way *way, const Cost *call) {
    const char *signature = signature_to_match(way->better, call);
    if (count_called(way->worse, way->better, call, signature) <=
            count_called(way->better, NULL, call, signature) ||
        only_moved_within_jdk(way, call))
        return (Trend){0};
    return (Trend){true, count_inlined(way->arena, way->worse, call, signature) <
                             count_inlined(way->arena, way->better, call, signature)};
}

static Costs calls_in_question(const Way *way) {
    Map trends = {0};
    Costs lost = {0};
    vec_each (call, way->worse->method->calls) {
        const char *key = arena_format(way->arena, "%s%s %d", call->subject,
                                       call->decision ? call->decision->signature : "",
                                       call_names_its_class(call));
        Trend *trend = map_get(&trends, key);
        if (!trend) {
            trend = NEW(way->arena, Trend);
            *trend = trend_of(way, call);
            map_put(way->arena, &trends, key, trend);
        }
        if (trend->is_called_more && (trend->is_inlined_less || was_inlined_unseen(way, call)) &&
            !side_hides(way->better, way->worse, call->site))
            vec_push(way->arena, lost, *call);
    }
    return lost;
}

void rule_lost_inlining(const Way *way) {
    Costs lost = calls_in_question(way);
    Map reported = {0};
    for (int pass = 0; pass < 2; pass++) {
        vec_each (call, lost) {
            if (map_get(&reported, call->subject) ||
                (pass == 0 && was_called_on_that_line(way, call)))
                continue;
            map_put(way->arena, &reported, call->subject, call);
            report(way, call);
        }
    }
}
