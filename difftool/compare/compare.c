#include "difftool/compare/comparison.h"

#include "difftool/compare/absences.h"
#include "difftool/compare/chance.h"
#include "difftool/compare/excerpts.h"
#include "difftool/compare/mends.h"
#include "difftool/match/methods.h"
#include "difftool/model/bodies.h"
#include "difftool/os/parallel.h"
#include "difftool/rules/not_compiled.h"
#include "difftool/view/detail.h"

#include <inttypes.h>

typedef void RuleFunction(const Way *way);

// In the order of rules.h, so that a cause is found before its effects.
static RuleFunction *const major_rules[] = {
    rule_interpreted_callee, rule_lost_inlining,    rule_lost_intrinsic,     rule_new_allocation,
    rule_new_lock,           rule_new_bounds_check, rule_lost_vectorization, rule_narrower_vectors};
static RuleFunction *const minor_rules[] = {rule_more_spills, rule_less_unrolling,
                                            rule_code_growth};

typedef struct {
    Arena *arena;
    const Snapshot *old, *new;
    const Policy *policy;
    bool whole_diffs;
    const char **doubt; // why the method in hand could not be judged, although it is reported
} Job;

static bool run_rules(RuleFunction *const *rules, int count, const Way *way) {
    int before = way->comparison->origins.count;
    for (int i = 0; i < count; i++) rules[i](way);
    return way->comparison->origins.count > before;
}

static bool has_lost_sight_of_a_loop(const Comparison *comparison) {
    vec_each (view, comparison->sides[OLD].loops) {
        if (!view->in_callee && (!view->partner || view->partner->in_callee)) return true;
    }
    return false;
}

// Vectorizing or inlining makes code bigger, and losing either makes it smaller. So a minor change
// is not reported when a major one went the other way.
static void judge(Comparison *comparison) {
    const Way worsening = {comparison, comparison->arena, &comparison->sides[OLD],
                           &comparison->sides[NEW], false};
    const Way improving = {comparison, comparison->arena, &comparison->sides[NEW],
                           &comparison->sides[OLD], true};
    bool lost = run_rules(major_rules, COUNT_OF(major_rules), &worsening);
    bool gained = run_rules(major_rules, COUNT_OF(major_rules), &improving);
    if (!gained) run_rules(minor_rules, COUNT_OF(minor_rules), &worsening);
    if (!lost && !has_lost_sight_of_a_loop(comparison))
        run_rules(minor_rules, COUNT_OF(minor_rules), &improving);
    link_causes(comparison);
}

// A vector loop that is gone may have been deleted. If the method now calls more, the loop may
// instead have moved to where it cannot be seen, which is worth a warning.
static void note_what_was_not_judged(Comparison *comparison) {
    Arena *arena = comparison->arena;
    const Side *old = &comparison->sides[OLD], *new = &comparison->sides[NEW];
    Strings *notes = &comparison->report->notes;
    vec_each (view, old->loops) {
        if (!loop_is_orphan(view) || view->in_callee || !view->loop->vector_bits) continue;
        const char *title = arena_format(arena, "the vectorized loop that was at line %d",
                                         site_user_line(view->loop->site));
        if (new->method->calls.count <= old->method->calls.count &&
            !side_hides(new, old, view->loop->site)) {
            vec_push(arena, *notes, arena_format(arena, "%s has no counterpart now", title));
            continue;
        }
        Loss loss = {
            RULE_LOST_VECTORIZATION, title,
            arena_format(
                arena,
                "%s is gone, perhaps into a callee, where it was not found and so not checked",
                title)};
        Finding *finding = way_report(&(Way){comparison, arena, old, new, false}, loss);
        if (finding) finding->severity = SEVERITY_WARNING;
    }
    if (!old->method->body->has_log || !new->method->body->has_log)
        strings_add_once(arena, notes,
                         "intrinsics were not compared, since one side has no compile log");
}

// Returns the side's fingerprint, which joins its bodies', or NULL if one cannot be analysed.
static const char *analyse_side(Arena *arena, const EntryList *entries, Side *side, Error *error) {
    Strings fingerprints = {0};
    vec_each (entry, *entries) {
        const Method *method = method_analyse(arena, (*entry)->body, error);
        if (!method) return NULL;
        if (!side->method) side->method = method;
        vec_push(arena, side->bodies, method);
        vec_push(arena, fingerprints, arena_format(arena, "%016" PRIx64, method->fingerprint));
    }
    return strings_join(arena, &fingerprints, "+");
}

static void describe_change(const Job *job, const Side *old, const Side *new,
                            MethodReport *report) {
    report->status = STATUS_CHANGED;
    for (int i = 0; i < new->bodies.count; i++) {
        const Method *before = old->bodies.items[MIN_OF(i, old->bodies.count - 1)];
        report->changed_blocks += count_changed_blocks(job->arena, before, new->bodies.items[i]);
    }
}

