// An expectation in jitgate.yml says what must hold for a method, whatever its baseline has. One
// that is not met is a finding of the rule that guards the same thing. `before` is what was
// expected, and `after` what was found.
#include "difftool/rules/detector.h"

#include "difftool/model/pattern.h"

static const FindingKind too_few_vector_loops = {
    "expected {before} vectorized loop{before:s}, and found {after}", .is_expectation = true};
static const FindingKind too_narrow = {"expected {before}-bit vectors, and found {after}-bit",
                                       .is_expectation = true};
static const FindingKind unexpected = {
    "expected no {detail}, and found {after}: {name}{after:more}", .is_expectation = true};
static const FindingKind too_many = {
    "expected at most {before} {detail}{before:s}, and found {after}: {name}{after:more}",
    .is_expectation = true};

static const CauseKind expected_at = {"jitgate.yml expects this, at line {line}"};

static void report_unmet(RuleRun run, const Expectation *expectation, Rule rule, Loss loss) {
    run.rule = rule;
    run.fix = detector_of(rule)->fix;
    loss.subject = arena_format(run.arena, "expectation at line %d", expectation->line);
    loss_add_cause(&run, &loss, &expected_at, (Terms){.line = expectation->line});
    loss_report(&run, &loss);
}

static void expect_vectors(const RuleRun *run, const Expectation *expectation) {
    const MatchedLoop *scalar = NULL, *widest = NULL;
    int vectorized = 0, widest_bits = 0;
    vec_each (loop, run->worse->loops) {
        if (loop->in_callee) continue;
        int bits = loop->facts->vector_bits;
        vectorized += bits > 0;
        // An inner loop is the likelier one to have been meant.
        if (!bits && (!scalar || loop->facts->parent != NONE)) scalar = loop;
        if (bits > widest_bits) widest = loop;
        widest_bits = MAX_OF(widest_bits, bits);
    }
    int wanted = MAX_OF(expectation->vectorized_loops, expectation->vector_bits > 0);
    if (vectorized < wanted) {
        report_unmet(*run, expectation, RULE_LOST_VECTORIZATION,
                     (Loss){&too_few_vector_loops, {wanted, vectorized}, .loop = scalar});
    } else if (widest_bits < expectation->vector_bits) {
        report_unmet(*run, expectation, RULE_NARROWER_VECTORS,
                     (Loss){&too_narrow, {expectation->vector_bits, widest_bits}, .loop = widest});
    }
}

static void expect_checks(const RuleRun *run, const Expectation *expectation) {
    const MatchedLoop *first = NULL;
    int found = 0, limit = expectation->bounds_checks;
    vec_each (loop, run->worse->loops) {
        if (!loop->in_callee) found += loop->facts->checks.count;
        if (!first && found) first = loop;
    }
    if (!first || limit == UNLIMITED || found <= limit) return;
    const Site *site = first->facts->checks.items[0];
    Loss loss = {limit ? &too_many : &unexpected,
                 {limit, found, .detail = "bounds check"},
                 .loop = first,
                 .site = site,
                 .is_check = true};
    loss.terms.name = source_name_of_access(run->arena, run->worse->sources, first->method, site);
    report_unmet(*run, expectation, RULE_NEW_BOUNDS_CHECK, loss);
}

static void expect_costs(const RuleRun *run, const Expectation *expectation, Rule rule,
                         const char *noun, int limit, const Costs *costs) {
    if (limit == UNLIMITED || costs->count <= limit) return;
    const Cost *first = &costs->items[0];
    Terms terms = {limit, costs->count, .name = first->subject, .detail = noun};
    report_unmet(*run, expectation, rule,
                 loss_at(run, limit ? &too_many : &unexpected, terms, first));
}

void rules_expect(Inspection *inspection, const Policy *policy) {
    const Side *new = &inspection->sides[NEW];
    const Body *body = new->method->body;
    const RuleRun run = {inspection->arena, &inspection->sides[OLD], new, .inspection = inspection};
    vec_each (wanted, policy->expectations) {
        if (wanted->method && !pattern_matches(wanted->method, body->name, body->signature))
            continue;
        inspection->report->judged = true;
        expect_vectors(&run, wanted);
        expect_checks(&run, wanted);
        expect_costs(&run, wanted, RULE_NEW_ALLOCATION, "allocation", wanted->allocations,
                     &new->allocations);
        expect_costs(&run, wanted, RULE_NEW_LOCK, "lock", wanted->locks, &new->locks);
        expect_costs(&run, wanted, RULE_LOST_INLINING, "call", wanted->calls, &new->method->calls);
    }
}
