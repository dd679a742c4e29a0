// C2 copies a loop for each way of an invariant condition, and may vectorize only some of those
// versions. It may also vectorize only some of a loop's statements. So a loop can lose its vectors
// altogether, in some versions, or in some statements; and a statement can lose them by moving.
#include "difftool/rules/detector.h"

static const FindingKind went_scalar = {
    "{loop} is no longer vectorized; it used {before}-bit vectors",
    "{loop} is now vectorized, with {after}-bit vectors"};
#define VERSIONS                                                                                   \
    "{loop} is now vectorized in {after} of the {total} versions that C2 makes of it, instead of " \
    "{before}"
static const FindingKind fewer_versions = {VERSIONS, VERSIONS};
static const FindingKind runs_scalar = {"{loop} is no longer vectorized where it counts: C2 has "
                                        "added a scalar version, and that one runs",
                                        "{loop} no longer runs in a scalar version"};
static const FindingKind partly = {
    "{loop} is now only partly vectorized: {name} is no longer vectorized; it used {before}-bit "
    "vectors",
    "{name} in {loop} is now vectorized, with {after}-bit vectors"};
static const FindingKind moved_to_scalar = {
    "{name} is no longer vectorized, since it moved into {loop}, which is scalar; it used "
    "{before}-bit vectors",
    "{name} in {loop} is now vectorized, with {after}-bit vectors"};
static const FindingKind out_of_sight = {
    "the vectorized loop that was at line {detail} is gone, perhaps into a callee, where it was "
    "not found and so not checked",
    .is_tentative = true};

static const FindingKind loose_went_scalar = {
    "its vector code outside loops is no longer vectorized; it used {before}-bit vectors",
    "it now has vector code outside loops, with {after}-bit vectors"};
static const FindingKind cut_loop_went_scalar = {
    "the loop of which a part was shown is no longer vectorized; it used {before}-bit vectors",
    "the loop of which a part is shown is now vectorized, with {after}-bit vectors"};

static const CauseKind failed_check = {
    "the vector version is guarded by a test of alignment or overlap, which failed at run time",
    "Align the data to the size of its elements, and keep what is read and written apart."};

static int scalar_versions(const SourceLoop *loop) {
    return loop->versions - loop->vector_versions;
}

// C2 makes the scalar version only once the test before the vector version has trapped.
static bool has_failed_vector_check(const MatchedLoop *loop) {
    vec_each (trap, loop->method->body->decisions) {
        if (trap->kind != DECISION_DEOPTIMIZED || !same(trap->reason, "auto_vectorization_check"))
            continue;
        if (loop->method->loops.count == 1 || source_loop_covers(loop->facts, trap->site))
            return true;
    }
    return false;
}

// A loop that had a scalar and a vector version may have been split by hand into those two.
static bool vector_versions_survive(const MatchedLoop *better) {
    int surviving = better->partner ? better->partner->facts->vector_versions : 0;
    vec_each (piece, better->pieces) surviving += (*piece)->facts->vector_versions;
    return scalar_versions(better->facts) && surviving >= better->facts->vector_versions;
}

// Whether the scalar loop got none of what the other did in vectors. A partner answers for work
// that cannot be found again, and a piece only for what it is seen to have.
static bool has_only_scalar_work_of(const MatchedLoop *better, const MatchedLoop *worse) {
    int elsewhere = 0, missing = 0;
    vec_each (work, better->work) {
        if (work->is_scalar) continue;
        if (work->counterpart && work->counterpart->loop == worse) return false;
        elsewhere += work->counterpart != NULL;
        missing += work->counterpart == NULL;
    }
    return better->partner != worse || (elsewhere && !missing);
}

static void detect_in_loop(const RuleRun *run, const MatchedLoop *better,
                           const MatchedLoop *worse) {
    const SourceLoop *before = better->facts, *after = worse->facts;
    Loss loss = {.loop = worse, .counterpart = better};
    if (after->vector_bits && before->vector_bits && has_failed_vector_check(worse) &&
        !has_failed_vector_check(better)) {
        loss.kind = &runs_scalar;
        loss_add_cause(run, &loss, &failed_check, (Terms){0});
    } else if (after->vector_bits) {
        if (after->vector_versions >= before->vector_versions) return;
        if (scalar_versions(after) <= scalar_versions(before)) return;
        loss.kind = &fewer_versions;
        loss.terms = (Terms){before->vector_versions, after->vector_versions,
                             run->is_improvement ? before->versions : after->versions};
    } else {
        if (!before->vector_bits || vector_versions_survive(better)) return;
        if (has_only_scalar_work_of(better, worse)) return;
        loss.kind = &went_scalar;
        loss.terms = (Terms){before->vector_bits, 0};
        cause_add_obstacles(run, &loss);
    }
    loss_report(run, &loss);
}