// `old` may be empty.
static bool compare_bodies(const Job *job, const EntryList *old, const EntryList *new,
                           MethodReport *report, Error *error) {
    Comparison comparison = {job->arena, job->policy, {{job->old}, {job->new}}, report};
    Side *before = &comparison.sides[OLD], *after = &comparison.sides[NEW];
    const char *old_fingerprint = analyse_side(job->arena, old, before, error);
    report->new_fingerprint = old_fingerprint ? analyse_side(job->arena, new, after, error) : NULL;
    if (!report->new_fingerprint || !after->method) return false;
    bool has_changed = before->method && !same(old_fingerprint, report->new_fingerprint);
    bool needs_loops = has_changed || !before->method || job->policy->expectations.count;
    if (needs_loops && !match_loops(&comparison, error)) return false;
    vec_each (method, after->bodies) report->blocks += (*method)->graph.blocks.count;
    if (before->method) report->old_fingerprint = old_fingerprint;
    if (has_changed) describe_change(job, before, after, report);
    *job->doubt = excerpts_obstacle(&comparison, !has_changed);
    report->judged = before->method && !*job->doubt;
    if (has_changed && report->judged) {
        comparison.policy = excerpts_policy(&comparison);
        judge(&comparison);
        note_what_was_not_judged(&comparison);
        *job->doubt = excerpts_doubt(&comparison);
    }
    if (!*job->doubt) check_expectations(&comparison);
    excerpts_annotate(&comparison);
    if (job->whole_diffs && (report->status != STATUS_IDENTICAL || report->findings.count))
        detail_add(&comparison);
    return true;
}

static bool excuse_absence(const Job *job, const Entry *old, MethodReport *report) {
    return absence_is_excused(job->arena, job->new, old, report, job->doubt);
}

// C1's code and C2's differ in every way, so only the change of compiler is reported.
static bool judge_change_of_tier(const Job *job, const MethodPair *pair, MethodReport *report) {
    bool was_c1 = same(pair->old->body->compiler, "c1"),
         is_c1 = same(pair->new->body->compiler, "c1");
    if (was_c1 == is_c1) return false;
    report->status = STATUS_CHANGED;
    if (was_c1 || !job->new->is_cut_short || !excuse_absence(job, pair->old, report))
        judge_tier(job->arena, pair->new, job->new, job->policy, report);
    return true;
}

// An OSR body starts in mid-loop and knows less, so it is compared with another where there is one.
static bool compare_like_with_like(const Job *job, const MethodPair *pair, MethodReport *report,
                                   Error *error) {
    if (judge_change_of_tier(job, pair, report)) return true;
    bool osr_only = pair->old->body->osr || pair->new->body->osr;
    EntryList old = bodies_standing_for(job->arena, job->old, pair->old, osr_only),
              new = bodies_standing_for(job->arena, job->new, pair->new, osr_only);
    if (!old.count || !new.count) report->status = STATUS_CHANGED;
    if (!old.count) {
        if (!excuse_absence(job, pair->old, report))
            judge_only_osr(job->arena, pair->new, job->new, job->policy, report);
        return true;
    }
    if (!new.count) {
        vec_push(job->arena, report->notes,
                 "it had only an OSR body and now has only a standard one, so unlike bodies were "
                 "compared");
        new = bodies_standing_for(job->arena, job->new, pair->new, false);
    }
    return compare_bodies(job, &old, &new, report, error);
}

static bool compare_added(const Job *job, const Entry *new, MethodReport *report, Error *error) {
    report->status = STATUS_ADDED;
    EntryList bodies = bodies_standing_for(job->arena, job->new, new, false);
    if (!compare_bodies(job, &(EntryList){0}, &bodies, report, error)) return false;
    judge_newly_compiled(job->arena, job->old, new, job->new, report);
    if (report->judged || !new->named || !job->old) return true;
    return fail(error,
                "%s was asked for by name, but %s has no code for it, so it was not checked. "
                "Record or capture that side again.",
                new->body->name, job->old->origin);
}

static void excuse_unsteady(const Job *job, const Entry *old, MethodReport *report) {
    vec_each (finding, report->findings) {
        if (finding->severity == SEVERITY_REGRESSION &&
            strings_contain(&old->unsteady, finding_key(job->arena, finding)))
            finding_mark_unstable(job->arena, job->policy, finding,
                                  "came and went while the baseline was recorded");
    }
}

static bool compare_method(const Job *job, const MethodPair *pair, MethodReport *report,
                           Error *error) {
    *report = (MethodReport){
        .name = body_full_name(job->arena, (pair->new ? pair->new : pair->old)->body)};
    if (!pair->old) return compare_added(job, pair->new, report, error);
    bool compared = true;
    if (pair->new) {
        const char *old_name = body_full_name(job->arena, pair->old->body);
        if (!same(old_name, report->name))
            vec_push(job->arena, report->notes,
                     arena_format(job->arena, "it was compared with %s", old_name));
        compared = compare_like_with_like(job, pair, report, error);
    } else {
        report->status = STATUS_REMOVED;
        if (!excuse_absence(job, pair->old, report))
            judge_missing_method(job->arena, pair->old, job->new, job->policy, report);
    }
    chance_excuse_inlining(job->arena, job->old, job->new, job->policy, report);
    excuse_unsteady(job, pair->old, report);
    return compared;
}

