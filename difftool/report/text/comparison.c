#include "difftool/report/text/text.h"

#include "difftool/report/ranking.h"
#include "difftool/report/text/findings.h"
#include "difftool/report/wording.h"

enum {
    MAX_QUIET_METHODS =
        20,           // beyond this many, methods that changed without a finding are only counted
    SUMMARY_FROM = 4, // methods with findings; fewer are read at a glance
    SUMMARY_ROWS = 5,
    MAX_METHODS_WITH_CODE = 10,
};

static void add_verdict(Page *page, const Report *report) {
    static const Style styles[] = {STYLE_SUCCESS, STYLE_ALARM, STYLE_YELLOW};
    const char *totals = wording_totals(page->text.arena, report),
               *all_clear = wording_all_clear(report);
    page_line(page, styles[report_verdict(report)], "%s",
              wording_verdict(page->text.arena, report));
    if (*totals) page_line(page, STYLE_PLAIN, "%s", totals);
    if (all_clear) page_line(page, STYLE_PLAIN, "%s", all_clear);
}

static void add_quiet_methods(Page *page, const Report *report) {
    Arena *arena = page->text.arena;
    int quiet = 0;
    bool has_unseen_code = false;
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            bool is_quiet = method->status != STATUS_IDENTICAL && !method->findings.count;
            quiet += is_quiet;
            has_unseen_code |= is_quiet && method->status == STATUS_CHANGED && !method->code.count;
            if (is_quiet ? quiet > MAX_QUIET_METHODS : !method->notes.count) continue;
            page_add(page, STYLE_PLAIN, "%s%s%s%s", wording_method(arena, method->name),
                     entry->name ? " (" : "", wording_case(arena, entry), entry->name ? ")" : "");
            page_line(page, STYLE_PLAIN, "%s%s%s%s", is_quiet ? " " : "",
                      is_quiet ? wording_quiet_method(arena, method) : "",
                      method->notes.count ? ": " : "", strings_join(arena, &method->notes, "; "));
        }
    }
    if (quiet > MAX_QUIET_METHODS)
        page_line(page, STYLE_PLAIN, "... and %d more without a finding.",
                  quiet - MAX_QUIET_METHODS);
    if (has_unseen_code) page_line(page, STYLE_FAINT, "--asm shows what changed.");
}

static void add_errors(Page *page, const char *title, const Strings *errors) {
    vec_each (error, *errors) {
        page_gap(page);
        page_add(page, STYLE_YELLOW, "Not checked%s%s%s: ", *title ? " (" : "", title,
                 *title ? ")" : "");
        page_paragraph(page, 0, *error);
    }
}

static void add_summary_row(Page *page, const Ranked *ranked, Severity severity) {
    Arena *arena = page->text.arena;
    Strings rules = {0};
    const char *place = NULL, *title = wording_case(arena, ranked->entry);
    vec_each (finding, ranked->method->findings) {
        if (finding->severity != severity) continue;
        strings_add_once(arena, &rules, rule_name(finding->rule));
        if (!place) place = wording_place(arena, finding->file, finding->line);
    }
    page_add(page, STYLE_BOLD, "  %s", wording_method(arena, ranked->method->name));
    page_add(page, STYLE_PLAIN, ": %s%s", severity == SEVERITY_IMPROVEMENT ? "undoes " : "",
             strings_join(arena, &rules, ", "));
    page_line(page, STYLE_FAINT, " (%s%s%s)", place, *title ? ", " : "", title);
}

static void add_summary_part(Page *page, const Report *report, Severity severity, Style style,
                             const char *heading) {
    Ranking ranking = ranking_of(page->text.arena, report, severity);
    if (!ranking.count) return;
    page_gap(page);
    page_line(page, style, "%s", heading);
    for (int i = 0; i < MIN_OF(ranking.count, SUMMARY_ROWS); i++)
        add_summary_row(page, &ranking.items[i], severity);
    int more = ranking.count - SUMMARY_ROWS;
    if (more > 0) page_line(page, STYLE_FAINT, "  ... and %d more method%s", more, plural(more));
}

static void add_summary(Page *page, const Report *report) {
    int methods = 0;
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) methods += method->findings.count > 0;
    }
    if (methods < SUMMARY_FROM) return;
    add_summary_part(page, report, SEVERITY_REGRESSION, STYLE_ALARM, "Worst regressions:");
    add_summary_part(page, report, SEVERITY_IMPROVEMENT, STYLE_SUCCESS, "Best improvements:");
}

static void add_findings(Page *page, const Report *report, Severity severity) {
    Ranking ranking = ranking_of(page->text.arena, report, severity);
    vec_each (ranked, ranking) text_method_findings(page, ranked->entry, ranked->method, severity);
}

static void add_whole_code(Page *page, const CaseReport *entry, const MethodReport *method,
                           Legend *legend) {
    const char *title = wording_case(page->text.arena, entry);
    page_gap(page);
    page_add(page, STYLE_BOLD, "Machine code of %s",
             wording_method(page->text.arena, method->name));
    page_line(page, STYLE_PLAIN, "%s%s", *title ? ", " : "", title);
    if (!method->bodies.count) terminal_plain_code(page, &method->code);
    vec_each (body, method->bodies) {
        if (method->bodies.count > 1) page_line(page, STYLE_PLAIN, "  In %s:", body->title);
        terminal_code(page, body, FOLD_WHOLE, legend);
    }
}

static void add_machine_code(Page *page, const Report *report) {
    Legend legend = {0};
    Ranking worst = ranking_of(page->text.arena, report, SEVERITY_REGRESSION);
    for (int i = 0; i < MIN_OF(worst.count, MAX_METHODS_WITH_CODE); i++)
        text_method_evidence(page, worst.items[i].method, &legend);
    bool is_whole = false;
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            if (method->code.count) add_whole_code(page, entry, method, &legend);
            is_whole |= method->code.count > 0;
        }
    }
    terminal_legend(page, &legend);
    if (worst.count <= MAX_METHODS_WITH_CODE || is_whole) return;
    page_gap(page);
    page_line(page, STYLE_PLAIN,
              "That is the code of the worst %d of %d methods. --asm or --format html shows all.",
              MAX_METHODS_WITH_CODE, worst.count);
}

void text_findings(Page *page, const CaseReport *entry, Severity severity) {
    Legend legend = {0};
    vec_each (method, entry->methods) text_method_findings(page, entry, method, severity);
    if (severity != SEVERITY_REGRESSION) return;
    vec_each (method, entry->methods) text_method_evidence(page, method, &legend);
    terminal_legend(page, &legend);
}

void text_report(Page *page, const Report *report, const char *footer) {
    add_verdict(page, report);
    add_summary(page, report);
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++) {
        add_findings(page, report, severity);
        if (severity != SEVERITY_REGRESSION) continue;
        vec_each (entry, report->cases)
            add_errors(page, wording_case(page->text.arena, entry), &entry->errors);
        add_errors(page, "", &report->errors);
    }
    page_gap(page);
    add_quiet_methods(page, report);
    Strings notes = wording_notes(page->text.arena, report);
    vec_each (note, notes) page_line(page, STYLE_PLAIN, "%s", *note);
    if (footer && report_verdict(report) == VERDICT_REGRESSION)
        page_line(page, STYLE_PLAIN, "%s", footer);
    add_machine_code(page, report);
    if (ends_with(page->text.data, "\n\n")) text_truncate(&page->text, page->text.length - 1);
}
