#include "difftool/report/ci/ci.h"

#include "difftool/report/digest.h"
#include "difftool/report/wording.h"
#include "normalizer/names.h"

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

typedef struct {
    Text *text;
    Map names; // how many tests have had each name
} Writer;

static const char *replacement_at(const char *at) {
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    // Both servers would publish the file that follows this marker.
    if (starts_with(at, "[[ATTACHMENT|")) return "\\x5b";
    return strchr("&<>\"", *at) ? entities[(unsigned char)*at] : NULL;
}

static void add_lines(Text *text, const Strings *lines) {
    for (const char *at = visible_lines(text->arena, lines); *at; at++) {
        const char *replacement = replacement_at(at);
        text_add_bytes(text, replacement ? replacement : at, replacement ? strlen(replacement) : 1);
    }
}

static void add_attribute(Text *text, const char *name, const char *value) {
    text_format(text, " %s=\"", name);
    add_lines(text, &(Strings){&value, 1});
    text_add_char(text, '"');
}

// GitLab keeps only one test of a name, and it might be the one that passed.
static const char *unique_name(Writer *writer, const Test *test) {
    Arena *arena = writer->text->arena;
    const char *key = arena_format(arena, "%s\n%s", test->class_name, test->name);
    int number = map_tally(arena, &writer->names, key);
    return number > 1 ? arena_format(arena, "%s #%d", test->name, number) : test->name;
}

static void add_test(Writer *writer, const Test *test) {
    static const char *const elements[] = {"system-out", "failure", "error", "skipped"};
    Text *text = writer->text;
    const char *element = elements[test->outcome];
    text_add(text, "    <testcase");
    add_attribute(text, "classname", test->class_name);
    add_attribute(text, "name", unique_name(writer, test));
    text_add(text, " time=\"0\"");
    if (test->outcome == TEST_PASSED && !test->details.count) {
        text_add(text, "/>\n");
        return;
    }
    text_format(text, ">\n      <%s", element);
    if (test->type) add_attribute(text, "type", test->type);
    if (test->message) add_attribute(text, "message", test->message);
    text_add_char(text, '>');
    add_lines(text, &test->details);
    text_format(text, "</%s>\n    </testcase>\n", element);
}

static void count_outcomes(const Suite *suite, int *counts) {
    vec_each (test, suite->tests) counts[test->outcome]++;
}

static void add_counts(Text *text, const int *counts) {
    text_format(text, " tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"0\"",
                counts[TEST_PASSED] + counts[TEST_FAILED] + counts[TEST_ERROR] +
                    counts[TEST_SKIPPED],
                counts[TEST_FAILED], counts[TEST_ERROR]);
}

static void add_suite(Writer *writer, const Suite *suite) {
    int counts[TEST_OUTCOMES] = {0};
    count_outcomes(suite, counts);
    text_add(writer->text, "  <testsuite");
    add_attribute(writer->text, "name", suite->name);
    add_counts(writer->text, counts);
    text_format(writer->text, " skipped=\"%d\">\n", counts[TEST_SKIPPED]);
    vec_each (test, suite->tests) add_test(writer, test);
    if (suite->notes.count) {
        text_add(writer->text, "    <system-out>");
        add_lines(writer->text, &suite->notes);
        text_add(writer->text, "</system-out>\n");
    }
    text_add(writer->text, "  </testsuite>\n");
}

// Servers follow a test from build to build by its name, so a JDK update must not change it.
static const char *scope_of(Arena *arena, const CaseReport *entry) {
    if (!entry->name) return "";
    return entry->jdk ? arena_format(arena, " [%s, JDK %d]", entry->name, name_release(entry->jdk))
                      : arena_format(arena, " [%s]", entry->name);
}

static void add_paragraph(Arena *arena, Strings lines, Strings *details) {
    if (details->count && lines.count) vec_push(arena, *details, "");
    strings_append(arena, details, &lines);
}

