#include "difftool/gate/trial.h"

#include "difftool/gate/canaries.h"
#include "difftool/gate/measure.h"
#include "difftool/verdict/verdict.h"

enum { CAPTURES_TO_FAIL = 3 };

static bool take_capture(TrialSide *side, Capture capture, Error *error) {
    if (!capture.snapshot)
        return side->origin ? fail(error, "%s: %s", side->origin, error->message) : false;
    if (side->origin) capture.snapshot->origin = side->origin;
    side->snapshot = capture.snapshot;
    return true;
}

// `twin` is the other side, if that has been captured.
static bool capture_side(Arena *arena, Trial *trial, TrialSide *side, const TrialSide *twin,
                         const Snapshot *guide, Error *error) {
    if (!side->program) return true;
    bool has_two_runs = trial->old.program || trial->measure;
    bool is_on_one_jdk = !trial->old.jdk || trial->old.jdk == trial->new.jdk;
    Subject subject = {side->program, side->jdk, guide, has_two_runs && is_on_one_jdk};
    Capture capture =
        twin ? cache_derive(arena, trial->cache, &subject, &twin->capture) : (Capture){0};
    trial->is_one_run = capture.snapshot;
    if (!capture.snapshot) capture = cache_capture(arena, trial->cache, &subject, error);
    side->capture = capture;
    return take_capture(side, capture, error);
}

bool trial_capture(Arena *arena, Trial *trial, Error *error) {
    TrialSide *old = &trial->old, *new = &trial->new;
    return capture_side(arena, trial, old, NULL, old->snapshot, error) &&
           capture_side(arena, trial, new, old, old->snapshot, error);
}

bool trial_capture_old(Arena *arena, Trial *trial, Error *error) {
    return capture_side(arena, trial, &trial->old, &trial->new, trial->new.snapshot, error);
}

void trial_compare(Arena *arena, const Trial *trial, CaseReport *report) {
    compare_snapshots(arena, trial->old.snapshot, trial->new.snapshot, trial->policy,
                      trial->whole_diffs, report);
    report->is_reused = trial->new.capture.is_reused;
}

void trial_measure(Arena *arena, const Trial *trial, CaseReport *report) {
    if (trial->is_one_run) return;
    const TrialSide *old = &trial->old, *new = &trial->new;
    const TimedSide sides[] = {{old->program, old->jdk, old->snapshot},
                               {new->program, new->jdk, new->snapshot}};
    measure_sides(arena, sides, trial->policy, true, report);
}

static bool may_vary(const TrialSide *side) { return side->program && !side->capture.is_steady; }

// The side keeps its first capture, to learn whether that is steady, and gets the latest snapshot.
static bool repeat_side(Arena *arena, Cache *cache, TrialSide *side, const Snapshot *guide,
                        Error *error) {
    if (!side->program) return true;
    Subject subject = {side->program, side->jdk, guide, .may_have_twin = true};
    return take_capture(side, cache_repeat(arena, cache, &subject, &side->capture, error), error);
}

void trial_confirm(Arena *arena, const Trial *trial, const CaseReport *recorded,
                   CaseReport *report) {
    if (trial->new.jdk) canaries_vouch(arena, trial->new.jdk, report);
    Evidence evidence = {trial->policy, recorded};
    if (recorded) verdict_decide(arena, &evidence, report);
    if (!case_count_findings(report, SEVERITY_REGRESSION) || case_fails_by_timing(report)) return;
    Trial again = *trial;
    again.whole_diffs = false;
    TrialSide *old = &again.old, *new = &again.new;
    while (1 + evidence.repeats.count < CAPTURES_TO_FAIL && (may_vary(old) || may_vary(new))) {
        Error error;
        if (!repeat_side(arena, trial->cache, old, trial->old.snapshot, &error) ||
            !repeat_side(arena, trial->cache, new, old->snapshot, &error)) {
            case_add_error(arena, report, &error);
            return;
        }
        CaseReport repeat = {0};
        trial_compare(arena, &again, &repeat);
        // A repeat that could not be judged is no evidence that the finding went away.
        vec_each (problem, repeat.errors) strings_add_once(arena, &report->errors, *problem);
        vec_push(arena, evidence.repeats, repeat);
    }
    verdict_decide(arena, &evidence, report);
}

void trial_run(Arena *arena, Trial *trial, CaseReport *report) {
    Error error;
    if (!trial_capture(arena, trial, &error)) {
        case_add_error(arena, report, &error);
        return;
    }
    trial_compare(arena, trial, report);
    if (trial->measure && trial->old.program) trial_measure(arena, trial, report);
    trial_confirm(arena, trial, NULL, report);
}

const char *case_outcome(const CaseReport *report) {
    if (case_count_findings(report, SEVERITY_REGRESSION)) return "regression";
    if (report->errors.count) return "could not tell";
    return report->skipped ? "skipped" : "ok";
}

void case_add_error(Arena *arena, CaseReport *report, const Error *error) {
    vec_push(arena, report->errors, arena_string(arena, error->message));
}
