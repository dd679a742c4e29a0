// An element states its counts before its children, so the report is first turned into suites of
// tests, and those are then written.
//
// GitLab keeps the text of a test that failed or was skipped, and drops that of one that passed. So
// whatever a reviewer should read of a pass is also a skipped test of its own, once for each site.
// A regression is not folded: a test is read alone, and must not pass if its method has one.
#include "difftool/report/ci/ci.h"

#include "difftool/report/findings.h"
#include "difftool/report/ranking.h"
#include "difftool/report/summary.h"
#include "difftool/report/wording.h"
#include "normalizer/names.h"

#include <assert.h>

typedef enum { TEST_PASSED, TEST_FAILED, TEST_ERROR, TEST_SKIPPED, TEST_OUTCOMES } Outcome;

typedef struct {
    const char *class_name, *name;
    Outcome outcome;
    const char *type, *message; // of an outcome other than a pass
    Strings details;            // lines
} Test;

typedef struct {
    const char *name;
    Strings notes;
    VEC(Test) tests;
} Suite;

static void add_lines(Text *text, const Strings *lines) {
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    for (const char *at = visible_lines(text->arena, lines); *at; at++) {
        if (strchr("&<>\"", *at)) {
            text_add(text, entities[(unsigned char)*at]);
        } else if (starts_with(at, "[[ATTACHMENT|")) {
            // Jenkins and GitLab would publish the file that follows this marker.
            text_add(text, "\\x5b");
        } else {
            text_add_char(text, *at);
        }
    }
}

static void add_attribute(Text *text, const char *name, const char *value) {
    text_format(text, " %s=\"", name);
    add_lines(text, &(Strings){&value, 1});
    text_add_char(text, '"');
}

// `names` counts the tests that have had each name.
static void add_test(Text *text, Map *names, const Test *test) {
    // GitLab keeps only one test of a name, and it might be the one that passed.
    Arena *arena = text->arena;
    int number =
        map_tally(arena, names, arena_format(arena, "%s\n%s", test->class_name, test->name));
    const char *name = number > 1 ? arena_format(arena, "%s #%d", test->name, number) : test->name;
    text_add(text, "    <testcase");
    add_attribute(text, "classname", test->class_name);
    add_attribute(text, "name", name);
    text_add(text, " time=\"0\"");
    if (test->outcome == TEST_PASSED && !test->details.count) {
        text_add(text, "/>\n");
        return;
    }
    static const char *const elements[] = {"system-out", "failure", "error", "skipped"};
    const char *element = elements[test->outcome];
    text_format(text, ">\n      <%s", element);
    if (test->type) add_attribute(text, "type", test->type);
    if (test->message) add_attribute(text, "message", test->message);
    text_add_char(text, '>');
    // GitLab reads an element's text, and not its message.
    bool is_bare = !test->details.count;
    add_lines(text, is_bare ? &(Strings){(const char *[]){test->message}, 1} : &test->details);
    text_format(text, "</%s>\n    </testcase>\n", element);
}

// Adds the attributes that count the tests of some suites, and returns how many were skipped.
static int add_counts(Text *text, const Suite *suites, int suite_count) {
    int total = 0, counts[TEST_OUTCOMES] = {0};
    for (int i = 0; i < suite_count; i++) {
        total += suites[i].tests.count;
        vec_each (test, suites[i].tests) counts[test->outcome]++;
    }
    text_format(text, " tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"0\"", total,
                counts[TEST_FAILED], counts[TEST_ERROR]);
    return counts[TEST_SKIPPED];
}

static void add_suite(Text *text, Map *names, const Suite *suite) {
    text_add(text, "  <testsuite");
    add_attribute(text, "name", suite->name);
    int skipped = add_counts(text, suite, 1);
    text_format(text, " skipped=\"%d\">\n", skipped);
    vec_each (test, suite->tests) add_test(text, names, test);
    if (suite->notes.count) {
        text_add(text, "    <system-out>");
        add_lines(text, &suite->notes);
        text_add(text, "</system-out>\n");
    }
    text_add(text, "  </testsuite>\n");
}

