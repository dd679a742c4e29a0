// `jitgate merge`: makes one report and one exit code of the shards' JSON reports.
#include "difftool/cli/output.h"
#include "difftool/gate/gate.h"
#include "difftool/gate/locate.h"
#include "difftool/report/json/json.h"

Verdict run_merge(Arena *arena, const Arguments *arguments, Error *error) {
    const Strings *paths = &arguments->operands;
    if (!paths->count) return misuse(arguments, error, "give the JSON report of each shard.");
    Report *reports = NEW_ARRAY(arena, Report, paths->count), merged;
    for (int i = 0; i < paths->count; i++) {
        if (!json_read_report(arena, paths->items[i], &reports[i], error)) return VERDICT_UNKNOWN;
    }
    if (!gate_merge(arena, reports, paths, &merged, error)) return VERDICT_UNKNOWN;
    report_locate(arena, &merged, ".");
    // The reports of `diff` can be merged too, and nothing in those can be accepted.
    bool is_of_cases = merged.cases.count && vec_last(merged.cases).name;
    const char *footer = "If this is intended, add it to the case's `allow` in jitgate.yml, or, if "
                         "the case has baselines, run `jitgate record` and commit them.";
    return output_report(arena, arguments, &merged, is_of_cases ? footer : NULL, error);
}
