// What jitgate.yml adds to the rules: expectations, and allowances.
#include "difftool/compare/comparison.h"

#include "difftool/model/pattern.h"

// An expectation was asked for by name, so it fails whatever the severity of its rule.
static void report_unmet(const Way *way, const Expectation *expectation, Loss loss) {
    Policy strict = *way->comparison->policy;
    const Policy *usual = way->comparison->policy;
    strict.severities[loss.rule] = SEVERITY_REGRESSION;
    way->comparison->policy = &strict;
    loss.subject = arena_format(way->arena, "expectation at line %d", expectation->line);
    finding_add_cause(way, way_report(way, loss), "jitgate.yml expects this, at line %d",
                      expectation->line);
    way->comparison->policy = usual;
}

static void expect_vectors(const Way *way, const Expectation *expectation) {
    const LoopView *scalar = NULL, *widest = NULL;
    int vectorized = 0;
    for (int i = 0; i < way->worse->loops.count; i++) {
        const LoopView *view = side_loop(way->worse, i);
        if (view->in_callee) continue;
        vectorized += view->loop->vector_bits > 0;
        if (!view->loop->vector_bits && (!scalar || view->loop->parent != NONE)) scalar = view;
        if (view->loop->vector_bits > (widest ? widest->loop->vector_bits : 0)) widest = view;
    }
    int wanted = MAX_OF(expectation->vectorized_loops, expectation->vector_bits > 0);
    if (vectorized < wanted) {
        report_unmet(way, expectation,
                     (Loss){RULE_LOST_VECTORIZATION,
                            .message = arena_format(way->arena,
                                                    "expected %d vectorized loop%s, and found %d",
                                                    wanted, plural(wanted), vectorized),
                            .loop = scalar});
    } else if (widest && widest->loop->vector_bits < expectation->vector_bits) {
        report_unmet(
            way, expectation,
            (Loss){RULE_NARROWER_VECTORS,
                   .message = arena_format(way->arena, "expected %d-bit vectors, and found %d-bit",
                                           expectation->vector_bits, widest->loop->vector_bits),
                   .loop = widest});
    }
}

static const char *too_many(Arena *arena, int limit, const char *noun, int found,
                            const char *example) {
    const char *expected = limit
                               ? arena_format(arena, "at most %d %s%s", limit, noun, plural(limit))
                               : arena_format(arena, "no %s", noun);
    return arena_format(arena, "expected %s, and found %d: %s%s", expected, found, example,
                        found > 1 ? " and more" : "");
}

static void expect_checks(const Way *way, const Expectation *expectation) {
    const LoopView *first = NULL;
    int checks = 0;
    for (int i = 0; i < way->worse->loops.count; i++) {
        if (!side_loop(way->worse, i)->in_callee)
            checks += side_loop(way->worse, i)->loop->checks.count;
        if (!first && checks) first = side_loop(way->worse, i);
    }
    if (!first || expectation->bounds_checks == UNLIMITED || checks <= expectation->bounds_checks)
        return;
    const Site *site = first->loop->checks.items[0];
    const char *access =
        source_name_of_access(way->arena, &way->worse->snapshot->sources, first->method, site);
    report_unmet(way, expectation,
                 (Loss){RULE_NEW_BOUNDS_CHECK,
                        .message = too_many(way->arena, expectation->bounds_checks, "bounds check",
                                            checks, access),
                        .loop = first, .site = site});
}

static void expect_costs(const Way *way, const Expectation *expectation, Rule rule,
                         const char *noun, int limit, const Costs *costs) {
    if (limit == UNLIMITED || costs->count <= limit) return;
    const Cost *cost = &costs->items[0];
    report_unmet(
        way, expectation,
        (Loss){rule, .message = too_many(way->arena, limit, noun, costs->count, cost->subject),
               .loop = side_loop(way->worse, cost->loop), .site = cost->site, .cost = cost});
}

void check_expectations(Comparison *comparison) {
    const Way way = {comparison, comparison->arena, &comparison->sides[OLD],
                     &comparison->sides[NEW], false};
    const Method *method = way.worse->method;
    vec_each (expectation, comparison->policy->expectations) {
        if (expectation->method &&
            !pattern_matches(expectation->method, method->body->name, method->body->signature))
            continue;
        comparison->report->judged = true;
        expect_vectors(&way, expectation);
        expect_checks(&way, expectation);
        expect_costs(&way, expectation, RULE_NEW_ALLOCATION, "allocation", expectation->allocations,
                     &way.worse->allocations);
        expect_costs(&way, expectation, RULE_NEW_LOCK, "lock", expectation->locks,
                     &way.worse->locks);
        expect_costs(&way, expectation, RULE_LOST_INLINING, "call", expectation->calls,
                     &method->calls);
    }
}

static bool mentions(const Finding *finding, const char *text) {
    vec_each (line, finding->source) {
        if (line->marked && strstr(line->text, text)) return true;
    }
    return strstr(finding->message, text);
}

static Finding *find_allowed(Arena *arena, const Allowance *allowance, CaseReport *report) {
    vec_each (method, report->methods) {
        const char *signature = method->name + strcspn(method->name, "(");
        if (allowance->method &&
            !pattern_matches(allowance->method, arena_slice(arena, method->name, signature),
                             signature))
            continue;
        vec_each (finding, method->findings) {
            if (finding->rule == allowance->rule && finding->severity <= SEVERITY_WARNING &&
                (!allowance->match || mentions(finding, allowance->match)))
                return finding;
        }
    }
    return NULL;
}

// An allowance covers one finding, so that it cannot hide the next one of its kind.
void compare_apply_allowances(Arena *arena, const Policy *policy, CaseReport *report) {
    vec_each (allowance, policy->allowances) {
        Finding *finding = find_allowed(arena, allowance, report);
        if (!finding) continue;
        finding->severity = SEVERITY_ACCEPTED;
        finding->accepted = allowance->reason;
        vec_push(arena, report->allowances_used, allowance->line);
    }
}

void finding_mark_unstable(Arena *arena, const Policy *policy, Finding *finding,
                           const char *evidence) {
    finding->message =
        arena_format(arena, "%s (%s %s)", finding->message, rule_name(finding->rule), evidence);
    finding->rule = RULE_UNSTABLE;
    // Switching the rule off must not hide that something was seen.
    finding->severity = MIN_OF(policy->severities[RULE_UNSTABLE], SEVERITY_WARNING);
}
