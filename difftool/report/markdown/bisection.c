// A search as Markdown: the text's summary, and then the findings across each step.
#include "difftool/report/markdown/markdown.h"

#include "difftool/report/text/text.h"

void markdown_bisection(Page *page, const BisectionReport *search) {
    Arena *arena = page->text.arena;
    Comment comment = {arena};
    comment_paragraph(&comment, "### jitgate bisect");
    Page summary = {text_new(arena)};
    text_bisection_summary(&summary, search);
    Strings lines = page_lines(&summary);
    vec_each (line, lines) comment_paragraph(&comment, "%s", markdown_prose(arena, *line));

    vec_each (step, *bisection_steps(search)) {
        const char *span = bisection_span(arena, search, step);
        const char *command = bisection_command(arena, search, step);
        comment_paragraph(&comment, "### %s", markdown_prose(arena, span));
        if (step->untested.count)
            comment_paragraph(&comment, "%s", markdown_prose(arena, bisection_doubt(arena, step)));
        markdown_findings(&comment, &step->report, bisection_severity(search));
        comment_paragraph(&comment, "To see it again: %s", markdown_code(arena, command));
    }
    comment_write(&comment, &page->text);
}
