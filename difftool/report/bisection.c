#include "difftool/report/bisection.h"

#include "difftool/os/process.h"
#include "difftool/report/html.h"
#include "difftool/report/markdown.h"
#include "difftool/report/text.h"

enum { SHORT_ID = 12 };

static const char *title_of(Arena *arena, const BisectionContext *context, const char *name) {
    return context->of_commits ? arena_format(arena, "commit %.*s", SHORT_ID, name)
                               : arena_format(arena, "JDK %s", name);
}

static const char *reproduction(Arena *arena, const BisectionContext *context, const Step *step) {
    if (context->of_commits)
        return arena_format(arena, "jitgate bisect --commits %.*s..%.*s%s%s %s", SHORT_ID,
                            step->before, SHORT_ID, step->after, context->for_fix ? " --fix" : "",
                            context->jdk, context->workload);
    return arena_format(arena, "jitgate diff --jdk %s --jdk %s %s",
                        shell_quoted(arena, step->before_place),
                        shell_quoted(arena, step->after_place), context->workload);
}

static const char *headline(Arena *arena, const BisectionContext *context, const Step *step,
                            bool is_fix) {
    const char *summary =
        context->of_commits ? arena_format(arena, " (%s)", step->after_place) : "";
    const char *line =
        arena_format(arena, "%s in %s%s%s; last %s: %s", is_fix ? "Better" : "Worse",
                     title_of(arena, context, step->after), summary,
                     step->untested.count ? " or just before" : "", is_fix ? "bad" : "good",
                     title_of(arena, context, step->before));
    if (is_fix || context->of_commits) return line;
    return arena_format(arena, "%s; %s%s", line,
                        step->mended_in ? "mended in JDK " : "not mended in those searched",
                        step->mended_in ? step->mended_in : "");
}

static const char *span_of(Arena *arena, const BisectionContext *context, const Step *step) {
    return arena_format(arena, "From %s to %s", title_of(arena, context, step->before),
                        title_of(arena, context, step->after));
}

static const char *doubt_about(Arena *arena, const Step *step) {
    return arena_format(arena, "It may have come with any of these, which could not be run: %s",
                        strings_join(arena, &step->untested, ", "));
}

static void add_step(Page *page, const BisectionContext *context, const Step *step, bool is_fix) {
    Arena *arena = page->text.arena;
    page_gap(page);
    page_line(page, STYLE_BOLD, "== %s", span_of(arena, context, step));
    if (step->untested.count) page_line(page, STYLE_YELLOW, "%s", doubt_about(arena, step));
    text_findings(page, &step->report, is_fix ? SEVERITY_IMPROVEMENT : SEVERITY_REGRESSION);
    page_gap(page);
    page_line(page, STYLE_PLAIN, "To see it again: %s", reproduction(arena, context, step));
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
                 "Skipped %s: ", title_of(arena, context, result->skipped.items[i]));
        page_paragraph(page, 0, strings_join(arena, &lines, "\n"));
    }
    vec_each (note, result->notes) page_line(page, STYLE_PLAIN, "Note: %s.", *note);
}

static const Steps *steps_asked_for(const Bisection *result, const BisectionContext *context) {
    return context->for_fix ? &result->fixes : &result->losses;
}

static void add_summary(Page *page, const Bisection *result, const BisectionContext *context) {
    Arena *arena = page->text.arena;
    const Steps *steps = steps_asked_for(result, context);
    if (!steps->count)
        page_line(page, STYLE_BOLD, "No %s was found%s.",
                  context->for_fix ? "improvement" : "regression",
                  context->of_commits || result->searched_flags ? " between the two ends" : "");
    if (result->searched_flags && steps->count) add_workaround(page, result);
    for (int i = 0; !result->searched_flags && i < steps->count; i++)
        page_line(page, context->for_fix ? STYLE_SUCCESS : STYLE_ALARM, "%s.",
                  headline(arena, context, &steps->items[i], context->for_fix));
    add_effort(page, result, context);
}

void bisection_text(Page *page, const Bisection *result, const BisectionContext *context) {
    add_summary(page, result, context);
    vec_each (step, *steps_asked_for(result, context))
        add_step(page, context, step, context->for_fix);
}

