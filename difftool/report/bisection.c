#include "difftool/report/bisection.h"

#include "difftool/os/process.h"

enum { SHORT_ID = 12 };

const char *bisection_name(Arena *arena, const BisectionContext *context, const char *name) {
    return context->of_commits ? arena_format(arena, "commit %.*s", SHORT_ID, name)
                               : arena_format(arena, "JDK %s", name);
}

const char *bisection_command(Arena *arena, const BisectionContext *context, const Step *step) {
    if (context->of_commits)
        return arena_format(arena, "jitgate bisect --commits %.*s..%.*s%s%s %s", SHORT_ID,
                            step->before, SHORT_ID, step->after, context->for_fix ? " --fix" : "",
                            context->jdk, context->workload);
    return arena_format(arena, "jitgate diff --jdk %s --jdk %s %s",
                        shell_quoted(arena, step->before_place),
                        shell_quoted(arena, step->after_place), context->workload);
}

const char *bisection_headline(Arena *arena, const BisectionContext *context, const Step *step,
                               bool is_fix) {
    const char *summary =
        context->of_commits ? arena_format(arena, " (%s)", step->after_place) : "";
    const char *line =
        arena_format(arena, "%s in %s%s%s; last %s: %s", is_fix ? "Better" : "Worse",
                     bisection_name(arena, context, step->after), summary,
                     step->untested.count ? " or just before" : "", is_fix ? "bad" : "good",
                     bisection_name(arena, context, step->before));
    if (is_fix || context->of_commits) return line;
    return arena_format(arena, "%s; %s%s", line,
                        step->mended_in ? "mended in JDK " : "not mended in those searched",
                        step->mended_in ? step->mended_in : "");
}

const char *bisection_span(Arena *arena, const BisectionContext *context, const Step *step) {
    return arena_format(arena, "From %s to %s", bisection_name(arena, context, step->before),
                        bisection_name(arena, context, step->after));
}

const char *bisection_doubt(Arena *arena, const Step *step) {
    return arena_format(arena, "It may have come with any of these, which could not be run: %s",
                        strings_join(arena, &step->untested, ", "));
}

const Steps *bisection_steps(const Bisection *result, const BisectionContext *context) {
    return context->for_fix ? &result->fixes : &result->losses;
}
