// The inline tree. Inside the JDK only the calls that remain are shown, since those cost something.
#include "difftool/explain/remarks.h"

#include "difftool/explain/inlining.h"
#include "difftool/source/java_text.h"
#include "normalizer/names.h"

static const char *inlined_verdict(Arena *arena, const Decision *call) {
    const char *reason = call->reason && !same(call->reason, "inline") ? call->reason : NULL;
    if (same(reason, "inline (hot)")) reason = "hot";
    return arena_format(arena, "inlined (%s%s%d byte%s)", reason ? reason : "", reason ? ", " : "",
                        call->bytes, plural(call->bytes));
}

// NULL for an entry that only introduces the receivers' methods at the same site.
static const char *verdict_on(const Narrator *narrator, const Decision *call, const char **brief) {
    Arena *arena = narrator->arena;
    const Method *method = narrator->method;
    *brief = call->kind == DECISION_INLINED ? "inlined" : "intrinsic";
    if (call->kind == DECISION_INLINED) return inlined_verdict(arena, call);
    if (call->kind == DECISION_INTRINSIC) return "is an intrinsic";
    const Cost *made = method_call_at(method, call->site);
    const char *refusal = inlining_refusal(arena, method->body->vm, call);
    *brief = made ? "called" : NULL;
    if (made)
        return made->decision == call || !call->is_virtual
                   ? arena_format(arena, "not inlined: %s",
                                  refusal ? refusal : "the log gives no reason")
                   : NULL;
    bool is_introduction = method_decision_at(method, call->site, DECISION_INLINED) ||
                           method_decision_at(method, call->site, DECISION_INTRINSIC);
    return is_introduction ? NULL : "is not on a path that runs";
}

static void narrate_below(Narrator *narrator, const Site *parent, const char *inlined, int depth,
                          bool all_calls) {
    const Method *method = narrator->method;
    vec_each (call, method->body->decisions) {
        if (!decision_is_call(call) || call->site->caller != parent ||
            (parent && !same(call->site->method, inlined)))
            continue;
        const char *brief = NULL, *verdict = verdict_on(narrator, call, &brief);
        bool is_own = site_in_user_code(call->site) == call->site;
        bool is_trivial =
            same(call->subject, "java.lang.Object::<init>") || name_is_hidden(call->subject);
        bool is_shown = verdict && (all_calls || same(brief, "called") ||
                                    (!is_trivial && (is_own || !name_is_jdk(call->subject))));
        const char *title = callee_title(narrator->arena, call->subject, method->body);
        if (is_shown)
            narrate(narrator, TOPIC_CALLS, call->site, depth,
                    arena_format(narrator->arena, "%s %s", title, verdict),
                    brief && (is_own || same(brief, "called"))
                        ? arena_format(narrator->arena, "%s %s", title, brief)
                        : NULL);
        if (call->kind == DECISION_INLINED)
            narrate_below(narrator, call->site, call->subject, depth + is_shown, all_calls);
    }
}

void narrate_calls(Narrator *narrator, bool all_calls) {
    const Method *method = narrator->method;
    narrate_below(narrator, NULL, NULL, 0, all_calls);
    vec_each (call, method->calls) {
        const char *title = callee_title(narrator->arena, call->subject, method->body);
        if (!call->decision)
            narrate(narrator, TOPIC_CALLS, call->site, 0,
                    arena_format(narrator->arena, "%s not inlined", title),
                    arena_format(narrator->arena, "%s called", title));
    }
}