// Servers follow a test from build to build by its name, so a JDK update must not change it.
static const char *scope_of(Arena *arena, const CaseReport *entry) {
    if (!entry->name) return "";
    if (!entry->jdk) return arena_format(arena, " [%s]", entry->name);
    return arena_format(arena, " [%s, JDK %d]", entry->name, name_release(entry->jdk));
}

static void add_paragraph(Arena *arena, Strings lines, Strings *details) {
    if (details->count && lines.count) vec_push(arena, *details, "");
    strings_append(arena, details, &lines);
}

static void add_finding(Arena *arena, const MethodReport *method, const Finding *finding,
                        Test *test) {
    const char *place = wording_place(arena, finding_path(finding), finding->line);
    Strings lines = {0}, source = unified_diff(arena, &finding->source);
    Strings reasons = finding_reasons(arena, method, finding);
    vec_push(arena, lines,
             arena_format(arena, "%s: %s: %s [%s]", place, severity_name(finding->severity),
                          finding->message, rule_name(finding->rule)));
    strings_append(arena, &lines, &source);
    strings_append(arena, &lines, &reasons);
    add_paragraph(arena, lines, &test->details);
    // A test fails once, so its first regression gives the message.
    if (finding->severity != SEVERITY_REGRESSION || test->outcome == TEST_FAILED) return;
    test->outcome = TEST_FAILED;
    test->type = rule_name(finding->rule);
    test->message = arena_format(arena, "%s: %s", place, finding->message);
}

static Test method_test(Arena *arena, const char *scope, const MethodReport *method,
                        const char *footer) {
    const char *name = arena_format(arena, "%s%s", name_method_part(method->name), scope);
    Test test = {name_class_part(arena, method->name), name};
    if (!method->judged) {
        test.outcome = TEST_SKIPPED;
        test.message = arena_format(arena, "not checked: it %s", wording_quiet_method(method));
    }
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++) {
        vec_each (finding, method->findings) {
            if (finding->severity == severity) add_finding(arena, method, finding, &test);
        }
    }
    add_paragraph(arena, wording_method_notes(arena, method), &test.details);
    if (footer && test.outcome == TEST_FAILED)
        add_paragraph(arena, (Strings){&footer, 1}, &test.details);
    vec_each (finding, method->findings) {
        if (finding->severity == SEVERITY_REGRESSION)
            add_paragraph(arena, unified_diff(arena, &finding->code), &test.details);
    }
    add_paragraph(arena, unified_diff(arena, &method->code), &test.details);
    return test;
}

// The warnings and accepted regressions of a method whose own test passes. `heads` has those that
// are shown, by the address of their finding.
static void add_lesser_findings(Arena *arena, const MethodReport *method, const Map *heads,
                                Suite *suite) {
    const Test passed = vec_last(suite->tests);
    if (passed.outcome != TEST_PASSED) return;
    vec_each (finding, method->findings) {
        const DistinctFinding *head = map_find(heads, &finding, sizeof(Finding *));
        if (!head || finding->severity == SEVERITY_IMPROVEMENT) continue;
        const char *name = arena_format(arena, "%s: %s (%s)", passed.name, rule_name(finding->rule),
                                        severity_name(finding->severity));
        Test test = {passed.class_name, name, TEST_SKIPPED};
        add_finding(arena, method, &head->finding, &test);
        test.message = test.details.items[0];
        const char *others = distinct_others(arena, head);
        if (*others) vec_push(arena, test.details, arena_format(arena, "Also in %s.", others));
        Strings sequels = distinct_sequel_sentences(arena, head);
        strings_append(arena, &test.details, &sequels);
        vec_push(arena, suite->tests, test);
    }
}

typedef VEC(const MethodReport *) MethodList;

static void add_once(Arena *arena, MethodList *methods, Map *listed, const MethodReport *method) {
    void **place = map_place(arena, listed, &method, sizeof(const MethodReport *));
    if (!*place) vec_push(arena, *methods, method);
    *place = methods;
}

