#include "difftool/verdict/verdict.h"

#include "difftool/model/pattern.h"
#include "difftool/rules/wording.h"
#include "difftool/source/java_text.h"

#include <assert.h>

static void decide(Finding *finding, Severity severity, VerdictStep step) {
    assert(severity != SEVERITY_OFF); // a rule that is off is not run
    finding->severity = severity;
    finding->decided_by = step;
}

static void decide_by_kind(const Policy *policy, Finding *finding) {
    const Observation *observed = &finding->observed;
    finding->rule = observed->rule;
    finding->proviso = finding->accepted = NULL;
    if (observed->is_improvement) {
        decide(finding, SEVERITY_IMPROVEMENT, STEP_IMPROVEMENT);
    } else if (observed->kind->is_expectation) {
        decide(finding, SEVERITY_REGRESSION, STEP_EXPECTATION);
    } else if (observed->kind->is_tentative) {
        decide(finding, SEVERITY_WARNING, STEP_TENTATIVE);
    } else {
        decide(finding, policy->severities[observed->rule], STEP_RULE);
    }
}

static int percent(double share) { return (int)MIN_OF(100 * share + 0.5, 1e6); }

// What the user asked for holds at any weight. Where the clock is clear, it says how the work as a
// whole has changed.
static void excuse_by_weight(Arena *arena, const Policy *policy, const Timing *timing,
                             Finding *finding) {
    const Observation *observed = &finding->observed;
    if (finding->severity != SEVERITY_REGRESSION || finding->decided_by != STEP_RULE) return;
    if (policy->is_pinned[observed->rule] || observed->is_demanded) return;
    bool is_slower = timing->result == TIMING_SLOWER;
    if (timing_is_clear(timing) && !is_slower && !observed->is_untimed) return;
    Weight weight = observed->weight;
    if (is_slower && weight.ratio > 0) weight.ratio = MAX_OF(weight.ratio, timing->ratio);
    const char *why = NULL;
    switch (weight_class(&weight)) {
    case WEIGHT_UNKNOWN:
    case WEIGHT_HEAVY: return;
    case WEIGHT_LIGHT:
        why = percent(weight.added) ? arena_format(arena, "it adds an estimated %d%% to the work",
                                                   percent(weight.added))
                                    : "it adds an estimated share of under 1% to the work";
        break;
    case WEIGHT_MADE_UP: why = "the estimated work as a whole has hardly grown"; break;
    case WEIGHT_OUTWEIGHED:
        why = arena_format(arena, "the work as a whole is an estimated %d%% of what it was",
                           percent(weight.ratio));
        break;
    }
    finding->proviso = arena_format(arena, "only a warning, since %s", why);
    decide(finding, SEVERITY_WARNING, STEP_WEIGHT);
}

bool verdict_would_fail(const Policy *policy, const Finding *finding) {
    Finding copy = *finding;
    decide_by_kind(policy, &copy);
    return copy.severity == SEVERITY_REGRESSION;
}

// The finding is reported under `unstable` from here on. Switching that rule off must not hide that
// something was seen, so it leaves a warning.
static void decide_unstable(Arena *arena, const Policy *policy, Finding *finding, VerdictStep step,
                            const char *how) {
    finding->rule = RULE_UNSTABLE;
    finding->proviso = arena_format(arena, "%s %s", rule_name(finding->observed.rule), how);
    decide(finding, MIN_OF(policy->severities[RULE_UNSTABLE], SEVERITY_WARNING), step);
}

// C2 does not inline a callee that already has large code, and whether it has depends on which of
// the two was compiled first. What such a loss causes is as much a matter of chance.
static bool depends_on_order(const MethodReport *method, const Finding *finding) {
    vec_each (cause, finding->observed.causes) {
        if (cause->kind->depends_on_order) return true;
    }
    if (finding->caused_by == NO_CAUSE) return false;
    assert(finding->caused_by < finding - method->findings.items);
    return depends_on_order(method, &method->findings.items[finding->caused_by]);
}

static bool may_be_contention(const MethodReport *method, const Finding *finding) {
    if (finding->observed.may_be_contention) return true;
    if (finding->caused_by == NO_CAUSE) return false;
    return may_be_contention(method, &method->findings.items[finding->caused_by]);
}

