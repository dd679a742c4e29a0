#include "difftool/cli/output.h"
#include "difftool/gate/gate.h"
#include "difftool/gate/locate.h"
#include "difftool/report/json.h"

Verdict run_merge(Arena *arena, const Arguments *arguments, Error *error) {
    const Strings *paths = &arguments->operands;
    if (!paths->count) return misuse(arguments, error, "give the JSON report of each shard.");
    Report *reports = NEW_ARRAY(arena, Report, paths->count), merged;
    for (int i = 0; i < paths->count; i++) {
        if (!json_read_report(arena, paths->items[i], &reports[i], error)) return VERDICT_UNKNOWN;
    }
    if (!gate_merge(arena, reports, paths, &merged, error)) return VERDICT_UNKNOWN;
    report_locate(arena, &merged, ".");
    return output_report(arena, arguments, &merged, NULL, error);
}
