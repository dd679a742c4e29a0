// Each rule on two built methods, in both directions. No JVM runs.
#include "tests/unit/built_methods.h"

#include "difftool/compare/compare.h"

static void assert_findings(Built *old, Built *new, const char *expected) {
    MethodReport report = built_compare(old, new, NULL);
    ck_assert_str_eq(findings_in_words(&report), expected);
}

static Built *vectorized(int bits) {
    Built *built = built_method();
    built->loop->vector_bits = bits;
    built->loop->vector_versions = 1;
    return built;
}

TEST(equal_facts_give_no_finding) { assert_findings(vectorized(256), vectorized(256), ""); }

TEST(lost_vectorization) {
    Built *scalar = built_method();
    scalar->loop->division = scalar->method.graph.insns.items;
    assert_findings(
        vectorized(256), scalar,
        "regression lost-vectorization: the loop at line 3 is no longer vectorized; it "
        "used 256-bit vectors | the loop divides integers, which no vector instruction does");
    assert_findings(scalar, vectorized(256),
                    "improvement lost-vectorization: the loop at line 3 is now vectorized, with "
                    "256-bit vectors");
}

TEST(a_finding_keeps_its_amounts_as_old_and_new) {
    const Observation *loss =
        &built_compare(vectorized(256), vectorized(128), NULL).findings.items[0].observed;
    ck_assert(loss->rule == RULE_NARROWER_VECTORS && !loss->is_improvement);
    ck_assert(loss->terms.before == 256 && loss->terms.after == 128 && loss->terms.loop.line == 3);
    const Observation *gain =
        &built_compare(vectorized(128), vectorized(256), NULL).findings.items[0].observed;
    ck_assert(gain->is_improvement && gain->terms.before == 128 && gain->terms.after == 256);
}

TEST(lost_vectorization_in_some_versions) {
    Built *all = vectorized(256), *some = vectorized(256);
    all->loop->versions = all->loop->vector_versions = some->loop->versions = 2;
    assert_findings(all, some,
                    "regression lost-vectorization: the loop at line 3 is now vectorized in 1 of "
                    "the 2 versions that C2 makes of it, instead of 2");
}

TEST(a_vector_loop_that_vanishes_is_a_warning_only_if_there_are_more_calls) {
    Built *without = built_method();
    without->method.loops.count = 0;
    MethodReport report = built_compare(vectorized(256), without, NULL);
    ck_assert(report.findings.count == 0 && report.notes.count == 1);
    built_call(without, "K::g", 4, NONE);
    report = built_compare(vectorized(256), without, NULL);
    assert_contains(findings_in_words(&report),
                    "warning lost-vectorization: the vectorized loop that was at line 3 is gone");
}

TEST(narrower_vectors) {
    assert_findings(vectorized(256), vectorized(128),
                    "regression narrower-vectors: the loop at line 3 now uses 128-bit vectors "
                    "instead of 256-bit");
}

TEST(less_unrolling) {
    Built *old = built_method(), *new = built_method();
    old->loop->unrolling = 2;
    assert_findings(
        old, new,
        "warning less-unrolling: the loop at line 3 now does 1 iteration a pass instead of 2");
    assert_findings(
        new, old,
        "improvement less-unrolling: the loop at line 3 now does 2 iterations a pass instead of 1");
    old->loop->unrolling = 4;
    new->loop->unrolling = 3;
    assert_findings(old, new, "");
}

TEST(more_spills) {
    Built *old = built_method(), *new = built_method();
    old->loop->spills = 2;
    new->loop->spills = 5;
    assert_findings(old, new, "");
    new->loop->spills = 6;
    assert_findings(old, new,
                    "warning more-spills: the loop at line 3 now spills or reloads registers 6 "
                    "times a pass instead of 2");
    new->loop->unrolling = 4; // fewer for each iteration
    MethodReport report = built_compare(old, new, NULL);
    ck_assert_ptr_null(strstr(findings_in_words(&report), "warning"));
}

