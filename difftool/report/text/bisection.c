#include "difftool/report/text/text.h"

static void add_step(Page *page, const BisectionContext *context, const Step *step, bool is_fix) {
    Arena *arena = page->text.arena;
    page_gap(page);
    page_line(page, STYLE_BOLD, "== %s", bisection_span(arena, context, step));
    if (step->untested.count) page_line(page, STYLE_YELLOW, "%s", bisection_doubt(arena, step));
    text_findings(page, &step->report, is_fix ? SEVERITY_IMPROVEMENT : SEVERITY_REGRESSION);
    page_gap(page);
    page_line(page, STYLE_PLAIN, "To see it again: %s", bisection_command(arena, context, step));
}

static void add_workaround(Page *page, const Bisection *result) {
    Arena *arena = page->text.arena;
    const Step *loss = &result->losses.items[0];
    if (!result->flags_tried) {
        page_line(page, STYLE_YELLOW,
                  "No workaround: JDK %s and JDK %s do not differ in any compiler flag.",
                  loss->before, loss->after);
        return;
    }
    if (!result->workaround.count) {
        page_line(page, STYLE_YELLOW,
                  "No workaround: none of the %d flags that differ, alone or in the combinations "
                  "tried, brings JDK %s's code back on JDK %s.",
                  result->flags_tried, loss->before, loss->after);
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

static void add_effort(Page *page, const Bisection *result, const BisectionContext *context) {
    Arena *arena = page->text.arena;
    page_add(page, STYLE_PLAIN, "%d capture%s", result->captures, plural(result->captures));
    if (result->reused)
        page_add(page, STYLE_PLAIN, ", %d of them kept from an earlier search", result->reused);
    page_line(page, STYLE_PLAIN, "%s%s.", context->of_commits ? "" : ", on JDK ",
              context->of_commits ? "" : strings_join(arena, &result->examined, ", "));
    for (int i = 0; i < result->skipped.count; i++) {
        const char *reason = result->skip_reasons.items[i];
        Strings lines = strings_split(arena, reason, "\n");
        lines.count = MIN_OF(lines.count, 2);
        page_add(page, STYLE_YELLOW,
                 "Skipped %s: ", bisection_name(arena, context, result->skipped.items[i]));
        page_paragraph(page, 0, strings_join(arena, &lines, "\n"));
    }
    vec_each (note, result->notes) page_line(page, STYLE_PLAIN, "Note: %s.", *note);
}

void text_bisection_summary(Page *page, const Bisection *result, const BisectionContext *context) {
    Arena *arena = page->text.arena;
    const Steps *steps = bisection_steps(result, context);
    if (!steps->count)
        page_line(page, STYLE_BOLD, "No %s was found%s.",
                  context->for_fix ? "improvement" : "regression",
                  context->of_commits || result->searched_flags ? " between the two ends" : "");
    if (result->searched_flags && steps->count) add_workaround(page, result);
    for (int i = 0; !result->searched_flags && i < steps->count; i++)
        page_line(page, context->for_fix ? STYLE_SUCCESS : STYLE_ALARM, "%s.",
                  bisection_headline(arena, context, &steps->items[i], context->for_fix));
    add_effort(page, result, context);
}

void text_bisection(Page *page, const Bisection *result, const BisectionContext *context) {
    text_bisection_summary(page, result, context);
    vec_each (step, *bisection_steps(result, context))
        add_step(page, context, step, context->for_fix);
}
