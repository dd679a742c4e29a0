// `jitgate bisect`: sets up one of three searches: of JDKs, of two JDKs' flags, or of commits. A
// search that finishes exits with 0, whatever it found.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/gate/locate.h"
#include "difftool/jdk/jdk_range.h"
#include "difftool/os/files.h"
#include "difftool/os/process.h"
#include "difftool/text/suggest.h"

// The options that make up the workload, written out again for a command that reproduces a step.
static const char *workload_words(Arena *arena, const Arguments *arguments) {
    static const OptionId kept[] = {OPTION_CONFIG,   OPTION_CASE,    OPTION_METHOD,
                                    OPTION_JVM_ARG,  OPTION_PARAM,   OPTION_CLASSPATH,
                                    OPTION_ENCODING, OPTION_TIMEOUT, OPTION_BUILD};
    Text words = text_new(arena);
    for (int i = 0; i < COUNT_OF(kept); i++) {
        vec_each (value, arguments->values[kept[i]])
            text_format(&words, " --%s %s", option_name(kept[i]), shell_quoted(arena, *value));
    }
    if (option_value(arguments, OPTION_MEASURE)) text_add(&words, " --measure");
    if (option_value(arguments, OPTION_NO_MEASURE)) text_add(&words, " --no-measure");
    Workload given = workload_given(arguments);
    if (given.path && given.kind->option)
        text_format(&words, " --%s %s", given.kind->option, shell_quoted(arena, given.path));
    vec_each (word, arguments->operands) text_format(&words, " %s", shell_quoted(arena, *word));
    if (arguments->has_command_line) text_add(&words, " --");
    vec_each (word, arguments->command_line) text_format(&words, " %s", shell_quoted(arena, *word));
    return skip_blanks(words.data);
}

// JMH's benchmarks are listed with `jdk`.
static bool setup_search(Arena *arena, const Arguments *arguments, const Jdk *jdk, Search *search,
                         Error *error) {
    Plan plan;
    Rule rule = 0;
    const char *rule_text = option_value(arguments, OPTION_RULE);
    Strings names = rule_names(arena);
    if (rule_text && !rule_parse(rule_text, &rule))
        return fail(error, "there is no rule '%s'. %s", rule_text,
                    suggest(arena, rule_text, &names));
    // The plan keeps pointers to its JDKs.
    Jdks only = {arena_copy(arena, jdk, sizeof *jdk), 1};
    if (!setup_workload_plan(arena, arguments, &only, &plan, error)) return false;
    if (plan.tasks.count > 1)
        return fail(error,
                    "a search follows one benchmark, and this workload has %d, such as %s. Narrow "
                    "it with a REGEX and --param, or name one with --case.",
                    plan.tasks.count, plan.tasks.items[0].one.name);
    *search = (Search){plan.tasks.items[0].one, option_value(arguments, OPTION_FRESH), plan.jobs,
                       output_progress(arguments), destinations_need_bodies(arena, arguments)};
    // Timing repeats a capture's warm-up, of which a saved one does not keep enough.
    search->fresh |= search->one.measure;
    if (rule_text && rule == RULE_SLOWER && !search->one.measure)
        return fail(error, "--rule slower looks for a measured change. Add --measure.");
    search->one.policy = search_policy(&search->one.policy, rule_text ? &rule : NULL);
    return true;
}

static bool search_jdks(Arena *arena, const Arguments *arguments, Bisection *result, Error *error) {
    Jdks jdks;
    Search search;
    bool install = option_value(arguments, OPTION_INSTALL);
    if (!jdks_gather(arena, &arguments->values[OPTION_JDK], install, &jdks, error)) return false;
    if (jdks.count < 2)
        return fail(error,
                    "a search needs two JDKs or more, and there %s. Give --jdk twice, a folder of "
                    "JDKs, or a range such as 17..25; --install gets missing releases.",
                    jdks.count ? "is one" : "are none");
    JdkSearchOptions options = {option_value(arguments, OPTION_EVERY),
                                option_value(arguments, OPTION_OWN_JAVAC)};
    // Only the newest is needed now. The search installs the others if it comes to them.
    if (!jdk_install(arena, &vec_last(jdks), error)) return false;
    if (!setup_search(arena, arguments, &vec_last(jdks), &search, error)) return false;
    return bisect_jdks(arena, &search, &jdks, &options, result, error);
}

