// `jitgate matrix`: runs cases on several JDKs. It shows what got worse, but does not fail for it.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/jdk/jdk_range.h"

// Cases are listed with the newest JDK, which can run them all.
static bool plan_cases(Arena *arena, const Arguments *arguments, const Jdks *jdks, Plan *plan,
                       Error *error) {
    const Jdks newest = {&vec_last(*jdks), 1};
    if (has_workload(arguments)) return setup_workload_plan(arena, arguments, &newest, plan, error);
    Config *config = NEW(arena, Config);
    Overrides overrides;
    if (option_value(arguments, OPTION_METHOD))
        return fail(error, "--method goes with a workload. For the cases of " CONFIG_NAME
                           ", set their `methods`.");
    if (!setup_plan(arena, arguments, plan, error)) return false;
    if (!setup_overrides(arguments, &overrides, error)) return false;
    if (!config_load(arena, option_value(arguments, OPTION_CONFIG), config, error)) return false;
    return plan_add_selected(arena, plan, config, &arguments->operands, &overrides, &newest, error);
}

Verdict run_matrix(Arena *arena, const Arguments *arguments, Error *error) {
    Jdks jdks;
    Plan plan;
    const Strings *specs = &arguments->values[OPTION_JDK];
    if (!specs->count)
        return misuse(
            arguments, error,
            "give the JDKs with --jdk: each one, a folder of them, or a range such as 17..25.");
    bool install = option_value(arguments, OPTION_INSTALL);
    if (!jdks_gather(arena, specs, install, &jdks, error)) return VERDICT_UNKNOWN;
    vec_each (jdk, jdks) {
        if (!jdk_install(arena, jdk, error)) return VERDICT_UNKNOWN;
    }
    if (!plan_cases(arena, arguments, &jdks, &plan, error)) return VERDICT_UNKNOWN;
    Matrix matrix = matrix_build(arena, &plan, &jdks);
    vec_each (problem, matrix.errors) output_message(*problem);
    Result result = {RESULT_MATRIX, .matrix = &matrix};
    if (!output_result(arena, arguments, &result, error)) return VERDICT_UNKNOWN;
    if (!matrix.errors.count && !matrix.rows.count)
        error_set(error, "no case could run on these JDKs. Check the cases' `min_jdk`.");
    return verdict_of(matrix.rows.count && !matrix.errors.count);
}
