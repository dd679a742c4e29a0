#include "difftool/compare/compare.h"

#include "difftool/compare/method.h"
#include "difftool/compare/partial.h"
#include "difftool/os/parallel.h"
#include "difftool/verdict/verdict.h"

// Each method is compared in an arena of its own, so memory does not grow with their number.
typedef struct {
    Arena arena;
    MethodComparison comparison;
    bool is_reported;
} MethodTask;

typedef struct {
    Arena *arena;
    MethodTask *tasks;
    CaseReport *report;
    Map muted_ratios; // as keys
} Batch;

static void run_task(void *context, int index) {
    MethodTask *task = &((Batch *)context)->tasks[index];
    Error error;
    task->comparison.sides.arena = &task->arena;
    task->is_reported = compare_method(&task->comparison, &error);
    if (!task->is_reported) task->comparison.doubt = arena_string(&task->arena, error.message);
}

static void keep_result(void *context, int index) {
    Batch *batch = context;
    MethodTask *task = &batch->tasks[index];
    const char *doubt = task->comparison.doubt;
    if (task->is_reported)
        vec_push(batch->arena, batch->report->methods,
                 method_report_copy(batch->arena, &task->comparison.report));
    if (doubt && !strings_contain(&batch->report->errors, doubt))
        vec_push(batch->arena, batch->report->errors, arena_string(batch->arena, doubt));
    *map_place(batch->arena, &batch->muted_ratios, &task->comparison.muted_ratio, sizeof(double)) =
        batch;
    arena_free(&task->arena);
}

static bool is_heavy_loss(const Finding *finding) {
    const Observation *observed = &finding->observed;
    if (observed->is_improvement || observed->kind->is_tentative) return false;
    if (rule_default_severity(observed->rule) != SEVERITY_REGRESSION) return false;
    return weight_class(&observed->weight) == WEIGHT_HEAVY;
}

// Findings under one entry point share its ratio, in whichever method they are.
static bool has_heavy_loss_at(const CaseReport *report, double ratio, Rule other_than) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (finding->rule == other_than || finding->observed.weight.ratio != ratio) continue;
            if (is_heavy_loss(finding)) return true;
        }
    }
    return false;
}

// `costlier` is for growth that no other finding explains.
static void drop_explained(CaseReport *report, const Map *muted_ratios) {
    vec_each (method, report->methods) {
        for (int i = method->findings.count - 1; i >= 0; i--) {
            Finding *finding = &method->findings.items[i];
            if (finding->rule != RULE_COSTLIER) continue;
            double ratio = finding->observed.weight.ratio;
            if (map_find(muted_ratios, &ratio, sizeof ratio) ||
                has_heavy_loss_at(report, ratio, RULE_COSTLIER))
                method_drop_finding(method, finding);
        }
    }
}

static bool is_under_costlier(const CaseReport *report, const Finding *improvement) {
    const double surely_no_faster = 1.15;
    double ratio = improvement->observed.weight.ratio;
    return ratio >= surely_no_faster && has_heavy_loss_at(report, ratio, RULE_COUNT);
}

// Code that got slower has lost a check or an allocation only by the way. That is no news.
static void drop_improvements(CaseReport *report) {
    vec_each (method, report->methods) {
        for (int i = method->findings.count - 1; i >= 0; i--) {
            Finding *finding = &method->findings.items[i];
            if (!finding->observed.is_improvement) continue;
            if (is_under_costlier(report, finding)) {
                method_drop_finding(method, finding);
            } else {
                finding->observed.weight = (Weight){0};
            }
        }
    }
}

// A case that fails is not said to be cheaper for branches that may always have been predicted.
static double estimate_of(const Weighing *weighing, const CaseReport *report) {
    double ratio = weighing->is_counted ? weighing_ratio(weighing) : 0, failing = 0;
    // Threads that spin or wait for each other leave counts that differ a thousandfold by chance.
    if (report->is_threaded) return 0;
    if (report->is_same_program && ratio > 0) return 1;
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (is_heavy_loss(finding)) failing = MAX_OF(failing, finding->observed.weight.ratio);
        }
    }
    return ratio > 0 && ratio < CLEARLY_COSTLIER ? MAX_OF(ratio, failing) : ratio;
}

