// The verdict on built findings: each step, and which of two steps wins.
#include "tests/unit/test.h"

#include "difftool/verdict/verdict.h"

static const FindingKind plain = {"{name} got worse", "{name} got better"};
static const FindingKind tentative = {"{name} may be worse", .is_tentative = true};
static const FindingKind unmet = {"{name} was not expected", .is_expectation = true};
static const CauseKind by_order = {.depends_on_order = true};

static CaseReport one_method(void) {
    CaseReport report = {.old = "baselines/a.jit"};
    vec_push(test_arena, report.methods, (MethodReport){"K::f()V", STATUS_CHANGED});
    return report;
}

// The result is valid until the next is added.
static Finding *add(CaseReport *report, const FindingKind *kind, const char *subject) {
    MethodReport *method = report->methods.items;
    Observation observed = {RULE_NEW_LOCK, kind, .terms.name = subject};
    vec_push(test_arena, method->findings,
             (Finding){observed, subject, .caused_by = NO_CAUSE, .rule = RULE_NEW_LOCK});
    return &vec_last(method->findings);
}

static CaseReport with_loss(const char *subject) {
    CaseReport report = one_method();
    add(&report, &plain, subject);
    return report;
}

static Finding *decided(CaseReport *report, Evidence evidence) {
    Policy usual = policy_default();
    if (!evidence.policy) evidence.policy = &usual;
    verdict_decide(test_arena, &evidence, report);
    return report->methods.items[0].findings.items;
}

static void assert_decided(const Finding *finding, Severity severity, VerdictStep step) {
    ck_assert_str_eq(severity_name(finding->severity), severity_name(severity));
    ck_assert_int_eq(finding->decided_by, step);
}

static const struct {
    const FindingKind *kind;
    bool is_improvement;
    Severity configured, severity;
    VerdictStep step;
} first_steps[] = {
    {&plain, false, SEVERITY_REGRESSION, SEVERITY_REGRESSION, STEP_RULE},
    {&plain, false, SEVERITY_WARNING, SEVERITY_WARNING, STEP_RULE},
    {&plain, true, SEVERITY_REGRESSION, SEVERITY_IMPROVEMENT, STEP_IMPROVEMENT},
    {&tentative, false, SEVERITY_REGRESSION, SEVERITY_WARNING, STEP_TENTATIVE},
    {&unmet, false, SEVERITY_OFF, SEVERITY_REGRESSION, STEP_EXPECTATION},
};

TEST_EACH(the_kind_and_the_policy_decide_first, COUNT_OF(first_steps)) {
    Policy policy = policy_default();
    policy.severities[RULE_NEW_LOCK] = first_steps[row].configured;
    CaseReport report = one_method();
    add(&report, first_steps[row].kind, "a")->observed.is_improvement =
        first_steps[row].is_improvement;
    const Finding *finding = decided(&report, (Evidence){&policy});
    assert_decided(finding, first_steps[row].severity, first_steps[row].step);
    ck_assert(verdict_would_fail(&policy, finding) == (finding->severity == SEVERITY_REGRESSION));
}

TEST(the_order_of_compilation_excuses_only_an_unchanged_program) {
    CaseReport report = one_method();
    Finding *cause = add(&report, &plain, "cause");
    vec_push(test_arena, cause->observed.causes, (Cause){&by_order});
    add(&report, &plain, "effect")->caused_by = 0;
    add(&report, &plain, "other");
    assert_decided(decided(&report, (Evidence){0}), SEVERITY_REGRESSION, STEP_RULE);

    report.is_same_program = true;
    const Finding *findings = decided(&report, (Evidence){0});
    assert_decided(&findings[0], SEVERITY_WARNING, STEP_COMPILE_ORDER);
    assert_decided(&findings[1], SEVERITY_WARNING, STEP_COMPILE_ORDER);
    assert_decided(&findings[2], SEVERITY_REGRESSION, STEP_RULE);
}

TEST(threads_excuse_contention_and_an_unchanged_program_but_no_expectation) {
    CaseReport report = one_method();
    add(&report, &plain, "contended")->observed.may_be_contention = true;
    add(&report, &plain, "effect")->caused_by = 0;
    add(&report, &plain, "other");
    add(&report, &unmet, "expected");
    assert_decided(decided(&report, (Evidence){0}), SEVERITY_REGRESSION, STEP_RULE);

    report.is_threaded = true;
    const Finding *findings = decided(&report, (Evidence){0});
    assert_decided(&findings[0], SEVERITY_WARNING, STEP_THREADS);
    assert_decided(&findings[1], SEVERITY_WARNING, STEP_THREADS);
    assert_decided(&findings[2], SEVERITY_REGRESSION, STEP_RULE);

    report.is_same_program = true;
    findings = decided(&report, (Evidence){0});
    assert_decided(&findings[2], SEVERITY_WARNING, STEP_THREADS);
    assert_decided(&findings[3], SEVERITY_REGRESSION, STEP_EXPECTATION);
}

