#include "difftool/report/bisection.h"

#include "difftool/os/process.h"

// The digits of a commit's id that are shown.
enum { SHORT_ID = 12 };

const Steps *bisection_steps(const BisectionReport *search) {
    return search->for_fix ? &search->result.fixes : &search->result.losses;
}

Severity bisection_severity(const BisectionReport *search) {
    return search->for_fix ? SEVERITY_IMPROVEMENT : SEVERITY_REGRESSION;
}

const char *bisection_name(Arena *arena, const BisectionReport *search, const char *name) {
    if (search->of_commits) return arena_format(arena, "commit %.*s", SHORT_ID, name);
    return arena_format(arena, "JDK %s", name);
}

const char *bisection_span(Arena *arena, const BisectionReport *search, const Step *step) {
    return arena_format(arena, "From %s to %s", bisection_name(arena, search, step->before),
                        bisection_name(arena, search, step->after));
}

const char *bisection_doubt(Arena *arena, const Step *step) {
    return arena_format(arena, "It may have come with any of these, which could not be run: %s",
                        strings_join(arena, &step->untested, ", "));
}

// `diff` cannot build a commit, so a step between commits is a search of that one step.
const char *bisection_command(Arena *arena, const BisectionReport *search, const Step *step) {
    if (search->of_commits)
        return arena_format(arena, "jitgate bisect --commits %.*s..%.*s%s%s %s", SHORT_ID,
                            step->before, SHORT_ID, step->after, search->for_fix ? " --fix" : "",
                            search->jdk_option, search->workload);
    return arena_format(arena, "jitgate diff --jdk %s --jdk %s %s",
                        shell_quoted(arena, step->before_place),
                        shell_quoted(arena, step->after_place), search->workload);
}