// Threads fill one profile in an order that no flag makes repeatable, and a machine's load keeps it
// alike for minutes, so capturing again does not tell. What the user asked for holds regardless.
static bool depends_on_threads(const CaseReport *report, const MethodReport *method,
                               const Finding *finding) {
    const Observation *observed = &finding->observed;
    if (!report->is_threaded || observed->is_demanded) return false;
    if (observed->kind->is_expectation || observed->kind->is_measured) return false;
    return report->is_same_program || may_be_contention(method, finding);
}

static void excuse_nondeterminism(Arena *arena, const Policy *policy, const CaseReport *report,
                                  const MethodReport *method, Finding *finding) {
    if (finding->severity != SEVERITY_REGRESSION) return;
    if (report->is_same_program && depends_on_order(method, finding)) {
        decide_unstable(arena, policy, finding, STEP_COMPILE_ORDER,
                        "by the order of compilation; the program is unchanged");
    } else if (depends_on_threads(report, method, finding)) {
        decide_unstable(arena, policy, finding, STEP_THREADS,
                        report->is_same_program
                            ? "by the timing of threads; the program is unchanged"
                            : "by the timing of threads, in a call that is unchanged");
    } else if (finding->observed.was_unsteady) {
        decide_unstable(arena, policy, finding, STEP_UNSTEADY,
                        "came and went while the baseline was recorded");
    }
}

// `match` is the user's text, and is looked for in what the user reads.
static bool mentions(Arena *arena, const Finding *finding, const char *match) {
    vec_each (line, finding->source) {
        if (line->marked && strstr(line->text, match)) return true;
    }
    // An allowance holds whether or not this machine has downloaded a library's sources.
    Finding unnamed = *finding;
    if (finding->observed.is_named_by_jar) unnamed.observed.terms.name = UNNAMED_ACCESS;
    return strstr(finding_message(arena, finding), match) ||
           strstr(finding_message(arena, &unnamed), match);
}

static Finding *first_allowed(Arena *arena, const Allowance *allowance, CaseReport *report) {
    vec_each (method, report->methods) {
        const char *signature = method->name + strcspn(method->name, "(");
        const char *name = arena_slice(arena, method->name, signature);
        if (allowance->method && !pattern_matches(allowance->method, name, signature)) continue;
        vec_each (finding, method->findings) {
            if (finding->rule != allowance->rule || finding->severity > SEVERITY_WARNING) continue;
            if (!allowance->match || mentions(arena, finding, allowance->match)) return finding;
        }
    }
    return NULL;
}

// A method that is inlined has each of its losses again in each caller.
static bool is_same_site(const Finding *a, const Finding *b) {
    if (a->rule != b->rule || a->observed.kind != b->observed.kind || !a->line) return false;
    return a->line == b->line && same(a->file, b->file) && same(a->subject, b->subject);
}

static void accept_copies(const Finding *accepted, CaseReport *report) {
    vec_each (method, report->methods) {
        const Finding *findings = method->findings.items;
        if (accepted >= findings && accepted < findings + method->findings.count) continue;
        vec_each (copy, method->findings) {
            if (copy->severity > SEVERITY_WARNING || !is_same_site(accepted, copy)) continue;
            decide(copy, SEVERITY_ACCEPTED, STEP_ALLOWANCE);
            copy->accepted = accepted->accepted;
            break;
        }
    }
}

// An allowance covers one site, so that it cannot hide the next one of its kind.
static void apply_allowances(Arena *arena, const Policy *policy, CaseReport *report) {
    report->allowances_used = (Ints){0};
    VEC(const Finding *) accepted = {0};
    vec_each (allowance, policy->allowances) {
        Finding *finding = first_allowed(arena, allowance, report);
        if (!finding) continue;
        decide(finding, SEVERITY_ACCEPTED, STEP_ALLOWANCE);
        finding->accepted = allowance->reason;
        vec_push(arena, report->allowances_used, allowance->line);
        if (!allowance->method) vec_push(arena, accepted, finding);
    }
    // Last, since an older config has an allowance for each copy.
    vec_each (finding, accepted) accept_copies(*finding, report);
}