// Code that has moved into a loop or a callee has not lost its vectors.
static void detect_outside_loops(const RuleRun *run) {
    const Method *before = run->better->method, *after = run->worse->method;
    if (!before->loose_vector || after->loose_vector) return;
    vec_each (loop, run->worse->loops) {
        if (loop->facts->vector_bits) return;
    }
    const Site *site = site_in_user_code(method_site_of(before, before->loose_vector));
    if (is_inlined_only_on(run->better, run->worse, site)) return;
    const FindingKind *kind = before->cut_loop ? &cut_loop_went_scalar : &loose_went_scalar;
    loss_report(run, &(Loss){kind, {before->loose_vector->vector_bits}, "vector code"});
}

// detect_in_loop() speaks for a loop that is scalar, or has a scalar version, if it continues the
// other.
static bool is_judged_as_a_whole(const MatchedLoop *better, const MatchedLoop *worse) {
    bool continues =
        worse->partner == better || worse->piece_of == better || better->piece_of == worse;
    return continues && scalar_versions(worse->facts);
}

static const char *title_of(const RuleRun *run, const Statement *work) {
    if (work->kind == STATEMENT_REDUCTION) return "a reduction";
    const char *access =
        source_name_of_access(run->arena, run->worse->sources, work->loop->method, work->site);
    if (!strchr(access, '[')) return "a store";
    return arena_format(run->arena, "the store to %s", access);
}

// One finding for each loop, at the first statement that lost its vectors.
static void detect_in_statements(const RuleRun *run) {
    vec_each (loop, run->worse->loops) {
        vec_each (work, loop->work) {
            const Statement *before = work->counterpart;
            if (!work->is_scalar || !before || !before->vector_bits) continue;
            if (is_judged_as_a_whole(before->loop, loop)) continue;
            Loss loss = {.kind = loop->facts->vector_bits ? &partly : &moved_to_scalar,
                         .terms = {before->vector_bits, .name = title_of(run, work)},
                         .loop = loop,
                         .counterpart = before->loop};
            if (source_loop_covers(loop->facts, work->site)) loss.site = work->site;
            cause_add_obstacles(run, &loss);
            loss_report(run, &loss);
            break;
        }
    }
}

static void detect(const RuleRun *run) {
    detect_in_statements(run);
    detect_outside_loops(run);
}

static bool was_all_found_again(const MatchedLoop *loop) {
    vec_each (work, loop->work) {
        if (!work->counterpart) return false;
    }
    return loop->work.count;
}

// A vector loop that is gone may have been deleted. If the method now calls more, the loop may
// instead have moved to where it cannot be seen, which is worth a finding.
static void note_vanished_loops(const RuleRun *run) {
    const Side *old = run->better, *new = run->worse;
    bool calls_more = new->method->calls.count > old->method->calls.count;
    vec_each (loop, old->loops) {
        if (!loop_is_unmatched(loop) || loop->in_callee || !loop->facts->vector_bits) continue;
        if (was_all_found_again(loop)) continue;
        // It is a line of the old source, and may be 0.
        const char *line = arena_format(run->arena, "%d", site_user_line(loop->facts->site));
        const char *subject =
            arena_format(run->arena, "the vectorized loop that was at line %s", line);
        if (calls_more || is_inlined_only_on(old, new, loop->facts->site)) {
            loss_report(run, &(Loss){&out_of_sight, {.detail = line}, subject});
        } else {
            vec_push(run->arena, run->inspection->report->notes,
                     arena_format(run->arena, "%s has no counterpart now", subject));
        }
    }
}

const Detector lost_vectorization_detector = {
    .detect = detect,
    .detect_in_loop = detect_in_loop,
    .note_unchecked = note_vanished_loops,
    .fix = "Move what stands in the way to a loop of its own.",
    .holds_in_hot_loop = true,
    .flags = "UseSuperWord MaxVectorSize LoopUnrollLimit",
    .suffers_from_hindrance = true,
};
