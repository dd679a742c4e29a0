// The one place that decides a severity: findings, policy and evidence in; severities out, each
// with the step that decided it.
//
// A finding starts with its rule's severity. Each later step can only excuse it: by its weight, as
// chance, by an allowance, because it was recorded on purpose, because the case was timed and is no
// slower, or because it did not repeat.
//
// The verdict starts from the observations every time. So evidence that is dear, such as more
// captures, is gathered only if a first verdict has regressions, and then it is asked again.
#pragma once

#include "difftool/model/case.h"
#include "difftool/model/report.h"

typedef struct {
    const Policy *policy;
    // The same new side against the work tree's baseline, if the old side is a commit's; or NULL.
    const CaseReport *recorded;
    // The same comparison on further captures.
    VEC(CaseReport) repeats;
} Evidence;

// Decides every finding of the case, and then puts it in words.
void verdict_decide(Arena *arena, const Evidence *evidence, CaseReport *report);
// The last step, for a change that loosens the gate's own settings. `by_base` is the same
// comparison as the base's settings decide it. What fails only there is listed in `report` as
// accepted.
void verdict_accept_by_own_settings(Arena *arena, const CaseReport *by_base, const char *reason,
                                    CaseReport *report);
// Whether a finding fails the gate unless something excuses it.
bool verdict_would_fail(const Policy *policy, const Finding *finding);
