// A search as text: the answer, what it took to get it, and then the findings across each step.
#include "difftool/report/text/text.h"

// "Worse in JDK 21.0.5; last good: JDK 21.0.4; fixed in JDK 22.0.1."
static void add_headline(Page *page, const BisectionReport *search, const Step *step) {
    Arena *arena = page->text.arena;
    Text line = text_new(arena);
    text_add(&line, search->for_fix ? "Better in " : "Worse in ");
    text_add(&line, bisection_name(arena, search, step->after));
    if (search->of_commits) text_format(&line, " (%s)", step->after_place);
    if (step->untested.count) text_add(&line, " or just before");
    const char *figure = timing_figure(arena, &step->report.timing);
    if (figure) text_format(&line, ": %s", figure);
    text_add(&line, search->for_fix ? "; last bad: " : "; last good: ");
    text_add(&line, bisection_name(arena, search, step->before));
    // Only a search of JDKs goes on past a loss to look for its end.
    bool looked_further = !search->for_fix && !search->of_commits;
    if (looked_further && step->fixed_in) text_format(&line, "; fixed in JDK %s", step->fixed_in);
    if (looked_further && !step->fixed_in) text_add(&line, "; not fixed in those searched");
    page_line(page, search->for_fix ? STYLE_SUCCESS : STYLE_ALARM, "%s.", line.data);
}

static void add_recoveries(Page *page, const Bisection *result, const Step *loss) {
    Arena *arena = page->text.arena;
    page_line(page, STYLE_ALARM, "From JDK %s to JDK %s: %s.", loss->before, loss->after,
              timing_figure(arena, &loss->report.timing));
    vec_each (recovery, result->recoveries)
        page_line(page, recovery->low > 0 ? STYLE_SUCCESS : STYLE_YELLOW,
                  "%s wins back %.0f%% of the loss (%.0f%% to %.0f%%).",
                  strings_join(arena, &recovery->flags, " "), recovery->share, recovery->low,
                  recovery->high);
}

static void add_workaround(Page *page, const Bisection *result, const Step *loss) {
    Arena *arena = page->text.arena;
    bool is_measured = loss->report.timing.result == TIMING_SLOWER;
    if (is_measured) add_recoveries(page, result, loss);
    if (result->recoveries.count && !result->workaround.count) return;
    if (!result->flags_tried) {
        page_line(page, STYLE_YELLOW,
                  "No workaround: JDK %s and JDK %s do not differ in any compiler flag.",
                  loss->before, loss->after);
        return;
    }
    if (!result->workaround.count) {
        page_line(page, STYLE_YELLOW,
                  "No workaround: none of the %d flags that differ, alone or in the combinations "
                  "tried, brings JDK %s's %s back on JDK %s.",
                  result->flags_tried, loss->before, is_measured ? "speed" : "code", loss->after);
        return;
    }
    page_line(page, STYLE_SUCCESS, "Workaround: %s brings JDK %s's code back on JDK %s.",
              strings_join(arena, &result->workaround, " "), loss->before, loss->after);
    if (result->alternatives.count)
        page_line(page, STYLE_PLAIN, "So does each of: %s",
                  strings_join(arena, &result->alternatives, " "));
    page_line(
        page, STYLE_PLAIN,
        "It was verified with -XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions "
        "before it. A flag acts on the whole JVM, so measure before you ship it.");
}

void text_bisection_summary(Page *page, const BisectionReport *search) {
    Arena *arena = page->text.arena;
    const Bisection *result = &search->result;
    const Steps *steps = bisection_steps(search);
    if (!steps->count) {
        bool has_two_ends = search->of_commits || result->searched_flags;
        page_line(page, STYLE_BOLD, "No %s was found%s.", severity_name(bisection_severity(search)),
                  has_two_ends ? " between the two ends" : "");
    } else if (result->searched_flags) {
        add_workaround(page, result, &steps->items[0]);
    } else {
        vec_each (step, *steps) add_headline(page, search, step);
    }

    page_add(page, STYLE_PLAIN, "%d capture%s", result->captures, plural(result->captures));
    if (result->reused)
        page_add(page, STYLE_PLAIN, ", %d of them kept from an earlier search", result->reused);
    if (!search->of_commits)
        page_add(page, STYLE_PLAIN, ", on JDK %s", strings_join(arena, &result->examined, ", "));
    page_line(page, STYLE_PLAIN, ".");

    for (int i = 0; i < result->skipped.count; i++) {
        // A reason may end with the whole tail of a failed build. The JSON has all of it.
        Strings reason = strings_split(arena, result->skip_reasons.items[i], "\n");
        reason.count = MIN_OF(reason.count, 2);
        const char *name = bisection_name(arena, search, result->skipped.items[i]);
        page_add(page, STYLE_YELLOW, "Skipped %s: ", name);
        page_paragraph(page, strings_join(arena, &reason, "\n"));
    }
    vec_each (note, result->notes) page_line(page, STYLE_PLAIN, "Note: %s.", *note);
}

void text_bisection(Page *page, const BisectionReport *search) {
    Arena *arena = page->text.arena;
    text_bisection_summary(page, search);
    vec_each (step, *bisection_steps(search)) {
        page_gap(page);
        page_line(page, STYLE_BOLD, "== %s", bisection_span(arena, search, step));
        if (step->untested.count) page_line(page, STYLE_YELLOW, "%s", bisection_doubt(arena, step));
        DistinctFindings heads = distinct_findings_of_case(arena, &step->report);
        text_findings(page, &heads, bisection_severity(search));
        if (!search->for_fix) {
            Legend legend = {0};
            vec_each (head, heads) text_evidence(page, *head, &legend);
            text_legend(page, &legend);
        }
        page_gap(page);
        page_line(page, STYLE_PLAIN, "To see it again: %s", bisection_command(arena, search, step));
    }
}
