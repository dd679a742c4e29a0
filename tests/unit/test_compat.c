// The frozen files of each released format are read whole.
#include "tests/unit/test.h"

#include "difftool/config/config.h"
#include "difftool/os/files.h"
#include "difftool/store/baselines.h"
#include "difftool/store/directive.h"
#include "difftool/store/input.h"
#include "difftool/store/snapshot_file.h"

#define FROZEN PROJECT_ROOT "/tests/compat/format1"
#define FROZEN_TEXT PROJECT_ROOT "/tests/compat/format2"
#define FROZEN_COUNTS PROJECT_ROOT "/tests/compat/format3"

static const char *const frozen_files[] = {
    FROZEN "/baselines/jdk21-x86_64-avx2-g1/group/sample%20one.jit",
    FROZEN "/edited.snapshot",
    FROZEN "/jdk8.snapshot",
    FROZEN "/unsteady.jit",
    FROZEN_TEXT "/baselines/jdk21-x86_64-avx2-g1/sample.jit",
    FROZEN_TEXT "/edited.snapshot",
    FROZEN_COUNTS "/baselines/jdk21-x86_64-avx2-g1/sample.jit",
    FROZEN_COUNTS "/sample~params.jit",
    FROZEN_COUNTS "/edited.snapshot"};

static Directive parsed(const char *line) {
    Directive directive = {0};
    ck_assert(directive_parse(test_arena, line, &directive));
    return directive;
}

// A later build may add fields to a line, but may lose none.
static bool says_as_much(const Directive *now, const Directive *then) {
    int next = 0;
    vec_each (part, now->parts) {
        next += next < then->parts.count && same(part->key, then->parts.items[next].key) &&
                same(part->value, then->parts.items[next].value);
    }
    return next == then->parts.count;
}

TEST_EACH(every_line_of_evidence_survives_reading, COUNT_OF(frozen_files)) {
    Snapshots snapshots = {0};
    Text frozen, written = text_new(test_arena);
    assert_succeeds(file_read(test_arena, frozen_files[row], &frozen, test_error));
    assert_succeeds(
        input_load(test_arena, frozen_files[row], &(Strings){0}, &snapshots, test_error));
    assert_succeeds(snapshots_write(&written, KIND_SNAPSHOT, &snapshots, test_error));

    Strings before = strings_split(test_arena, frozen.data, "\n"),
            after = strings_split(test_arena, written.data, "\n");
    int next = 0;
    vec_each (line, before) {
        Directive then = parsed(*line);
        if (!then.parts.count || is_one_of(directive_word(&then, 0), "jitgate packed end-method"))
            continue;
        for (bool found = false; !found; next++) {
            ck_assert_msg(next < after.count, "%s: lost \"%s\"", frozen_files[row], *line);
            Directive now = parsed(after.items[next]);
            found = says_as_much(&now, &then);
        }
    }
    ck_assert_int_eq(next, after.count);
}

TEST(a_baseline_is_found_under_its_old_name) {
    Snapshot *baseline = NULL;
    assert_succeeds(baseline_find(test_arena, &(Baselines){FROZEN},
                                  &(Profile){21, "x86_64", "avx2", "g1"}, "group/sample one",
                                  &baseline, test_error) == BASELINE_FOUND);
    ck_assert_str_eq(
        sources_line(&baseline->sources, "Sample::mixed", 16),
        "            return shape.sides() + Integer.bitCount(x) * 1.5f; // \"é\" \\ #");
}

static const char *joined(const Strings *strings) { return strings_join(test_arena, strings, "|"); }

static Config frozen_config(void) {
    Config config;
    assert_succeeds(config_load(test_arena, FROZEN "/jitgate.yml", &config, test_error));
    ck_assert_int_eq(config.cases.count, 4);
    return config;
}

TEST(every_key_of_a_workload_keeps_its_meaning) {
    Config config = frozen_config();
    const Case *cases = config.cases.items;
    const Workload *source = &cases[0].workload, *jmh = &cases[1].workload;
    const char *pairs[][2] = {
        {joined(&config.build), "javac|Sample.java"},
        {source->path, "Sample.java"},
        {source->classpath, "lib"},
        {source->folder, "."},
        {joined(&source->arguments), "first"},
        {joined(&source->methods), "Sample::add|Sample::mixed"},
        {joined(&source->jvm_args), "-Dall=1|-Down=a b"},
        {joined(&source->environment), "SHARED=yes|OWN=1"},
        {jmh->path, "target/benchmarks.jar"},
        {jmh->include, "Hash.*"},
        {jmh->exclude, "Slow"},
        {joined(&jmh->parameters), "size=10,1000"},
        {joined(&cases[2].workload.command), "sh|-c|./run all"},
        {joined(&cases[3].canary_jvm_args), "-XX:-UseSuperWord"},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++) ck_assert_str_eq(pairs[i][0], pairs[i][1]);
    ck_assert(source->timeout_seconds == 300 && jmh->timeout_seconds == 600);
    ck_assert(cases[0].min_jdk == 17 && cases[3].is_canary);
    ck_assert_int_eq(cases[3].canary_rule, RULE_LOST_VECTORIZATION);
}

TEST(every_key_of_a_policy_keeps_its_meaning) {
    const Policy *policy = &frozen_config().cases.items[0].policy;
    ck_assert_int_eq(policy->severities[RULE_CODE_GROWTH], SEVERITY_OFF);
    ck_assert_int_eq(policy->severities[RULE_MORE_SPILLS], SEVERITY_REGRESSION);
    ck_assert_int_eq(policy->severities[RULE_NARROWER_VECTORS], SEVERITY_WARNING);
    ck_assert_int_eq(policy->thresholds[RULE_MORE_SPILLS], 6);
    ck_assert_int_eq(policy->thresholds[RULE_LESS_UNROLLING], 60);
    ck_assert_int_eq(policy->thresholds[RULE_CODE_GROWTH], 70);

    const Expectation *expected = &policy->expectations.items[0];
    ck_assert_str_eq(expected->method, "Sample::add");
    ck_assert(expected->vectorized_loops == 1 && expected->vector_bits == 128);
    ck_assert(expected->bounds_checks == 0 && expected->allocations == 1);
    ck_assert(expected->locks == 2 && expected->calls == 3);

    const Allowance *allowed = &policy->allowances.items[0];
    ck_assert_int_eq(allowed->rule, RULE_NEW_ALLOCATION);
    ck_assert_str_eq(allowed->method, "Sample::mixed");
    ck_assert_str_eq(allowed->match, "Object");
    ck_assert_str_eq(allowed->reason, "It is kept.");
}