static void describe_findings(Arena *arena, const MethodReport *method, Severity severity,
                              Test *test) {
    vec_each (finding, method->findings) {
        if (finding->severity != severity) continue;
        const char *place = wording_place(arena, finding_path(finding), finding->line);
        Strings lines = {0}, source = diff_in_lines(arena, &finding->source),
                reasons = finding_reasons(arena, method, finding);
        vec_push(arena, lines,
                 arena_format(arena, "%s: %s: %s [%s]", place, severity_name(severity),
                              finding->message, rule_name(finding->rule)));
        strings_append(arena, &lines, &source);
        strings_append(arena, &lines, &reasons);
        add_paragraph(arena, lines, &test->details);
        if (severity != SEVERITY_REGRESSION || test->outcome == TEST_FAILED) continue;
        test->outcome = TEST_FAILED;
        test->type = rule_name(finding->rule);
        test->message = arena_format(arena, "%s: %s", place, finding->message);
    }
}

static Test method_test(Arena *arena, const CaseReport *entry, const MethodReport *method,
                        const char *footer) {
    Test test = {
        name_class_part(arena, method->name),
        arena_format(arena, "%s%s", name_method_part(method->name), scope_of(arena, entry))};
    if (!method->judged) {
        test.outcome = TEST_SKIPPED;
        test.message =
            arena_format(arena, "not checked: it %s", wording_quiet_method(arena, method));
    }
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++)
        describe_findings(arena, method, severity, &test);
    add_paragraph(arena, method->notes, &test.details);
    if (footer && test.outcome == TEST_FAILED)
        add_paragraph(arena, (Strings){&footer, 1}, &test.details);
    vec_each (finding, method->findings) {
        if (finding->severity == SEVERITY_REGRESSION)
            add_paragraph(arena, diff_in_lines(arena, &finding->code), &test.details);
    }
    add_paragraph(arena, diff_in_lines(arena, &method->code), &test.details);
    return test;
}

static Suite case_suite(Arena *arena, const CaseReport *entry, const char *footer) {
    Suite suite = {arena_format(arena, "jitgate%s", scope_of(arena, entry)), entry->notes};
    Test whole = {"jitgate",
                  arena_format(arena, "%s%s", entry->canary_triggered ? "canary" : "case",
                               scope_of(arena, entry))};
    if (entry->skipped) {
        whole.outcome = TEST_SKIPPED;
        whole.message = strings_join(arena, &entry->notes, "; ");
    }
    if (entry->skipped || entry->canary_triggered) vec_push(arena, suite.tests, whole);
    vec_each (method, entry->methods)
        vec_push(arena, suite.tests, method_test(arena, entry, method, footer));
    return suite;
}

// It also keeps a shard that was dealt no case from being an empty report, which Jenkins refuses.
static Suite run_suite(Arena *arena, const Report *report, bool has_other_tests) {
    Suite suite = {"jitgate run"};
    Problems problems = digest_problems(arena, report);
    vec_each (problem, problems) {
        Strings lines = strings_split(arena, problem_sentence(arena, problem), "\n");
        vec_push(arena, suite.tests,
                 (Test){"jitgate", *problem->scope ? problem->scope : "run", TEST_ERROR,
                        "not-checked", lines.items[0], lines});
    }
    if (!problems.count && !has_other_tests)
        vec_push(arena, suite.tests,
                 (Test){"jitgate", "run", TEST_SKIPPED, .message = "this shard has no case"});
    return suite;
}

void junit_report(Page *page, const Report *report, const char *footer) {
    Arena *arena = page->text.arena;
    VEC(Suite) suites = {0};
    vec_each (entry, report->cases) {
        Suite suite = case_suite(arena, entry, footer);
        if (suite.tests.count) vec_push(arena, suites, suite);
    }
    Suite run = run_suite(arena, report, suites.count);
    if (run.tests.count) vec_push(arena, suites, run);
    int counts[TEST_OUTCOMES] = {0};
    vec_each (suite, suites) count_outcomes(suite, counts);
    Writer writer = {&page->text};
    text_add(writer.text,
             "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"jitgate\"");
    add_counts(writer.text, counts);
    text_add(writer.text, ">\n");
    vec_each (suite, suites) add_suite(&writer, suite);
    text_add(writer.text, "</testsuites>\n");
}