TEST_EACH(an_unsteady_finding_takes_the_severity_of_unstable_but_is_never_hidden, 3) {
    static const Severity configured[] = {SEVERITY_REGRESSION, SEVERITY_WARNING, SEVERITY_OFF};
    Policy policy = policy_default();
    policy.severities[RULE_UNSTABLE] = configured[row];
    CaseReport report = one_method();
    add(&report, &plain, "a")->observed.was_unsteady = true;
    const Finding *finding = decided(&report, (Evidence){&policy});
    assert_decided(finding, row ? SEVERITY_WARNING : SEVERITY_REGRESSION, STEP_UNSTEADY);
    ck_assert(finding->rule == RULE_UNSTABLE && finding->observed.rule == RULE_NEW_LOCK);
    ck_assert_str_eq(finding->message,
                     "a got worse (new-lock came and went while the baseline was recorded)");
}

TEST(an_allowance_covers_one_finding_that_it_matches) {
    CaseReport report = with_loss("first");
    add(&report, &plain, "second");
    add(&report, &plain, "second too");
    Policy policy = policy_default();
    vec_push(test_arena, policy.allowances, (Allowance){RULE_NEW_LOCK, "Other::*", NULL, "no", 1});
    vec_push(test_arena, policy.allowances, (Allowance){RULE_CODE_GROWTH, NULL, NULL, "no", 2});
    vec_push(test_arena, policy.allowances, (Allowance){RULE_NEW_LOCK, "K::f", "second", "why", 3});
    decided(&report, (Evidence){&policy}); // asking twice must not use it twice
    const Finding *findings = decided(&report, (Evidence){&policy});
    assert_decided(&findings[0], SEVERITY_REGRESSION, STEP_RULE);
    assert_decided(&findings[1], SEVERITY_ACCEPTED, STEP_ALLOWANCE);
    assert_decided(&findings[2], SEVERITY_REGRESSION, STEP_RULE);
    ck_assert_str_eq(findings[1].accepted, "why");
    ck_assert(report.allowances_used.count == 1 && report.allowances_used.items[0] == 3);
}

TEST(a_loss_is_accepted_only_if_the_work_trees_baseline_has_it_too) {
    CaseReport report = with_loss("a"), recorded = one_method(), stale = with_loss("a");
    const Finding *finding = decided(&report, (Evidence){.recorded = &recorded});
    assert_decided(finding, SEVERITY_ACCEPTED, STEP_RECORDED);
    ck_assert_str_eq(finding->accepted, "baselines/a.jit records it");
    assert_decided(decided(&report, (Evidence){.recorded = &stale}), SEVERITY_REGRESSION,
                   STEP_RULE);
    ck_assert_ptr_null(finding->accepted);

    recorded.methods.items[0].status = STATUS_ADDED;
    assert_decided(decided(&report, (Evidence){.recorded = &recorded}), SEVERITY_REGRESSION,
                   STEP_RULE);
    recorded = one_method();
    vec_push(test_arena, recorded.errors, "it could not be compared");
    assert_decided(decided(&report, (Evidence){.recorded = &recorded}), SEVERITY_REGRESSION,
                   STEP_RULE);
}

TEST(a_regression_must_be_in_every_capture) {
    CaseReport report = with_loss("a"), repeats[] = {with_loss("a"), with_loss("a")};
    Evidence evidence = {.repeats = {repeats, 2}};
    assert_decided(decided(&report, evidence), SEVERITY_REGRESSION, STEP_RULE);
    repeats[1].methods.items[0].findings.items[0].observed.is_improvement = true;
    const Finding *finding = decided(&report, evidence);
    assert_decided(finding, SEVERITY_WARNING, STEP_NOT_REPEATED);
    ck_assert_str_eq(finding->message, "a got worse (new-lock appeared in 2 of 3 captures)");
}

static const struct {
    Timing timing;
    Severity severity;
    const char *message;
} timings[] = {
    {{TIMING_SAME, 1.01, 0.98, 1.04},
     SEVERITY_WARNING,
     "a got worse (only a warning, since the case was timed: 1.01 times as long (0.98 to 1.04))"},
    {{TIMING_FASTER, 0.25, 0.2, 0.5},
     SEVERITY_WARNING,
     "a got worse (only a warning, since the case was timed: 4.0 times faster (2.0 to 5.0))"},
    {{TIMING_UNCLEAR, 1.1, 0.9, 1.3}, SEVERITY_REGRESSION, "a got worse"},
    {{TIMING_SLOWER, 2.4, 2.3, 2.5}, SEVERITY_REGRESSION, "a got worse"},
};