TEST(code_growth) {
    Built *old = built_method(), *new = built_method();
    old->method.hot_instructions = 100;
    new->method.hot_instructions = 149;
    assert_findings(old, new, "");
    new->method.hot_instructions = 150;
    new->body->bytecode_size = 40;
    assert_findings(old, new,
                    "warning code-growth: the code that runs grew from 100 to 150 instructions | "
                    "the method grew from 0 to 40 bytes of bytecode");
    new->method.missing = "it is cut short";
    assert_findings(old, new, "");
}

TEST(a_minor_loss_is_no_news_beside_a_major_gain) {
    Built *new = vectorized(256);
    new->method.hot_instructions = 500;
    MethodReport report = built_compare(built_method(), new, NULL);
    ck_assert(report.findings.count == 1 &&
              report.findings.items[0].rule == RULE_LOST_VECTORIZATION);
}

TEST(new_bounds_check) {
    Built *old = built_method(), *new = built_method();
    built_check(old, 4);
    built_check(new, 4);
    assert_findings(old, new, "");
    built_check(new, 5);
    assert_findings(old, new,
                    "regression new-bounds-check: the loop at line 3 now checks the bounds of an "
                    "array access on every pass");
    ck_assert_int_eq(built_compare(old, new, NULL).findings.items[0].line, 5);
    old->method.loops.count = 0;
    assert_findings(old, new,
                    "warning new-bounds-check: the loop at line 3 is new, and checks the bounds of "
                    "an array access on every pass");
}

TEST(new_allocation) {
    Built *old = built_method(), *new = built_method();
    built_cost(old, &old->method.allocations, "Renamed", 2, NONE);
    built_cost(new, &new->method.allocations, "java.lang.Long", 2, NONE);
    assert_findings(old, new, "");
    new->method.allocations.items[0].loop = 0;
    assert_findings(
        old, new,
        "regression new-allocation: Long is now allocated inside a loop | a primitive is boxed");
    new->body->compiler = "jvmci"; // whose slow paths are not known
    assert_findings(old, new, "");
}

TEST(new_lock) {
    Built *old = built_method(), *new = built_method();
    built_decision(old, DECISION_REMOVED_LOCK, "", 2);
    built_cost(new, &new->method.locks, LOCK_MONITOR, 2, NONE);
    assert_findings(old, new,
                    "regression new-lock: a lock is now taken | C2 removed a lock from this method "
                    "before, and no longer does");
    built_cost(old, &old->method.locks, LOCK_ATOMIC, 2, NONE); // cheaper than a monitor
    ck_assert_int_eq(built_compare(old, new, NULL).findings.items[0].severity, SEVERITY_REGRESSION);
}

TEST(lost_inlining) {
    Built *old = built_method(), *new = built_method();
    Decision *call = built_call(new, "K::g", 4, 0);
    call->reason = "hot method too big";
    call->bytes = 400;
    assert_findings(old, new, ""); // a call that was simply added
    built_decision(old, DECISION_INLINED, "K::g", 4)->bytes = 300;
    assert_findings(old, new,
                    "regression lost-inlining: g() is no longer inlined (too big: 400 bytes) | it "
                    "grew from 300 to 400 bytes of bytecode");
    assert_contains(built_compare(old, new, NULL).findings.items[0].fix, "Make the callee smaller");
    assert_findings(new, old, "improvement lost-inlining: g() is now inlined");
}

TEST(lost_intrinsic) {
    Built *old = built_method(), *new = built_method();
    built_decision(old, DECISION_INTRINSIC, "java.lang.Math::addExact", 4);
    built_decision(new, DECISION_INLINED, "java.lang.Math::addExact", 4);
    assert_findings(old, new,
                    "regression lost-intrinsic: Math.addExact() is no longer an intrinsic; its "
                    "Java code runs instead");
    new->body->decisions.items[0].never_ran = true;
    assert_findings(old, new, "");
}