void bisection_markdown(Page *page, const Bisection *result, const BisectionContext *context) {
    Arena *arena = page->text.arena;
    Sheet sheet = {arena};
    Page summary = {text_new(arena)};
    add_summary(&summary, result, context);
    Strings lines = strings_split(arena, summary.text.data, "\n");
    sheet_say(&sheet, "### jitgate bisect");
    vec_each (line, lines) sheet_say(&sheet, "%s", markdown_prose(arena, *line));
    vec_each (step, *steps_asked_for(result, context)) {
        const char *command = reproduction(arena, context, step);
        sheet_say(&sheet, "### %s", markdown_prose(arena, span_of(arena, context, step)));
        if (step->untested.count)
            sheet_say(&sheet, "%s", markdown_prose(arena, doubt_about(arena, step)));
        markdown_findings(&sheet, &step->report,
                          context->for_fix ? SEVERITY_IMPROVEMENT : SEVERITY_REGRESSION);
        sheet_say(&sheet, "To see it again: %s", markdown_code(arena, command));
    }
    sheet_finish(&sheet, &page->text);
}

void bisection_html(Page *page, const Bisection *result, const BisectionContext *context) {
    Arena *arena = page->text.arena;
    Page summary = html_plain_page(page), plain = html_plain_page(page);
    add_summary(&summary, result, context);
    bisection_text(&plain, result, context);
    const Steps *steps = steps_asked_for(result, context);
    Strings lines = strings_split(arena, summary.text.data, "\n");
    json_t *document =
        html_document(lines.items[0], steps->count && !context->for_fix ? "fail" : "pass");
    for (int i = 1; i < lines.count; i++) html_add_text(document, "lines", lines.items[i]);
    vec_each (step, *steps) {
        const char *span = span_of(arena, context, step);
        if (step->untested.count) html_add_text(document, "problems", doubt_about(arena, step));
        html_add_text(document, "notes",
                      arena_format(arena, "%s. To see it again: %s", span,
                                   reproduction(arena, context, step)));
        vec_each (method, step->report.methods) {
            if (method->findings.count) html_add_method(document, method, span, page->view.syntax);
        }
    }
    html_finish(page, document, &plain);
}

static json_t *json_step(Arena *arena, const BisectionContext *context, const Step *step,
                         bool is_fix) {
    json_t *object = json_object();
    json_set_text(object, is_fix ? "last_bad" : "last_good", step->before);
    json_set_text(object, is_fix ? "first_good" : "first_bad", step->after);
    json_t *findings = json_add_array(object, "findings");
    vec_each (method, step->report.methods) {
        vec_each (finding, method->findings) {
            if ((finding->severity == SEVERITY_IMPROVEMENT) != is_fix) continue;
            json_t *item = json_finding(finding);
            json_set_text(item, "method", method->name);
            json_object_del(item, "caused_by"); // an index into a list that is not here
            json_array_append_new(findings, item);
        }
    }
    if (!is_fix) json_set_text(object, "mended_in", step->mended_in);
    json_object_set_new(object, "untested", json_texts(&step->untested));
    json_set_text(object, "reproduce", reproduction(arena, context, step));
    return object;
}

void bisection_json(Page *page, const Bisection *result, const BisectionContext *context) {
    json_t *document = json_document();
    json_set_number(document, "captures", result->captures);
    json_set_number(document, "reused", result->reused);
    json_t *losses = json_add_array(document, "transitions"),
           *fixes = json_add_array(document, "fixes"),
           *skipped = json_add_array(document, "skipped");
    vec_each (step, result->losses)
        json_array_append_new(losses, json_step(page->text.arena, context, step, false));
    vec_each (step, result->fixes)
        json_array_append_new(fixes, json_step(page->text.arena, context, step, true));
    for (int i = 0; i < result->skipped.count; i++)
        json_array_append_new(skipped,
                              json_pack("{s:o,s:o}", "name", json_text(result->skipped.items[i]),
                                        "reason", json_text(result->skip_reasons.items[i])));
    json_object_set_new(document, "examined", json_texts(&result->examined));
    json_object_set_new(document, "notes", json_texts(&result->notes));
    if (result->searched_flags)
        json_object_set_new(document, "flags",
                            json_pack("{s:i,s:o,s:o}", "tried", result->flags_tried, "workaround",
                                      json_texts(&result->workaround), "alternatives",
                                      json_texts(&result->alternatives)));
    json_finish(document, &page->text);
}
