// An annotation is one line: ::error file=K.java,line=6,title=jitgate%3A ...::message
#include "difftool/report/ci/ci.h"

#include "difftool/report/findings.h"
#include "difftool/report/summary.h"
#include "difftool/report/wording.h"

// The runner decodes these, and no others.
#define RESERVED_IN_MESSAGE "%\n"
#define RESERVED_IN_PROPERTY "%\n:,"

static const char *encoded(Arena *arena, const char *visible, const char *reserved) {
    Text text = text_new(arena);
    for (const char *at = visible; *at; at++)
        text_format(&text, strchr(reserved, *at) ? "%%%02X" : "%c", *at);
    return text.data;
}

static const char *property(Arena *arena, const char *value) {
    return encoded(arena, visible_paragraph(arena, value), RESERVED_IN_PROPERTY);
}

static void add_level_and_place(Text *text, const char *level, const char *path, int line) {
    text_format(text, "::%s file=%s,", level, property(text->arena, path));
    if (line) text_format(text, "line=%d,", line);
}

static void add_title_and_message(Text *text, const char *title, const char *visible) {
    Arena *arena = text->arena;
    text_format(text, "title=%s::", property(arena, arena_format(arena, "jitgate: %s", title)));
    text_format(text, "%s\n", encoded(arena, visible, RESERVED_IN_MESSAGE));
}

static void add_finding(Text *text, const DistinctFinding *distinct, const char *footer) {
    static const char *const levels[SEVERITY_COUNT] = {"error", "warning", "notice", "notice"};
    Arena *arena = text->arena;
    const Finding *finding = &distinct->finding;
    add_level_and_place(text, levels[finding->severity], finding_path(finding), finding->line);
    const char *title =
        arena_format(arena, "%s (%s)", rule_name(finding->rule), severity_name(finding->severity));
    Strings sentences = distinct_sentences(arena, distinct, footer);
    add_title_and_message(text, title, visible_lines(arena, &sentences));
}

// One annotation that has no place, so that dozens of them do not litter the diff.
static void add_in_brief(Text *text, const DistinctFindings *all) {
    BriefFindings brief = distinct_in_brief(text->arena, all);
    if (!brief.lines.count) return;
    text_add(text, "::warning ");
    add_title_and_message(text, brief.title, visible_lines(text->arena, &brief.lines));
}

void github_report(Page *page, const Report *report, const char *footer) {
    Arena *arena = page->text.arena;
    Strings totals = wording_totals(arena, report);
    const char *counts = totals.count ? totals.items[0] : "";
    page_line(page, STYLE_PLAIN, "%s %s", wording_verdict(arena, report), counts);
    DistinctFindings all = distinct_findings(arena, report);
    Strings ranked = summary_lines(arena, &all);
    vec_each (line, ranked) page_line(page, STYLE_PLAIN, "%s", *line);

    // GitHub shows the first ten of each level, so what decided the verdict comes first.
    int next = 0;
    while (next < all.count && all.items[next]->finding.severity == SEVERITY_REGRESSION)
        add_finding(&page->text, all.items[next++], footer);
    Problems problems = wording_problems(arena, report);
    vec_each (problem, problems) {
        const char *title =
            arena_format(arena, "not checked%s", if_any(arena, ", ", problem->scope, ""));
        text_add(&page->text, "::error ");
        add_title_and_message(&page->text, title, visible_paragraph(arena, problem->message));
    }
    Cautions cautions = wording_cautions(arena, report);
    vec_each (caution, cautions) {
        add_level_and_place(&page->text, "warning", caution->path, caution->caveat->line);
        add_title_and_message(&page->text, caveat_name(caution->caveat->kind),
                              visible_paragraph(arena, caution->sentence));
    }
    for (; next < all.count; next++) {
        if (!all.items[next]->is_brief) add_finding(&page->text, all.items[next], footer);
    }
    add_in_brief(&page->text, &all);

    Strings notes = wording_notes(arena, report);
    vec_each (note, notes) page_line(page, STYLE_PLAIN, "%s", *note);
}
