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
    return setup_plan(arguments, plan, error) && setup_overrides(arguments, &overrides, error) &&
           config_load(arena, option_value(arguments, OPTION_CONFIG), config, error) &&
           plan_add_selected(arena, plan, config, &arguments->operands, &overrides, &newest, error);
}

Verdict run_matrix(Arena *arena, const Arguments *arguments, Error *error) {
    Jdks jdks;
    Plan plan;
    if (!option_value(arguments, OPTION_JDK))
        return misuse(
            arguments, error,
            "give the JDKs with --jdk: each one, a folder of them, or a range such as 17..25.");
    if (!jdks_gather(arena, &arguments->values[OPTION_JDK], option_value(arguments, OPTION_INSTALL),
                     &jdks, error))
        return VERDICT_UNKNOWN;
    vec_each (jdk, jdks) {
        if (!jdk_install(arena, jdk, error)) return VERDICT_UNKNOWN;
    }
    if (!plan_cases(arena, arguments, &jdks, &plan, error)) return VERDICT_UNKNOWN;
    Matrix matrix = matrix_build(arena, &plan, &jdks);
    vec_each (problem, matrix.errors) output_message(*problem);
    if (!output_result(arena, arguments, &(Result){RESULT_MATRIX, .matrix = &matrix}, error) ||
        matrix.errors.count)
        return VERDICT_UNKNOWN;
    return verdict_of(matrix.rows.count ||
                      fail(error, "no case could run on these JDKs. Check the cases' `min_jdk`."));
}