// By the rank of their gravest findings, and the others after them in their order.
static MethodList worst_methods_first(Arena *arena, const CaseReport *entry) {
    MethodList methods = {0};
    Map listed = {0};
    DistinctFindings heads = distinct_findings_of_case(arena, entry);
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++) {
        vec_each (head, heads) {
            DistinctFindings members = distinct_members(arena, *head);
            vec_each (site, members) {
                vec_each (occurrence, (*site)->occurrences) {
                    if (occurrence->finding->severity == severity)
                        add_once(arena, &methods, &listed, occurrence->method);
                }
            }
        }
    }
    vec_each (method, entry->methods) add_once(arena, &methods, &listed, method);
    return methods;
}

static Suite case_suite(Arena *arena, const CaseReport *entry, const Map *heads,
                        const char *footer) {
    const char *scope = scope_of(arena, entry);
    Suite suite = {arena_format(arena, "jitgate%s", scope)};
    if (timing_has_figure(&entry->timing))
        vec_push(arena, suite.notes, wording_timing(arena, entry));
    if (!timing_is_clear(&entry->timing) && estimated_ratio(entry) != 1)
        vec_push(arena, suite.notes,
                 arena_format(arena, "It does %s.", wording_estimate(arena, entry->estimate)));
    strings_append(arena, &suite.notes, &entry->notes);
    // A case that was skipped, and a canary that did its job, are each a test of their own.
    const char *kind = entry->canary_triggered ? "canary" : "case";
    Test whole = {"jitgate", arena_format(arena, "%s%s", kind, scope)};
    if (entry->skipped) {
        whole.outcome = TEST_SKIPPED;
        whole.message = strings_join(arena, &entry->notes, "; ");
    }
    if (entry->skipped || entry->canary_triggered) vec_push(arena, suite.tests, whole);
    MethodList methods = worst_methods_first(arena, entry);
    vec_each (method, methods) {
        vec_push(arena, suite.tests, method_test(arena, scope, *method, footer));
        add_lesser_findings(arena, *method, heads, &suite);
    }
    return suite;
}

void junit_report(Page *page, const Report *report, const char *footer) {
    Text *text = &page->text;
    Arena *arena = text->arena;
    VEC(Suite) suites = {0};
    Map heads = {0};
    DistinctFindings all = distinct_findings(arena, report);
    vec_each (head, all)
        *map_place(arena, &heads, &(*head)->occurrences.items->finding, sizeof(Finding *)) = *head;
    CaseList cases = ranking_of_cases(arena, report);
    vec_each (entry, cases) {
        Suite suite = case_suite(arena, *entry, &heads, footer);
        if (suite.tests.count) vec_push(arena, suites, suite);
    }

    Suite run = {"jitgate run"};
    Problems problems = wording_problems(arena, report);
    vec_each (problem, problems) {
        const char *name = *problem->scope ? problem->scope : "run";
        Strings lines = strings_split(arena, wording_problem(arena, problem), "\n");
        vec_push(arena, run.tests,
                 (Test){"jitgate", name, TEST_ERROR, "not-checked", lines.items[0], lines});
    }
    Cautions cautions = wording_cautions(arena, report);
    vec_each (caution, cautions)
        vec_push(arena, run.tests,
                 (Test){"jitgate", caution->sentence, TEST_SKIPPED, .message = caution->sentence});
    // Jenkins refuses a report that has no test.
    if (!run.tests.count && !suites.count)
        vec_push(arena, run.tests,
                 (Test){"jitgate", "run", TEST_SKIPPED, .message = "this shard has no case"});
    if (run.tests.count) vec_push(arena, suites, run);

    // Only a suite can have output, so the first has the verdict and the ranked list.
    assert(suites.items);
    Strings opening = {0}, ranked = summary_lines(arena, &all);
    vec_push(arena, opening, wording_verdict(arena, report));
    strings_append(arena, &opening, &ranked);
    strings_append(arena, &opening, &suites.items[0].notes);
    suites.items[0].notes = opening;

    text_add(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"jitgate\"");
    add_counts(text, suites.items, suites.count);
    text_add(text, ">\n");
    Map names = {0};
    vec_each (suite, suites) add_suite(text, &names, suite);
    text_add(text, "</testsuites>\n");
}