TEST_EACH(only_a_clear_timing_that_is_no_slower_excuses_the_code, COUNT_OF(timings)) {
    CaseReport report = with_loss("a");
    add(&report, &unmet, "expected");
    add(&report, &plain, "named")->observed.is_demanded = true;
    add(&report, &plain, "older than the base")->observed.is_untimed = true;
    report.timing = timings[row].timing;
    const Finding *findings = decided(&report, (Evidence){0});
    Severity severity = timings[row].severity;
    assert_decided(&findings[0], severity, severity == SEVERITY_WARNING ? STEP_TIMING : STEP_RULE);
    ck_assert_str_eq(findings[0].message, timings[row].message);
    assert_decided(&findings[1], SEVERITY_REGRESSION, STEP_EXPECTATION);
    assert_decided(&findings[2], SEVERITY_REGRESSION, STEP_RULE);
    assert_decided(&findings[3], SEVERITY_REGRESSION, STEP_RULE);
}

TEST(only_an_allowance_excuses_a_measured_loss) {
    static const FindingKind measured = {"{name} is slower", .is_measured = true};
    CaseReport report = one_method(), without = one_method();
    add(&report, &measured, "a")->observed.rule = RULE_SLOWER;
    Policy policy = policy_default();
    Evidence evidence = {&policy, &without, {&without, 1}};
    assert_decided(decided(&report, evidence), SEVERITY_REGRESSION, STEP_RULE);
    vec_push(test_arena, policy.allowances, (Allowance){RULE_SLOWER, .reason = "it does more"});
    assert_decided(decided(&report, evidence), SEVERITY_ACCEPTED, STEP_ALLOWANCE);
}

static const struct {
    Weight weight;
    bool is_pinned, is_demanded;
    const char *proviso; // NULL if it fails
} weights[] = {
    {{0}},
    {{1.5, 0.4}},
    {{1.0, 0.001}, .proviso = "an estimated share of under 1%"},
    {{1.5, 0.03}, .proviso = "an estimated 3%"},
    {{1.02, 0.4}, .proviso = "has hardly grown"},
    {{1.0, 0, 0.9}},
    {{1.0, 0, 0.05}, .proviso = "under 1%"},
    {{0.1, 0.05, 0.9}, .proviso = "as a whole is an estimated 10%"},
    {{0.1, 0.001}, .is_pinned = true},
    {{1.0, 0.001}, .is_demanded = true},
};

TEST_EACH(a_loss_fails_by_its_weight_unless_the_user_asked_for_it, COUNT_OF(weights)) {
    Policy policy = policy_default();
    policy.is_pinned[RULE_NEW_LOCK] = weights[row].is_pinned;
    CaseReport report = one_method();
    Observation *observed = &add(&report, &plain, "x")->observed;
    observed->weight = weights[row].weight;
    observed->is_demanded = weights[row].is_demanded;
    const Finding *finding = decided(&report, (Evidence){&policy});
    if (!weights[row].proviso) {
        assert_decided(finding, SEVERITY_REGRESSION, STEP_RULE);
        return;
    }
    assert_decided(finding, SEVERITY_WARNING, STEP_WEIGHT);
    assert_contains(finding->message, weights[row].proviso);
}

TEST(an_expectation_holds_at_any_weight) {
    CaseReport report = one_method();
    add(&report, &unmet, "x")->observed.weight = (Weight){0.1, 0.001};
    assert_decided(decided(&report, (Evidence){0}), SEVERITY_REGRESSION, STEP_EXPECTATION);
}

TEST(an_allowance_covers_a_line_in_each_caller_and_no_other_line) {
    CaseReport report = {0};
    for (int i = 0; i < 3; i++) {
        CaseReport one = with_loss("monitor");
        one.methods.items[0].findings.items[0].line = i < 2 ? 7 : 8;
        vec_push(test_arena, report.methods, one.methods.items[0]);
    }
    Policy policy = policy_default();
    vec_push(test_arena, policy.allowances, (Allowance){RULE_NEW_LOCK, .reason = "meant"});
    decided(&report, (Evidence){&policy});
    assert_decided(report.methods.items[1].findings.items, SEVERITY_ACCEPTED, STEP_ALLOWANCE);
    assert_decided(report.methods.items[2].findings.items, SEVERITY_REGRESSION, STEP_RULE);
}

TEST(a_clear_clock_overrules_the_estimate_of_the_whole) {
    CaseReport report = one_method();
    add(&report, &plain, "x")->observed.weight = (Weight){0.5, 0.3};
    report.timing = (Timing){TIMING_SLOWER, 2, 1.9, 2.1};
    assert_decided(decided(&report, (Evidence){0}), SEVERITY_REGRESSION, STEP_RULE);
    report.timing = (Timing){TIMING_SAME, 1, 0.9, 1.1};
    assert_decided(decided(&report, (Evidence){0}), SEVERITY_WARNING, STEP_TIMING);
}
