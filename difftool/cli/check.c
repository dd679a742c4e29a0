// `jitgate check`: the gate. It runs the cases and compares them with baselines or with a revision.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/gate/gate.h"
#include "difftool/gate/locate.h"

Verdict run_check(Arena *arena, const Arguments *arguments, Error *error) {
    Config config;
    Plan plan;
    Report report;
    CheckOptions options = {&config, option_value(arguments, OPTION_BASE),
                            option_value(arguments, OPTION_AGAINST),
                            .whole_diffs = destinations_need_bodies(arena, arguments)};
    if (options.base && options.against)
        return misuse(arguments, error, "give --base or --against, not both.");
    if (!setup_overrides(arguments, &options.overrides, error)) return VERDICT_UNKNOWN;
    if (!setup_cases(arena, arguments, &config, &plan, error)) return VERDICT_UNKNOWN;
    if (!gate_check(arena, &plan, &options, &report, error)) return VERDICT_UNKNOWN;
    cache_close(arena, plan.cache, &report.notes);
    report_locate(arena, &report, config.root);
    const char *footer = "If this is intended, run `jitgate record` and commit the baselines, or "
                         "add it to the case's `allow` in jitgate.yml.";
    bool can_record = !options.against; // no baseline holds a time, either
    vec_each (entry, report.cases) can_record &= !case_fails_by_timing(entry);
    if (!can_record) footer = "If this is intended, add it to the case's `allow` in jitgate.yml.";
    return output_report(arena, arguments, &report, footer, error);
}