TEST(not_compiled_callee) {
    Built *old = built_method(), *new = built_method();
    built_call(old, "K::g", 4, NONE)->bytes = HUGE_METHOD_BYTES;
    built_call(new, "K::g", 4, NONE)->bytes = HUGE_METHOD_BYTES + 1;
    assert_findings(old, new,
                    "regression not-compiled: g() runs in the interpreter: it has 8001 bytes of "
                    "bytecode, and HotSpot compiles no method over 8000");
}

TEST(not_compiled_method) {
    Built *built = built_method();
    Snapshot old = {"old", .vm = &built->vm}, new = old;
    vec_push(test_arena, old.entries, (Entry){built->body, .chosen = true, .named = true});
    vec_push(test_arena, new.gaps, (Gap){"K::f", "()V", "it is {too} [cold]", true, "K::caller"});
    Policy policy = policy_default();
    CaseReport report = {0};
    compare_snapshots(test_arena, &old, &new, &policy, false, &report);
    ck_assert_str_eq(
        findings_in_words(report.methods.items),
        "regression not-compiled: f() is no longer compiled by C2: it is {too} [cold]");
    ck_assert_str_eq(report.methods.items[0].findings.items[0].fix, "Choose K::caller instead.");
}

TEST(a_lost_call_explains_what_follows_from_it) {
    Built *old = vectorized(256), *new = built_method();
    built_decision(old, DECISION_INLINED, "Pair::sum", 4);
    built_call(new, "Pair::sum", 4, 0);
    built_cost(new, &new->method.allocations, "Pair", 5, 0);
    built_cost(new, &new->method.allocations, "Other", 6, 0);
    MethodReport report = built_compare(old, new, NULL);
    ck_assert_int_eq(report.findings.count, 4);
    const Finding *call = report.findings.items, *pair = call + 1, *other = call + 2,
                  *loop = call + 3;
    ck_assert(call->caused_by == NO_CAUSE && call->fix);
    ck_assert(pair->caused_by == 0 && !pair->fix);
    ck_assert(other->caused_by == NO_CAUSE && other->fix);
    ck_assert(loop->rule == RULE_LOST_VECTORIZATION && loop->caused_by == 0);
}

TEST(a_cause_in_the_setup_brings_its_own_fix) {
    Built *old = vectorized(256), *new = built_method();
    new->vm.version = "21.0.2";
    Finding finding = built_compare(old, new, NULL).findings.items[0];
    ck_assert_str_eq(finding.causes.items[0], "the JDK changed from 21.0.1 to 21.0.2");
    assert_contains(finding.fix, "bisect --flags");
    vec_push(test_arena, old->vm.flags, (VmFlag){"UseSuperWord", "true"});
    vec_push(test_arena, new->vm.flags, (VmFlag){"UseSuperWord", "false"});
    finding = built_compare(old, new, NULL).findings.items[0];
    ck_assert_str_eq(finding.causes.items[0],
                     "the JVM flag UseSuperWord changed from true to false");
    ck_assert_str_eq(finding.fix, "Set the flag as it was.");
}

TEST(an_expectation_holds_even_if_its_rule_is_off) {
    Built *old = vectorized(256), *new = built_method();
    built_cost(new, &new->method.locks, LOCK_MONITOR, 4, NONE);
    built_cost(new, &new->method.locks, LOCK_ATOMIC, 5, NONE);
    Policy policy = policy_default();
    policy.severities[RULE_LOST_VECTORIZATION] = policy.severities[RULE_NEW_LOCK] = SEVERITY_OFF;
    ck_assert_int_eq(built_compare(old, new, &policy).findings.count, 0);
    vec_push(test_arena, policy.expectations,
             (Expectation){.vectorized_loops = 1, .locks = 1, .line = 7});
    MethodReport report = built_compare(old, new, &policy);
    ck_assert_str_eq(findings_in_words(&report),
                     "regression lost-vectorization: expected 1 vectorized loop, and found 0 | "
                     "jitgate.yml expects this, at line 7\n"
                     "regression new-lock: expected at most 1 lock, and found 2: monitor and more "
                     "| jitgate.yml expects this, at line 7");
}
