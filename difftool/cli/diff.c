// `jitgate diff`: compares two inputs that exist, or runs one workload on two JDKs or class paths.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/gate/gate.h"
#include "difftool/gate/locate.h"
#include "difftool/store/input.h"

static bool has_two_class_paths(const Arguments *arguments) {
    return arguments->values[OPTION_CLASSPATH].count == 2 ||
           arguments->values[OPTION_JMH].count == 2;
}

static bool setup_class_paths(Arena *arena, const Arguments *arguments, Upgrade *upgrade,
                              Plan *plan, Error *error) {
    // The last value of an option counts, so without it the arguments describe the old side.
    Arguments first = *arguments;
    for (OptionId option = 0; option < OPTION_COUNT; option++) {
        if (option_table[option].has_sides && first.values[option].count == 2)
            first.values[option].count = 1;
    }
    Config config;
    Case old;
    if (!setup_workload(arena, &first, &config, &old, error)) return false;
    // Two versions of a library share less code than two commits do, so the clock has more to add.
    vec_each (task, plan->tasks) task->one.measure = !option_value(arguments, OPTION_NO_MEASURE);
    return upgrade_compare_class_paths(arena, upgrade, &old, plan, error);
}

static Verdict diff_upgrade(Arena *arena, const Arguments *arguments, Error *error) {
    int jdk_count = arguments->values[OPTION_JDK].count;
    if (jdk_count > 2 || (jdk_count < 2 && !has_two_class_paths(arguments)))
        return misuse(arguments, error,
                      "a workload is compared on two JDKs or two class paths: give --jdk twice, or "
                      "--classpath or --jmh. To compare two versions of the source, capture each "
                      "first.");
    if (option_value(arguments, OPTION_PAIR))
        return misuse(arguments, error, "--pair is for two INPUTs. Capture the workload first.");
    Jdks jdks;
    Plan plan;
    Report report;
    if (!setup_jdks(arena, arguments, &jdks, error)) return VERDICT_UNKNOWN;
    Jdks new = {&vec_last(jdks), 1};
    if (!setup_workload_plan(arena, arguments, &new, &plan, error)) return VERDICT_UNKNOWN;
    Upgrade upgrade = {.old_jdk = &jdks.items[0], .cache = plan.cache};
    if (has_two_class_paths(arguments) &&
        !setup_class_paths(arena, arguments, &upgrade, &plan, error))
        return VERDICT_UNKNOWN;
    gate_diff_upgrade(arena, &plan, &upgrade, destinations_need_bodies(arena, arguments), &report);
    cache_close(arena, plan.cache, &report.notes);
    report_locate(arena, &report, plan.tasks.count ? plan.tasks.items[0].one.workload.root : ".");
    return output_report(arena, arguments, &report, NULL, error);
}

static Verdict diff_inputs(Arena *arena, const Arguments *arguments, Error *error) {
    const char *const *inputs = arguments->operands.items;
    if (arguments->operands.count != 2)
        return misuse(arguments, error,
                      "give two INPUTs, or a WORKLOAD and two JDKs or class paths.");
    if (same(inputs[0], "-") && same(inputs[1], "-"))
        return misuse(arguments, error, "only one input can be standard input.");
    if (option_value(arguments, OPTION_MEASURE))
        return misuse(arguments, error,
                      "--measure needs two programs to run, and an INPUT cannot be run. Give a "
                      "WORKLOAD and two JDKs, or use `jitgate check --against REV`.");
    Snapshots old = {0}, new = {0}, both = {0};
    const Strings *patterns = &arguments->values[OPTION_METHOD];
    const Strings *pairs = &arguments->values[OPTION_PAIR];
    if (pairs->count && patterns->count)
        return misuse(arguments, error,
                      "--pair chooses the methods itself, so leave out --method.");
    if (!refuse_workload_options(arguments, error)) return VERDICT_UNKNOWN;
    if (!input_load_both(arena, inputs, patterns, &old, &new, error)) return VERDICT_UNKNOWN;
    // A method that is new or gone is on one side only, and that is enough for a pattern.
    vec_each (snapshot, old) vec_push(arena, both, *snapshot);
    vec_each (snapshot, new) vec_push(arena, both, *snapshot);
    if (!require_patterns(arena, arguments, &both, error)) return VERDICT_UNKNOWN;
    bool whole_diffs = destinations_need_bodies(arena, arguments);
    Report report = {0};
    vec_each (pair, *pairs) {
        if (!gate_diff_pair(arena, &old, &new, *pair, whole_diffs, &report, error))
            return VERDICT_UNKNOWN;
    }
    if (!pairs->count) report = gate_diff_snapshots(arena, &old, &new, patterns, whole_diffs);
    report_locate(arena, &report, ".");
    return output_report(arena, arguments, &report, NULL, error);
}

Verdict run_diff(Arena *arena, const Arguments *arguments, Error *error) {
    if (has_workload(arguments)) return diff_upgrade(arena, arguments, error);
    return diff_inputs(arena, arguments, error);
}
