#include "difftool/gate/trial.h"

#include "difftool/gate/canaries.h"
#include "difftool/gate/measure.h"
#include "difftool/verdict/verdict.h"

enum { CAPTURES_TO_FAIL = 3 };

static bool capture_side(Arena *arena, TrialSide *side, const Snapshot *earlier, Error *error) {
    if (!side->program) return true;
    Snapshot *snapshot = capture_run(arena, side->program, side->jdk, earlier, error);
    if (!snapshot)
        return side->origin ? fail(error, "%s: %s", side->origin, error->message) : false;
    if (side->origin) snapshot->origin = side->origin;
    side->snapshot = snapshot;
    return true;
}

bool trial_capture(Arena *arena, Trial *trial, Error *error) {
    return capture_side(arena, &trial->old, trial->old.snapshot, error) &&
           capture_side(arena, &trial->new, trial->old.snapshot, error);
}

void trial_compare(Arena *arena, const Trial *trial, CaseReport *report) {
    compare_snapshots(arena, trial->old.snapshot, trial->new.snapshot, trial->policy,
                      trial->whole_diffs, report);
}

void trial_measure(Arena *arena, const Trial *trial, CaseReport *report) {
    const TrialSide *old = &trial->old, *new = &trial->new;
    const TimedSide sides[] = {{old->program, old->jdk, old->snapshot},
                               {new->program, new->jdk, new->snapshot}};
    measure_sides(arena, sides, trial->policy, true, report);
}

void trial_confirm(Arena *arena, const Trial *trial, const CaseReport *recorded,
                   CaseReport *report) {
    if (trial->new.jdk) canaries_vouch(arena, trial->new.jdk, report);
    Evidence evidence = {trial->policy, recorded};
    if (recorded) verdict_decide(arena, &evidence, report);
    if (!case_count_findings(report, SEVERITY_REGRESSION) || case_fails_by_timing(report)) return;
    while (1 + evidence.repeats.count < CAPTURES_TO_FAIL) {
        Trial again = *trial;
        again.whole_diffs = false;
        Error error;
        if (!trial_capture(arena, &again, &error)) {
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
