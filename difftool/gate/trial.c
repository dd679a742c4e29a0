#include "difftool/gate/trial.h"

enum { CAPTURES_TO_FAIL = 3 };

static bool capture_side(Arena *arena, Contender *side, const Snapshot *earlier, Error *error) {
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

void trial_judge(Arena *arena, const Trial *trial, CaseReport *report) {
    compare_snapshots(arena, trial->old.snapshot, trial->new.snapshot, trial->policy,
                      trial->whole_diffs, report);
    compare_apply_allowances(arena, trial->policy, report);
}

static void mark_those_that_did_not_repeat(Arena *arena, const Policy *policy,
                                           const CaseReport *repeats, CaseReport *report) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            int seen = 1;
            for (int i = 0; i < CAPTURES_TO_FAIL - 1; i++)
                seen += case_find_finding(&repeats[i], method->name, finding) != NULL;
            if (finding->severity == SEVERITY_REGRESSION && finding->rule != RULE_UNSTABLE &&
                seen < CAPTURES_TO_FAIL)
                finding_mark_unstable(
                    arena, policy, finding,
                    arena_format(arena, "appeared in %d of %d captures", seen, CAPTURES_TO_FAIL));
        }
    }
}

void trial_confirm(Arena *arena, const Trial *trial, CaseReport *report) {
    if (!case_count_findings(report, SEVERITY_REGRESSION)) return;
    CaseReport repeats[CAPTURES_TO_FAIL - 1] = {0};
    for (int i = 0; i < CAPTURES_TO_FAIL - 1; i++) {
        Trial again = *trial;
        Error error;
        if (!trial_capture(arena, &again, &error)) {
            case_add_error(arena, report, &error);
            return;
        }
        compare_snapshots(arena, again.old.snapshot, again.new.snapshot, trial->policy, false,
                          &repeats[i]);
        // A repeat that could not be judged is no evidence that the finding went away.
        vec_each (problem, repeats[i].errors) strings_add_once(arena, &report->errors, *problem);
    }
    mark_those_that_did_not_repeat(arena, trial->policy, repeats, report);
}

void trial_run(Arena *arena, Trial *trial, CaseReport *report) {
    Error error;
    if (!trial_capture(arena, trial, &error)) {
        case_add_error(arena, report, &error);
        return;
    }
    trial_judge(arena, trial, report);
    trial_confirm(arena, trial, report);
}

const char *case_outcome(const CaseReport *report) {
    if (case_count_findings(report, SEVERITY_REGRESSION)) return "regression";
    if (report->errors.count) return "could not tell";
    return report->skipped ? "skipped" : "ok";
}

void case_add_error(Arena *arena, CaseReport *report, const Error *error) {
    vec_push(arena, report->errors, arena_string(arena, error->message));
}
