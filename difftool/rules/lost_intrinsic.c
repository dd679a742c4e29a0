// Intrinsics are matched by their Java method, since their own names change between releases. They
// leave no call and no frame, so this is the one rule that needs the compile log.
#include "difftool/compare/comparison.h"

#include "normalizer/names.h"

static bool is_below(const Site *site, const Site *call) {
    return site != call && site_at_depth(site, site_depth(call)) == call;
}

// The JDK moves intrinsics down into helpers: String.equals to StringLatin1.equals, Unsafe's
// compareAndSwapInt to compareAndSetInt. The names start with the same word.
static bool hands_on_to_intrinsic(const Method *method, const Decision *call) {
    const char *name = name_method_part(call->subject);
    size_t word = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    vec_each (inner, method->body->decisions) {
        if (inner->kind == DECISION_INTRINSIC && is_below(inner->site, call->site) &&
            strncmp(name_method_part(inner->subject), name, word) == 0)
            return true;
    }
    return false;
}

static bool runs_as_java(const Method *method, const Decision *call) {
    if (call->kind == DECISION_INTRINSIC || call->never_ran ||
        method_decision_at(method, call->site, DECISION_INTRINSIC))
        return false;
    return call->kind == DECISION_INLINED ? !hands_on_to_intrinsic(method, call)
                                          : method_call_at(method, call->site) != NULL;
}

static int count_uses(const Side *side, const Decision *like, bool as_intrinsic) {
    int count = 0;
    vec_each (call, side_namesakes(side, like->subject)->decisions) {
        if (!same((*call)->signature, like->signature)) continue;
        count +=
            as_intrinsic ? (*call)->kind == DECISION_INTRINSIC : runs_as_java(side->method, *call);
    }
    return count;
}

static const LoopView *loop_around(const Side *side, const Site *site) {
    const LoopView *innermost = NULL;
    vec_each (view, side->loops) {
        if (view->method == side->method && source_loop_covers(view->loop, site)) innermost = view;
    }
    return innermost;
}

static void report(const Way *way, const Decision *call) {
    const Method *method = way->worse->method;
    const char *title = callee_title(way->arena, call->subject, method->body);
    const char *instead =
        call->kind == DECISION_INLINED ? "its Java code runs instead" : "it is called instead";
    const char *message =
        way->improving
            ? arena_format(way->arena, "%s is now an intrinsic", title)
            : arena_format(way->arena, "%s is no longer an intrinsic; %s", title, instead);
    Finding *finding =
        way_report(way, (Loss){RULE_LOST_INTRINSIC, call->subject, message,
                               .loop = loop_around(way->worse, call->site), .site = call->site,
                               .cost = method_call_at(method, call->site)});
    vec_each (trap, method->body->decisions) {
        if (trap->kind == DECISION_DEOPTIMIZED && trap->site == call->site && trap->reason)
            finding_add_cause(way, finding,
                              "the intrinsic met a case that it cannot handle (%s), and the method "
                              "was compiled again without it",
                              trap->reason);
    }
}

static bool is_lost(const Way *way, const Decision *call) {
    return count_uses(way->worse, call, true) < count_uses(way->better, call, true) &&
           count_uses(way->worse, call, false) > count_uses(way->better, call, false);
}

void rule_lost_intrinsic(const Way *way) {
    Map kept = {0}, reported = {0};
    vec_each (call, way->worse->method->body->decisions) {
        if (!decision_is_call(call) || !side_namesakes(way->better, call->subject)->has_intrinsic ||
            map_get(&reported, call->subject))
            continue;
        const char *key = arena_format(way->arena, "%s%s", call->subject, call->signature);
        if (map_get(&kept, key) || !is_lost(way, call)) {
            map_put(way->arena, &kept, key, call);
        } else if (runs_as_java(way->worse->method, call) &&
                   !side_hides(way->better, way->worse, call->site)) {
            map_put(way->arena, &reported, call->subject, call);
            report(way, call);
        }
    }
}
