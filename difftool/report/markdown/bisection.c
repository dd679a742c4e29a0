#include "difftool/report/markdown/markdown.h"

#include "difftool/report/text/text.h"

void markdown_bisection(Page *page, const Bisection *result, const BisectionContext *context) {
    Arena *arena = page->text.arena;
    Sheet sheet = {arena};
    Page summary = {text_new(arena)};
    text_bisection_summary(&summary, result, context);
    Strings lines = strings_split(arena, summary.text.data, "\n");
    sheet_say(&sheet, "### jitgate bisect");
    vec_each (line, lines) sheet_say(&sheet, "%s", markdown_prose(arena, *line));
    vec_each (step, *bisection_steps(result, context)) {
        const char *command = bisection_command(arena, context, step);
        sheet_say(&sheet, "### %s", markdown_prose(arena, bisection_span(arena, context, step)));
        if (step->untested.count)
            sheet_say(&sheet, "%s", markdown_prose(arena, bisection_doubt(arena, step)));
        markdown_findings(&sheet, &step->report,
                          context->for_fix ? SEVERITY_IMPROVEMENT : SEVERITY_REGRESSION);
        sheet_say(&sheet, "To see it again: %s", markdown_code(arena, command));
    }
    sheet_finish(&sheet, &page->text);
}