// A regression against a commit that the work tree's baseline does not show was recorded on
// purpose. A baseline that lacks the method, or could not be compared, has recorded nothing.
static void accept_recorded(Arena *arena, const CaseReport *recorded, const MethodReport *method,
                            Finding *finding) {
    if (finding->severity != SEVERITY_REGRESSION || !recorded || recorded->errors.count) return;
    const MethodReport *there = case_find_method(recorded, method->name);
    if (there && there->status == STATUS_ADDED) return;
    if (method_has_loss(there, finding)) return;
    decide(finding, SEVERITY_ACCEPTED, STEP_RECORDED);
    finding->accepted = arena_format(arena, "%s records it", recorded->old);
}

// The clock overrules the code where it is clear, but not what the user asked for by name.
static void excuse_by_timing(Arena *arena, const Timing *timing, Finding *finding) {
    if (timing->result != TIMING_SAME && timing->result != TIMING_FASTER) return;
    if (finding->severity != SEVERITY_REGRESSION) return;
    if (finding->observed.kind->is_expectation || finding->observed.is_demanded) return;
    if (finding->observed.is_untimed) return;
    const char *why = arena_format(arena, "only a warning, since the case was timed: %s",
                                   timing_figure(arena, timing));
    finding->proviso =
        finding->proviso ? arena_format(arena, "%s; %s", finding->proviso, why) : why;
    decide(finding, SEVERITY_WARNING, STEP_TIMING);
}

static void excuse_unrepeated(Arena *arena, const Evidence *evidence, const MethodReport *method,
                              Finding *finding) {
    if (finding->severity != SEVERITY_REGRESSION || finding->rule == RULE_UNSTABLE) return;
    int seen = 1, captures = 1 + evidence->repeats.count;
    vec_each (repeat, evidence->repeats)
        seen += method_has_loss(case_find_method(repeat, method->name), finding);
    if (seen == captures) return;
    decide_unstable(arena, evidence->policy, finding, STEP_NOT_REPEATED,
                    arena_format(arena, "appeared in %d of %d captures", seen, captures));
}

void verdict_decide(Arena *arena, const Evidence *evidence, CaseReport *report) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            decide_by_kind(evidence->policy, finding);
            excuse_by_weight(arena, evidence->policy, &report->timing, finding);
            excuse_nondeterminism(arena, evidence->policy, report, method, finding);
        }
    }
    apply_allowances(arena, evidence->policy, report);
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (!finding->observed.kind->is_measured) {
                accept_recorded(arena, evidence->recorded, method, finding);
                excuse_by_timing(arena, &report->timing, finding);
                excuse_unrepeated(arena, evidence, method, finding);
            }
            finding_put_in_words(arena, finding);
        }
    }
}

static Finding *same_loss_in(const MethodReport *method, const Finding *loss) {
    vec_each (finding, method->findings) {
        const Observation *observed = &finding->observed;
        if (observed->rule != loss->observed.rule || observed->kind != loss->observed.kind)
            continue;
        if (observed->is_improvement) continue;
        if (finding->line == loss->line && same(finding->subject, loss->subject)) return finding;
    }
    return NULL;
}

void verdict_accept_by_own_settings(Arena *arena, const CaseReport *by_base, const char *reason,
                                    CaseReport *report) {
    vec_each (theirs, by_base->methods) {
        vec_each (loss, theirs->findings) {
            if (loss->severity != SEVERITY_REGRESSION) continue;
            // `slower` may be on a method that is not gated.
            MethodReport *ours = (MethodReport *)case_find_method(report, theirs->name);
            if (!ours) {
                vec_push(arena, report->methods, *theirs);
                ours = &vec_last(report->methods);
                ours->findings = (__typeof__(ours->findings)){0};
            }
            // A rule that is off, or under its threshold, has found nothing here.
            Finding *finding = same_loss_in(ours, loss);
            if (!finding) {
                vec_push(arena, ours->findings, *loss);
                finding = &vec_last(ours->findings);
                finding->caused_by = NO_CAUSE;
            } else if (finding->severity != SEVERITY_WARNING) {
                continue;
            }
            decide(finding, SEVERITY_ACCEPTED, STEP_OWN_SETTINGS);
            finding->accepted = reason;
            finding->rule = loss->rule;
            finding->message = loss->message; // without why it was only a warning
        }
    }
}
