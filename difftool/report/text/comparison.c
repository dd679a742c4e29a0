// A comparison as text. A JDK upgrade can change thousands of methods, so every list but that of
// the findings has a limit, and what matters most comes first.
#include "difftool/report/text/text.h"

#include "difftool/report/summary.h"

enum {
    MAX_QUIET_METHODS = 20, // the rest are only counted
    MAX_FINDINGS_WITH_CODE = 10,
};

static void add_errors(Page *page, const char *scope, const Strings *errors) {
    vec_each (error, *errors) {
        page_gap(page);
        page_add(page, STYLE_YELLOW, "Not checked%s: ", if_any(page->text.arena, " (", scope, ")"));
        page_paragraph(page, *error);
    }
}

// A line for each method that changed without a finding, and for each that has notes.
static void add_quiet_methods(Page *page, const Report *report) {
    Arena *arena = page->text.arena;
    int quiet = 0;
    const char *crowd = wording_crowd(arena, report);
    bool has_unseen_code = crowd;
    vec_each (entry, report->cases) {
        const char *scope = if_any(arena, " (", wording_case(arena, entry), ")");
        vec_each (method, entry->methods) {
            if (crowd && method_only_changed(method)) continue;
            bool is_quiet = method_is_quiet(method);
            if (is_quiet) {
                has_unseen_code |= method->status == STATUS_CHANGED && !method->code.count;
                if (++quiet > MAX_QUIET_METHODS) continue;
            } else if (!method->notes.count) {
                continue;
            }
            page_add(page, STYLE_PLAIN, "%s%s", wording_method(arena, method), scope);
            if (is_quiet) page_add(page, STYLE_PLAIN, " %s", wording_quiet_method(method));
            Strings notes = wording_method_notes(arena, method);
            page_line(page, STYLE_PLAIN, "%s",
                      if_any(arena, ": ", strings_join(arena, &notes, "; "), ""));
        }
    }
    int more = quiet - MAX_QUIET_METHODS;
    if (more > 0) page_line(page, STYLE_PLAIN, "... and %d more without a finding.", more);
    if (crowd) page_line(page, STYLE_PLAIN, "%s.", crowd);
    if (has_unseen_code) page_line(page, STYLE_FAINT, "--asm shows what changed.");
}

// The code of the worst regressions, and with --asm that of whole methods.
static void add_machine_code(Page *page, const Report *report, const DistinctFindings *heads) {
    Arena *arena = page->text.arena;
    Legend legend = {0};
    int regressions = distinct_count(heads, SEVERITY_REGRESSION);
    for (int i = 0; i < MIN_OF(regressions, MAX_FINDINGS_WITH_CODE); i++)
        text_evidence(page, heads->items[i], &legend);

    bool shows_whole_methods = false;
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            if (!method->code.count) continue;
            shows_whole_methods = true;
            page_gap(page);
            page_add(page, STYLE_BOLD, "Machine code of %s", wording_method(arena, method));
            page_line(page, STYLE_PLAIN, "%s", wording_and_case(arena, entry));
            if (!method->bodies.count) text_plain_code(page, &method->code);
            vec_each (body, method->bodies) {
                if (method->bodies.count > 1) page_line(page, STYLE_PLAIN, "  In %s:", body->title);
                text_code(page, body, FOLD_WHOLE, &legend);
            }
        }
    }
    text_legend(page, &legend);

    if (regressions <= MAX_FINDINGS_WITH_CODE || shows_whole_methods) return;
    page_gap(page);
    page_line(
        page, STYLE_PLAIN,
        "That is the code of the worst %d of %d regressions. --asm or --format html shows all.",
        MAX_FINDINGS_WITH_CODE, regressions);
}

void text_report(Page *page, const Report *report, const char *footer) {
    static const Style verdict_styles[] = {STYLE_SUCCESS, STYLE_ALARM, STYLE_YELLOW};
    Arena *arena = page->text.arena;
    Verdict verdict = report_verdict(report);
    page_line(page, report_is_qualified(report) ? STYLE_YELLOW : verdict_styles[verdict], "%s",
              wording_verdict(arena, report));
    Strings totals = wording_totals(arena, report);
    vec_each (line, totals) page_line(page, STYLE_PLAIN, "%s", *line);
    DistinctFindings heads = distinct_findings(arena, report);
    summary_add(page, &heads);
    Cautions cautions = wording_cautions(arena, report);
    if (cautions.count) page_gap(page);
    vec_each (caution, cautions) page_line(page, STYLE_YELLOW, "%s", caution->sentence);

    // Regressions and errors decide the verdict, so they come before the other findings.
    text_findings(page, &heads, SEVERITY_REGRESSION);
    vec_each (entry, report->cases) add_errors(page, wording_case(arena, entry), &entry->errors);
    add_errors(page, "", &report->errors);
    for (Severity severity = SEVERITY_WARNING; severity < SEVERITY_OFF; severity++)
        text_findings(page, &heads, severity);

    page_gap(page);
    add_quiet_methods(page, report);
    Strings notes = wording_notes(arena, report);
    vec_each (note, notes) page_line(page, STYLE_PLAIN, "%s", *note);
    if (footer && verdict == VERDICT_REGRESSION) page_line(page, STYLE_PLAIN, "%s", footer);
    add_machine_code(page, report, &heads);
    // The gap above may have had nothing after it.
    if (ends_with(page->text.data, "\n\n")) text_truncate(&page->text, page->text.length - 1);
}
