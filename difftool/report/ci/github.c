#include "difftool/report/ci/ci.h"

#include "difftool/report/digest.h"
#include "difftool/report/wording.h"

// The runner decodes these, and no others.
#define RESERVED_IN_MESSAGE "%\n"
#define RESERVED_IN_PROPERTY "%\n:,"

static void add_encoded(Text *text, const char *visible, const char *reserved) {
    for (const char *at = visible; *at; at++) {
        if (strchr(reserved, *at)) {
            text_format(text, "%%%02X", *at);
        } else {
            text_add_char(text, *at);
        }
    }
}

static void add_property(Text *text, const char *name, const char *value) {
    text_format(text, "%s=", name);
    add_encoded(text, visible_paragraph(text->arena, value), RESERVED_IN_PROPERTY);
}

static void add_title_and_message(Text *text, const char *title, const char *visible) {
    add_property(text, "title", arena_format(text->arena, "jitgate: %s", title));
    text_add(text, "::");
    add_encoded(text, visible, RESERVED_IN_MESSAGE);
    text_add_char(text, '\n');
}

static void add_problem(Text *text, const Problem *problem) {
    Arena *arena = text->arena;
    text_add(text, "::error ");
    add_title_and_message(
        text, arena_format(arena, "not checked%s%s", *problem->scope ? ", " : "", problem->scope),
        visible_paragraph(arena, problem->message));
}

static void add_item(Text *text, const Item *item, const char *footer) {
    static const char *const levels[SEVERITY_COUNT] = {"error", "warning", "notice", "notice"};
    Arena *arena = text->arena;
    const Finding *finding = item->finding;
    Strings sentences = item_sentences(arena, item, footer);
    text_format(text, "::%s ", levels[finding->severity]);
    add_property(text, "file", finding_path(finding));
    if (finding->line) text_format(text, ",line=%d", finding->line);
    text_add_char(text, ',');
    add_title_and_message(
        text,
        arena_format(arena, "%s (%s)", rule_name(finding->rule), severity_name(finding->severity)),
        visible_lines(arena, &sentences));
}

// GitHub shows the first ten of each level, so what decided the verdict comes first.
void github_report(Page *page, const Report *report, const char *footer) {
    Arena *arena = page->text.arena;
    Items items = digest_items(arena, report);
    Problems problems = digest_problems(arena, report);
    page_line(page, STYLE_PLAIN, "%s %s", wording_verdict(arena, report),
              wording_totals(arena, report));
    int next = 0;
    while (next < items.count && items.items[next].finding->severity == SEVERITY_REGRESSION)
        add_item(&page->text, &items.items[next++], footer);
    vec_each (problem, problems) add_problem(&page->text, problem);
    while (next < items.count) add_item(&page->text, &items.items[next++], footer);
    Strings notes = wording_notes(arena, report);
    vec_each (note, notes) page_line(page, STYLE_PLAIN, "%s", *note);
}