static bool search_flags(Arena *arena, const Arguments *arguments, Bisection *result,
                         Error *error) {
    const Strings *specs = &arguments->values[OPTION_JDK];
    Jdks ends[2];
    Search search;
    if (specs->count != 2) return fail(error, "--flags takes two JDKs: --jdk GOOD --jdk BAD.");
    bool install = option_value(arguments, OPTION_INSTALL);
    for (int i = 0; i < 2; i++) {
        if (!jdks_gather(arena, &(Strings){specs->items + i, 1}, install, &ends[i], error))
            return false;
        if (ends[i].count != 1)
            return fail(error,
                        "'%s' stands for %d JDKs, and --flags takes one good and one bad. Run the "
                        "search without --flags first.",
                        specs->items[i], ends[i].count);
        if (!jdk_install(arena, ends[i].items, error)) return false;
    }
    if (!setup_search(arena, arguments, ends[1].items, &search, error)) return false;
    return bisect_flags(arena, &search, ends[0].items, ends[1].items, result, error);
}

static bool search_commits(Arena *arena, const Arguments *arguments, Bisection *result,
                           Error *error) {
    const char *range = option_value(arguments, OPTION_COMMITS), *dots = strstr(range, ".."),
               *build = option_value(arguments, OPTION_BUILD);
    if (!dots || dots == range || dots[2] == '.')
        return fail(error, "--commits takes GOOD..BAD, such as v1.2..HEAD, not '%s'.", range);
    if (arguments->values[OPTION_JDK].count > 1)
        return fail(error, "--commits runs on one JDK. Give --jdk at most once.");
    Jdks jdks;
    Search search;
    Config config;
    Case whole;
    Error ignored;
    if (!setup_jdks(arena, arguments, &jdks, error) ||
        !setup_search(arena, arguments, jdks.items, &search, error) ||
        !setup_workload(arena, arguments, &config, &whole, error))
        return false;
    CommitSearchOptions options = {arena_slice(arena, range, dots),
                                   dots[2] ? dots + 2 : "HEAD",
                                   config.path ? path_name(config.path) : NULL,
                                   config.build,
                                   build,
                                   option_value(arguments, OPTION_FIX),
                                   jdks.items};
    // A jar or a command needs building even when it is not given as a case.
    if (!config.path && whole.workload.kind->needs_build &&
        config_load(arena, CONFIG_NAME, &config, &ignored))
        options.build = config.build;
    if (build) {
        options.build = strings_split(arena, "sh -c", " ");
        vec_push(arena, options.build, build);
    }
    return bisect_commits(arena, &search, &whole, &options, result, error);
}

Verdict run_bisect(Arena *arena, const Arguments *arguments, Error *error) {
    bool of_commits = option_value(arguments, OPTION_COMMITS);
    bool of_flags = option_value(arguments, OPTION_FLAGS),
         for_fix = option_value(arguments, OPTION_FIX);
    if (of_flags && (of_commits || for_fix))
        return misuse(arguments, error, "--flags goes with neither --commits nor --fix.");
    if (!of_commits && option_value(arguments, OPTION_BUILD))
        return misuse(arguments, error, "--build goes only with --commits.");

    const char *jdk = option_value(arguments, OPTION_JDK);
    BisectionReport report = {.of_commits = of_commits, .for_fix = for_fix, .jdk_option = ""};
    report.workload = workload_words(arena, arguments);
    if (jdk) report.jdk_option = arena_format(arena, " --jdk %s", shell_quoted(arena, jdk));

    bool (*search)(Arena *, const Arguments *, Bisection *, Error *) = search_jdks;
    if (of_commits) search = search_commits;
    if (of_flags) search = search_flags;
    if (!search(arena, arguments, &report.result, error)) return VERDICT_UNKNOWN;
    vec_each (step, report.result.losses) report_locate(arena, &(Report){{&step->report, 1}}, ".");
    vec_each (step, report.result.fixes) report_locate(arena, &(Report){{&step->report, 1}}, ".");
    Result result = {RESULT_BISECTION, .bisection = &report};
    return verdict_of(output_result(arena, arguments, &result, error));
}