static void note_differences(Arena *arena, const Snapshot *old, const Snapshot *new,
                             CaseReport *report) {
    Strings remarks = snapshot_remarks(arena, new);
    strings_append(arena, &report->notes, &remarks);
    if (!old) return;
    if (!strings_equal(&old->jvm_args, &new->jvm_args))
        vec_push(arena, report->notes,
                 arena_format(arena, "the JVM arguments changed from [%s] to [%s]",
                              strings_join(arena, &old->jvm_args, " "),
                              strings_join(arena, &new->jvm_args, " ")));
    if (old->profile.collector && new->profile.collector &&
        !same(old->profile.collector, new->profile.collector))
        vec_push(arena, report->notes,
                 arena_format(arena, "the collector changed from %s to %s", old->profile.collector,
                              new->profile.collector));
}

static void require_expected_methods(const Job *job, CaseReport *report) {
    vec_each (expectation, job->policy->expectations) {
        if (snapshot_has_chosen(job->new, expectation->method ? expectation->method : "*"))
            continue;
        vec_push(job->arena, report->errors,
                 arena_format(job->arena,
                              "jitgate.yml:%d: this expectation fits no chosen method that C2 "
                              "compiled. Check its `method`, and the case's `methods`.",
                              expectation->line));
    }
}

typedef struct {
    Arena arena;
    bool is_reported;
    MethodReport report;
    const char *problem;
} Outcome;

typedef struct {
    const Job *job;
    MethodPairs pairs;
    Outcome *outcomes;
    CaseReport *report;
} Batch;

// Each method is analysed in an arena of its own, so memory does not grow with their number.
static void compare_one(void *context, int index) {
    const Batch *batch = context;
    Outcome *outcome = &batch->outcomes[index];
    Job job = *batch->job;
    job.arena = &outcome->arena;
    job.doubt = &outcome->problem;
    Error error;
    outcome->is_reported =
        compare_method(&job, &batch->pairs.items[index], &outcome->report, &error);
    if (!outcome->is_reported) outcome->problem = arena_string(job.arena, error.message);
}

static void keep_outcome(void *context, int index) {
    const Batch *batch = context;
    Arena *arena = batch->job->arena;
    Outcome *outcome = &batch->outcomes[index];
    if (outcome->is_reported)
        vec_push(arena, batch->report->methods, method_report_copy(arena, &outcome->report));
    if (outcome->problem && !strings_contain(&batch->report->errors, outcome->problem))
        vec_push(arena, batch->report->errors, arena_string(arena, outcome->problem));
    arena_free(&outcome->arena);
}

static void add_methods(const Job *job, CaseReport *report) {
    Arena scratch = {0};
    Batch batch = {job, match_methods(&scratch, job->old, job->new), .report = report};
    batch.outcomes = NEW_ARRAY(&scratch, Outcome, batch.pairs.count);
    parallel_in_order(batch.pairs.count, compare_one, keep_outcome, &batch);
    arena_free(&scratch);
}

void compare_snapshots(Arena *arena, const Snapshot *old, const Snapshot *new, const Policy *policy,
                       bool whole_diffs, CaseReport *report) {
    const Job job = {arena, old, new, policy, whole_diffs};
    report->old = old ? old->origin : NULL;
    report->new = new->origin;
    report->profile = profile_name(arena, &new->profile);
    if (old && !profile_same_hardware(&old->profile, &new->profile)) {
        vec_push(arena, report->errors,
                 arena_format(arena,
                              "%s is %s and %s is %s; code for different architectures or vector "
                              "instruction sets cannot be compared. Capture both on one kind of "
                              "machine, with the same -XX:UseAVX or -XX:UseSVE.",
                              old->origin, profile_name(arena, &old->profile), new->origin,
                              report->profile));
        return;
    }
    note_differences(arena, old, new, report);
    add_methods(&job, report);
    judge_gaps(arena, old, new, policy, report);
    require_expected_methods(&job, report);
    absence_require_last_body(arena, old, report);
    absence_require_last_body(arena, new, report);
    mends_fill_in(report);
    bool judged = false;
    vec_each (method, report->methods) judged |= method->judged || method->findings.count;
    if (!judged && !report->errors.count)
        vec_push(arena, report->errors,
                 arena_format(arena,
                              "%s and %s have no chosen method with C2 code in common, so there is "
                              "nothing to compare. Check --method or `methods`, or record again.",
                              old ? old->origin : "the baselines", new->origin));
}
