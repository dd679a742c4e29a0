#include "difftool/compare/comparison.h"

static const char *at_line(const Way *way, const LoopView *view, const Insn *insn) {
    int line = site_user_line(method_site_of(view->method, insn));
    return line ? arena_format(way->arena, " (line %d)", line) : "";
}

static void add_call_cause(const Way *way, Finding *finding, const LoopView *now) {
    vec_each (call, now->method->calls) {
        if (call->loop != now->loop - now->method->loops.items) continue;
        finding_add_cause(way, finding,
                          "the loop calls %s%s, and C2 vectorizes no loop with a call in it",
                          callee_title(way->arena, call->subject, now->method->body),
                          at_line(way, now, call->insn));
        return;
    }
}

// Only what the scalar loop has and the vector loop had not is evidence.
static void add_causes(const Way *way, Finding *finding, const LoopView *before,
                       const LoopView *now) {
    const SourceLoop *loop = now->loop;
    add_call_cause(way, finding, now);
    if (loop->carried_store)
        finding_add_cause(way, finding,
                          "each iteration uses the value that an earlier one stored%s, so they "
                          "cannot run side by side",
                          at_line(way, now, loop->carried_store));
    if (loop->division && !before->loop->division)
        finding_add_cause(way, finding,
                          "the loop divides integers%s, which no vector instruction does",
                          at_line(way, now, loop->division));
    if (loop->inner_branch && !before->loop->inner_branch)
        finding_add_cause(way, finding, "the loop's body branches%s",
                          at_line(way, now, loop->inner_branch));
    if (loop->poll && !before->loop->poll)
        finding_add_cause(way, finding,
                          "the loop polls for a safepoint in every iteration, so C2 does not treat "
                          "it as a counted loop");
}

static int scalar_versions(const LoopView *view) {
    return view->loop->versions - view->loop->vector_versions;
}

// A loop that C2 had copied for each way of a condition may have been split by hand.
static bool was_scalar_version(const LoopView *better) {
    int vectorized = better->partner ? better->partner->loop->vector_versions : 0;
    vec_each (guest, better->guests) vectorized += (*guest)->loop->vector_versions;
    return scalar_versions(better) && vectorized >= better->loop->vector_versions;
}

static void judge_versions(const Way *way, const LoopView *better, const LoopView *worse) {
    if (worse->loop->vector_versions >= better->loop->vector_versions ||
        scalar_versions(worse) <= scalar_versions(better))
        return;
    const SourceLoop *now = (way->improving ? better : worse)->loop,
                     *then = (way->improving ? worse : better)->loop;
    const char *message = arena_format(
        way->arena,
        "%s is now vectorized in %d of the %d versions that C2 makes of it, instead of %d",
        loop_title(way, worse, better), now->vector_versions, now->versions, then->vector_versions);
    way_report(way, (Loss){RULE_LOST_VECTORIZATION, loop_subject(way, worse, better), message,
                           .loop = worse, .counterpart = better});
}

static void judge(const Way *way, const LoopView *better, const LoopView *worse) {
    if (worse->loop->vector_bits) judge_versions(way, better, worse);
    if (!better->loop->vector_bits || worse->loop->vector_bits || was_scalar_version(better))
        return;
    const char *title = loop_title(way, worse, better);
    const char *message =
        way->improving
            ? arena_format(way->arena, "%s is now vectorized, with %d-bit vectors", title,
                           better->loop->vector_bits)
            : arena_format(way->arena, "%s is no longer vectorized; it used %d-bit vectors", title,
                           better->loop->vector_bits);
    Finding *finding =
        way_report(way, (Loss){RULE_LOST_VECTORIZATION, loop_subject(way, worse, better), message,
                               .loop = worse, .counterpart = better});
    add_causes(way, finding, better, worse);
}

void rule_lost_vectorization(const Way *way) { each_loop_pair(way, judge); }
