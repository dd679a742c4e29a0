#include "tests/unit/test.h"

#include "difftool/config/config.h"

#define ONE_CASE "cases:\n  - name: a\n    source: A.java\n"

static bool parse(const char *yaml, Config *config) {
    Text text = text_new(test_arena);
    text_add(&text, yaml);
    return config_parse(test_arena, "project/jitgate.yml", &text, config, test_error);
}

static const char *joined(const Strings *strings) { return strings_join(test_arena, strings, "|"); }

TEST(each_case_adds_to_its_own_copy_of_the_defaults) {
    Config config;
    assert_succeeds(parse(ONE_CASE "    jvm_args: [-Da]\n"
                                   "  - {name: b, command: ./run x, jvm_args: [-Db], timeout: 9}\n"
                                   "jvm_args: [-Dall]\n"
                                   "timeout: 5\n",
                          &config));
    ck_assert_int_eq(config.cases.count, 2);
    const Workload *a = &config.cases.items[0].workload, *b = &config.cases.items[1].workload;
    ck_assert_str_eq(a->root, "project");
    ck_assert_str_eq(joined(&a->jvm_args), "-Dall|-Da");
    ck_assert_str_eq(joined(&b->jvm_args), "-Dall|-Db");
    ck_assert_str_eq(joined(&b->command), "sh|-c|./run x");
    ck_assert(a->timeout_seconds == 5 && b->timeout_seconds == 9);
}

TEST(an_expectation_limits_only_what_it_names) {
    Config config;
    assert_succeeds(parse(ONE_CASE "    expect: {vectorized: true, bounds_checks: 0}\n", &config));
    const Expectation *expected = &config.cases.items[0].policy.expectations.items[0];
    ck_assert(expected->vectorized_loops == 1 && expected->bounds_checks == 0);
    ck_assert(expected->allocations == UNLIMITED && expected->line == 4);
}

TEST(a_file_as_windows_saves_it_means_the_same) {
    const char *lines =
        "cases:\r\n  - name: a\r\n    source: A.java\r\n    expect: {vectorized: True}";
    Text files[] = {text_new(test_arena), text_new(test_arena), text_new(test_arena)};
    text_format(&files[0], "\xef\xbb\xbf%s", lines);
    text_add(&files[1], "\xff\xfe");
    text_add(&files[2], "\xfe\xff");
    for (const char *at = lines; *at; at++) {
        text_add_bytes(&files[1], (char[]){*at, 0}, 2);
        text_add_bytes(&files[2], (char[]){0, *at}, 2);
    }
    for (int i = 0; i < COUNT_OF(files); i++) {
        Config config;
        assert_succeeds(config_parse(test_arena, "jitgate.yml", &files[i], &config, test_error));
        ck_assert_str_eq(config.cases.items[0].workload.path, "A.java");
        ck_assert_int_eq(config.cases.items[0].policy.expectations.items[0].vectorized_loops, 1);
    }
}

static const struct {
    const char *yaml;
    int line;
    const char *message;
} mistakes[] = {
    {"", 1, "empty"},
    {"- a\n", 1, "must be a mapping"},
    {"\ncases: []\n", 2, "no cases"},
    {ONE_CASE "    method: [K]\n", 4, "unknown key 'method'"},
    {ONE_CASE "    method: [K]\n", 4, "methods"},
    {ONE_CASE "    timeout: soon\n", 4, "timeout must be a whole number"},
    {ONE_CASE "    timeout: 99999999999\n", 4, "timeout must be a whole number"},
    {ONE_CASE "    methods:\n      - K\n      - [K]\n", 6, "must be text"},
    {ONE_CASE "    source: B.java\n", 4, "already on line 3"},
    {ONE_CASE "    jmh: b.jar\n", 2, "exactly one of"},
    {ONE_CASE "    include: x\n", 4, "only with `jmh`"},
    {ONE_CASE "  - {name: A, source: B.java}\n", 4, "line 2 is also called"},
    {ONE_CASE "  - source: B.java\n", 4, "no name"},
    {ONE_CASE "rules:\n  lost-vectorisation: off\n", 5, "lost-vectorization"},
    {ONE_CASE "rules:\n  not-compiled: maybe\n", 5, "regression, warning or off"},
    {ONE_CASE "    allow:\n      - rule: not-compiled\n", 5, "`reason`"},
    {ONE_CASE "    expect: {method: K}\n", 4, "expects nothing"},
    {ONE_CASE "    methods: [*::f]\n", 4, "not valid YAML"},
    {ONE_CASE "# caf\xe9 au lait\n", 4, "UTF-8"},
    {ONE_CASE "\tmethods: [K]\n", 4, "Replace the tab"},
    {"```yaml\n" ONE_CASE "```\n", 1, "Markdown fence"},
    {"timeout:\xc2\xa0"
     "5\n" ONE_CASE,
     2, "no-break spaces"},
    {ONE_CASE "---\n" ONE_CASE, 5, "second YAML document"},
};

TEST_EACH(a_mistake_is_reported_with_its_line, COUNT_OF(mistakes)) {
    ck_assert(!parse(mistakes[row].yaml, &(Config){0}));
    const char *place = arena_format(test_arena, "project/jitgate.yml:%d: ", mistakes[row].line);
    assert_contains(test_error->message, place);
    assert_contains(test_error->message, mistakes[row].message);
}
