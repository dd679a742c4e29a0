#include "difftool/report/text/findings.h"

#include "difftool/report/wording.h"

static Style style_of_severity(Severity severity) {
    static const Style styles[SEVERITY_COUNT] = {STYLE_ALARM, STYLE_YELLOW, STYLE_CYAN,
                                                 STYLE_GREEN};
    return styles[severity];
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
        page_line(page, terminal_style_of(line->kind), "%c %s", is_title ? ' ' : (char)line->kind,
                  line->text + (is_title ? 0 : MIN_OF(margin, strlen(line->text))));
    }
}

static void add_reasons(Page *page, int indent, const Finding *finding) {
    vec_each (cause, finding->causes)
        page_line(page, STYLE_PLAIN, "%*sWhy: %s.", indent, "", *cause);
    if (finding->accepted)
        page_line(page, STYLE_PLAIN, "%*sAccepted: %s", indent, "", finding->accepted);
    if (finding->fix && !finding->accepted)
        page_line(page, STYLE_PLAIN, "%*sFix: %s", indent, "", finding->fix);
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

static bool is_listed_under(const MethodReport *method, int index, Severity severity) {
    return method->findings.items[index].caused_by == NO_CAUSE &&
           gravest_from(method, index) == severity;
}

void text_method_findings(Page *page, const CaseReport *entry, const MethodReport *method,
                          Severity severity) {
    for (int i = 0; i < method->findings.count; i++) {
        if (is_listed_under(method, i, severity)) add_finding(page, entry, method, i);
    }
}

static void add_code(Page *page, const MethodReport *method, const Finding *finding,
                     Legend *legend) {
    Arena *arena = page->text.arena;
    const char *title = finding->code.items[0].text;
    page_gap(page);
    page_add(page, STYLE_BOLD, "Machine code for %s",
             wording_place(arena, finding->file, finding->line));
    page_add(page, STYLE_PLAIN, " in %s [%s]", wording_method(arena, method->name),
             rule_name(finding->rule));
    // A loop's own label has its title.
    if (finding->view.rows.count && !starts_with(title, "the ")) {
        page_end_line(page);
    } else {
        page_line(page, STYLE_PLAIN, ": %s", title);
    }
    if (finding->view.rows.count) {
        terminal_code(page, &finding->view, FOLD_BRIEF, legend);
    } else {
        terminal_plain_code(page, &(DiffLines){finding->code.items + 1, finding->code.count - 1});
    }
}

void text_method_evidence(Page *page, const MethodReport *method, Legend *legend) {
    for (int i = 0; i < method->findings.count; i++) {
        if (is_listed_under(method, i, SEVERITY_REGRESSION) && method->findings.items[i].code.count)
            add_code(page, method, &method->findings.items[i], legend);
    }
}
