#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"

Verdict run_explain(Arena *arena, const Arguments *arguments, Error *error) {
    if (!has_workload(arguments) && arguments->operands.count != 1)
        return misuse(arguments, error, "give one INPUT or one WORKLOAD.");
    if (!has_workload(arguments) && option_value(arguments, OPTION_MEASURE)) {
        error_set(error,
                  "%s: a dump or a snapshot cannot be run, so --measure has nothing to sample. "
                  "Give the workload instead (File.java, --jmh, --case or -- COMMAND), or leave "
                  "out --measure.",
                  arguments->operands.items[0]);
        return VERDICT_UNKNOWN;
    }
    Snapshots snapshots = {0};
    if (!(has_workload(arguments)
              ? capture_workload(arena, arguments, &snapshots, error)
              : load_chosen(arena, arguments, arguments->operands.items[0], &snapshots, error)))
        return VERDICT_UNKNOWN;
    bool all = option_value(arguments, OPTION_ALL);
    ExplainOptions options = {
        .assembly = option_value(arguments, OPTION_ASM), .all_calls = all, .all_pages = all};
    Result result = {RESULT_EXPLANATION, .snapshots = &snapshots, .explain_options = &options};
    return verdict_of(output_result(arena, arguments, &result, error) &&
                      require_code(arena, &snapshots, error));
}