// Other counts alone rewrite no baseline, but the next change would be weighed against the old
// ones.
static void note_resized(Arena *arena, const Weighing *weighing, CaseReport *report) {
    const EntryPoint *point = weighing_resized(weighing);
    if (!point || report->is_same_program) return;
    case_add_note(
        arena, report,
        "%s does an estimated %.2g times the work, of the same kinds, so its input has changed; "
        "if the old side is a baseline, delete it and record it again",
        weighing->work[NEW].nodes.items[point->nodes[NEW]].entry->body->name,
        point->cycles[NEW] / point->cycles[OLD]);
}

static void compare_methods(CaseSides sides, bool whole_diffs, CaseReport *report) {
    Arena scratch = {0};
    MethodPairs pairs = match_methods(&scratch, sides.old, sides.new);
    double least_ratio =
        MIN_OF(CLEARLY_COSTLIER, 1 + sides.policy->thresholds[RULE_COSTLIER] / 100.0);
    Weighing weighing = weigh_snapshots(&scratch, sides.old, sides.new, &pairs, least_ratio);
    sides.weighing = &weighing;

    Batch batch = {sides.arena, NEW_ARRAY(&scratch, MethodTask, pairs.count), report};
    for (int i = 0; i < pairs.count; i++)
        batch.tasks[i].comparison = (MethodComparison){sides, whole_diffs, pairs.items[i]};
    parallel_in_order(pairs.count, run_task, keep_result, &batch);
    drop_explained(report, &batch.muted_ratios);
    drop_improvements(report);
    report->estimate = estimate_of(&weighing, report);
    note_resized(sides.arena, &weighing, report);
    arena_free(&scratch);
}

static void note_changed_setup(Arena *arena, const Snapshot *old, const Snapshot *new,
                               CaseReport *report) {
    if (!strings_equal(&old->jvm_args, &new->jvm_args))
        case_add_note(arena, report, "the JVM arguments changed from [%s] to [%s]",
                      strings_join(arena, &old->jvm_args, " "),
                      strings_join(arena, &new->jvm_args, " "));
    const char *before = old->profile.collector, *after = new->profile.collector;
    if (before && after && !same(before, after))
        case_add_note(arena, report, "the collector changed from %s to %s", before, after);
    bool was_full = snapshot_lacks_compiler_blackholes(old);
    if (new->blackhole && (was_full || old->blackhole) &&
        was_full != snapshot_lacks_compiler_blackholes(new))
        case_add_note(arena, report,
                      "JMH's blackhole mode changed from %s to %s, which changes a benchmark's "
                      "code and time by itself; give both sides the JVM argument "
                      "-Djmh.blackhole.autoDetect=false",
                      was_full ? BLACKHOLE_FULL : BLACKHOLE_COMPILER, new->blackhole);
}

// What was not checked must not pass.
static void require_checks(const CaseSides *sides, CaseReport *report) {
    Arena *arena = sides->arena;
    vec_each (expectation, sides->policy->expectations) {
        if (snapshot_has_chosen(sides->new, expectation->method ? expectation->method : "*"))
            continue;
        vec_push(arena, report->errors,
                 arena_format(arena,
                              "jitgate.yml:%d: this expectation fits no chosen method that C2 "
                              "compiled. Check its `method`, and the case's `methods`.",
                              expectation->line));
    }
    if (sides->old) partial_require_last_body(arena, sides->old, &report->errors);
    partial_require_last_body(arena, sides->new, &report->errors);
    partial_require_code(arena, sides->old, sides->new, &report->errors);
    if (report->errors.count) return;
    vec_each (method, report->methods) {
        if (method->judged || method->findings.count) return;
    }
    vec_push(arena, report->errors,
             arena_format(arena,
                          "%s and %s have no chosen method with C2 code in common, so there is "
                          "nothing to compare. Check --method or `methods`, or record again.",
                          sides->old ? sides->old->origin : "the baselines", sides->new->origin));
}

void compare_snapshots(Arena *arena, const Snapshot *old, const Snapshot *new, const Policy *policy,
                       bool whole_diffs, CaseReport *report) {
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
    report->is_same_program = old && snapshots_are_same_program(old, new);
    report->is_threaded = new->is_threaded || (old && old->is_threaded);
    Strings remarks = snapshot_remarks(arena, new);
    strings_append(arena, &report->notes, &remarks);
    if (old) note_changed_setup(arena, old, new, report);

    const CaseSides sides = {arena, old, new, policy};
    compare_methods(sides, whole_diffs, report);
    not_compiled_on_either_side(&sides, report);
    require_checks(&sides, report);
    verdict_decide(arena, &(Evidence){policy}, report);
}
