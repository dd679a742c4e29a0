#include "difftool/report/text.h"

#include "difftool/report/wording.h"

// Beyond this many, methods that changed without a finding are only counted.
enum { MAX_QUIET_METHODS = 20 };

static Style style_of_severity(Severity severity) {
    static const Style styles[SEVERITY_COUNT] = {STYLE_ALARM, STYLE_YELLOW, STYLE_CYAN,
                                                 STYLE_GREEN};
    return styles[severity];
}

static Style style_of_line(const DiffLine *line) {
    if (line->kind == LINE_SAME) return STYLE_PLAIN;
    if (line->kind == LINE_TITLE) return STYLE_FAINT;
    return line->kind == LINE_ADDED ? STYLE_GREEN : STYLE_RED;
}

static int shared_indent(const DiffLines *lines) {
    size_t least = SIZE_MAX;
    vec_each (line, *lines) {
        if (line->kind != LINE_TITLE && *skip_blanks(line->text))
            least = MIN_OF(least, strspn(line->text, " \t"));
    }
    return least == SIZE_MAX ? 0 : (int)least;
}

static void add_source(Page *page, int indent, const DiffLines *lines) {
    size_t margin = (size_t)shared_indent(lines);
    vec_each (line, *lines) {
        page_add(page, STYLE_BOLD, "%*s%c", indent, "", line->marked ? '>' : ' ');
        page_add(page, STYLE_FAINT, "%5.0d | ", line->number);
        bool is_title = line->kind == LINE_TITLE;
        page_line(page, style_of_line(line), "%c %s", is_title ? ' ' : (char)line->kind,
                  line->text + (is_title ? 0 : MIN_OF(margin, strlen(line->text))));
    }
}

static void add_code(Page *page, int indent, const DiffLines *lines) {
    vec_each (line, *lines) {
        page_add(page, STYLE_BOLD, "%*s%c", indent, "", line->marked ? '>' : ' ');
        page_line(page, style_of_line(line), " %c %s",
                  line->kind == LINE_TITLE ? ' ' : (char)line->kind, line->text);
    }
}

static void add_reasons(Page *page, int indent, const Finding *finding) {
    vec_each (cause, finding->causes)
        page_line(page, STYLE_PLAIN, "%*sWhy: %s.", indent, "", *cause);
    if (finding->accepted)
        page_line(page, STYLE_PLAIN, "%*sAccepted: %s", indent, "", finding->accepted);
    if (finding->mend) page_line(page, STYLE_PLAIN, "%*sMend: %s", indent, "", finding->mend);
}

static void add_effects(Page *page, const MethodReport *method, int cause, int indent) {
    for (int i = cause + 1; i < method->findings.count; i++) {
        const Finding *effect = &method->findings.items[i];
        if (effect->caused_by != cause) continue;
        page_add(page, STYLE_BOLD, "%*sso %s", indent, "", effect->message);
        page_add(page, STYLE_PLAIN, " (%s, ",
                 wording_place(page->text.arena, effect->file, effect->line));
        page_add(page, style_of_severity(effect->severity), "%s", severity_name(effect->severity));
        page_line(page, STYLE_PLAIN, ") [%s]", rule_name(effect->rule));
        add_reasons(page, indent + 2, effect);
        add_effects(page, method, i, indent + 2);
    }
}

static void add_finding(Page *page, const CaseReport *entry, const MethodReport *method,
                        int index) {
    Arena *arena = page->text.arena;
    const Finding *finding = &method->findings.items[index];
    page_gap(page);
    page_add(page, STYLE_BOLD, "%s: ", wording_place(arena, finding->file, finding->line));
    page_add(page, style_of_severity(finding->severity), "%s: ", severity_name(finding->severity));
    page_add(page, STYLE_BOLD, "%s", finding->message);
    page_line(page, STYLE_PLAIN, " [%s]", rule_name(finding->rule));
    add_effects(page, method, index, 2);
    page_line(page, STYLE_FAINT, "  in %s%s%s", wording_method(arena, method->name),
              entry->name ? ", " : "", wording_case(arena, entry));
    add_source(page, 2, &finding->source);
    add_reasons(page, 2, finding);
    if (finding->severity != SEVERITY_REGRESSION || !finding->code.count) return;
    page_line(page, STYLE_PLAIN, "  Machine code of %s%s:",
              starts_with(finding->code.items[0].text, "the ") ? "" : "the ",
              finding->code.items[0].text);
    add_code(page, 2, &(DiffLines){finding->code.items + 1, finding->code.count - 1});
}

// A finding is listed with the gravest of those that it caused.
static Severity gravest_from(const MethodReport *method, int index) {
    Severity gravest = method->findings.items[index].severity;
    for (int i = index + 1; i < method->findings.count; i++) {
        Severity effect =
            method->findings.items[i].caused_by == index ? gravest_from(method, i) : SEVERITY_OFF;
        gravest = MIN_OF(gravest, effect);
    }
    return gravest;
}

void text_findings(Page *page, const CaseReport *entry, Severity severity) {
    vec_each (method, entry->methods) {
        for (int i = 0; i < method->findings.count; i++) {
            if (method->findings.items[i].caused_by == NO_CAUSE &&
                gravest_from(method, i) == severity)
                add_finding(page, entry, method, i);
        }
    }
}

static void add_verdict(Page *page, const Report *report) {
    static const Style styles[] = {STYLE_SUCCESS, STYLE_ALARM, STYLE_YELLOW};
    const char *totals = wording_totals(page->text.arena, report);
    page_line(page, styles[report_verdict(report)], "%s",
              wording_verdict(page->text.arena, report));
    if (*totals) page_line(page, STYLE_PLAIN, "%s", totals);
}

static void add_quiet_methods(Page *page, const Report *report) {
    Arena *arena = page->text.arena;
    int quiet = 0;
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            bool is_quiet = method->status != STATUS_IDENTICAL && !method->findings.count;
            quiet += is_quiet;
            if (!method->code.count &&
                (is_quiet ? quiet > MAX_QUIET_METHODS : !method->notes.count))
                continue;
            page_add(page, STYLE_PLAIN, "%s%s%s%s", wording_method(arena, method->name),
                     entry->name ? " (" : "", wording_case(arena, entry), entry->name ? ")" : "");
            page_line(page, STYLE_PLAIN, "%s%s%s%s", is_quiet ? " " : "",
                      is_quiet ? wording_quiet_method(arena, method) : "",
                      method->notes.count ? ": " : "", strings_join(arena, &method->notes, "; "));
            add_code(page, 2, &method->code);
        }
    }
    if (quiet > MAX_QUIET_METHODS)
        page_line(page, STYLE_PLAIN, "... and %d more without a finding.",
                  quiet - MAX_QUIET_METHODS);
}

static void add_errors(Page *page, const char *title, const Strings *errors) {
    vec_each (error, *errors) {
        page_gap(page);
        page_add(page, STYLE_YELLOW, "Not checked%s%s%s: ", *title ? " (" : "", title,
                 *title ? ")" : "");
        page_paragraph(page, 0, *error);
    }
}

void text_report(Page *page, const Report *report, const char *footer) {
    add_verdict(page, report);
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++) {
        vec_each (entry, report->cases) text_findings(page, entry, severity);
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
    if (ends_with(page->text.data, "\n\n")) text_truncate(&page->text, page->text.length - 1);
}
