// `jitgate explain`: says what the JIT did, in an input or in a workload that it runs.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"

Verdict run_explain(Arena *arena, const Arguments *arguments, Error *error) {
    Snapshots snapshots = {0};
    if (has_workload(arguments)) {
        if (!capture_workload(arena, arguments, &snapshots, error)) return VERDICT_UNKNOWN;
    } else if (arguments->operands.count != 1) {
        return misuse(arguments, error, "give one INPUT or one WORKLOAD.");
    } else if (option_value(arguments, OPTION_MEASURE)) {
        error_set(error,
                  "%s: a dump or a snapshot cannot be run, so --measure has nothing to sample. "
                  "Give the workload instead (File.java, --jmh, --case or -- COMMAND), or leave "
                  "out --measure.",
                  arguments->operands.items[0]);
        return VERDICT_UNKNOWN;
    } else if (!load_chosen(arena, arguments, arguments->operands.items[0], &snapshots, error)) {
        return VERDICT_UNKNOWN;
    }
    Explanation explanation = {&snapshots, .assembly = option_value(arguments, OPTION_ASM),
                               .all = option_value(arguments, OPTION_ALL),
                               .is_sampled = option_value(arguments, OPTION_MEASURE)};
    Result result = {RESULT_EXPLANATION, .explanation = &explanation};
    if (!output_result(arena, arguments, &result, error)) return VERDICT_UNKNOWN;
    // This comes last, since the report says why a method has no code.
    return verdict_of(require_code(arena, &snapshots, error));
}
