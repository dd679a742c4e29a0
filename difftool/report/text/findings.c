// Findings in the style of a compiler's diagnostics. One that caused others heads them all:
//
//   K.java:9: regression: mix is no longer inlined [lost-inlining]
//     so the loop at line 8 is no longer vectorized (K.java:9, regression) [lost-vectorization]
//     in K::add
//
// A cause always comes before its effects in a method's list.
#include "difftool/report/text/text.h"

static const Style severity_styles[SEVERITY_COUNT] = {STYLE_ALARM, STYLE_YELLOW, STYLE_CYAN,
                                                      STYLE_GREEN};

static Severity gravest_with_effects(const MethodReport *method, int cause) {
    Severity gravest = method->findings.items[cause].severity;
    for (int i = cause + 1; i < method->findings.count; i++) {
        if (method->findings.items[i].caused_by != cause) continue;
        Severity effect = gravest_with_effects(method, i);
        gravest = MIN_OF(gravest, effect);
    }
    return gravest;
}

// A warning that caused a regression is listed among the regressions.
static bool is_listed_under(const MethodReport *method, int index, Severity severity) {
    if (method->findings.items[index].caused_by != NO_CAUSE) return false;
    return gravest_with_effects(method, index) == severity;
}

// Without the indentation that all of the lines share.
static void add_source(Page *page, const DiffLines *lines) {
    size_t shared = SIZE_MAX;
    vec_each (line, *lines) {
        bool is_code = line->kind != LINE_TITLE && *skip_blanks(line->text);
        if (is_code) shared = MIN_OF(shared, strspn(line->text, " \t"));
    }
    vec_each (line, *lines) {
        page_add(page, STYLE_BOLD, "  %c", line->marked ? '>' : ' ');
        page_add(page, STYLE_FAINT, "%5.0d | ", line->number);
        if (line->kind == LINE_TITLE) {
            page_line(page, STYLE_FAINT, "  %s", line->text);
        } else {
            const char *text = line->text + MIN_OF(shared, strlen(line->text));
            page_line(page, text_line_style(line->kind), "%c %s", (char)line->kind, text);
        }
    }
}

static void add_reasons(Page *page, int indent, const Finding *finding) {
    vec_each (cause, finding->causes)
        page_line(page, STYLE_PLAIN, "%*sWhy: %s.", indent, "", *cause);
    if (finding->accepted) {
        page_line(page, STYLE_PLAIN, "%*sAccepted: %s", indent, "", finding->accepted);
    } else if (finding->fix) {
        page_line(page, STYLE_PLAIN, "%*sFix: %s", indent, "", finding->fix);
    }
}

static void add_effects(Page *page, const MethodReport *method, int cause, int indent) {
    for (int i = cause + 1; i < method->findings.count; i++) {
        const Finding *effect = &method->findings.items[i];
        if (effect->caused_by != cause) continue;
        const char *place = wording_place(page->text.arena, effect->file, effect->line);
        page_add(page, STYLE_BOLD, "%*sso %s", indent, "", effect->message);
        page_add(page, STYLE_PLAIN, " (%s, ", place);
        page_add(page, severity_styles[effect->severity], "%s", severity_name(effect->severity));
        page_line(page, STYLE_PLAIN, ") [%s]", rule_name(effect->rule));
        add_reasons(page, indent + 2, effect);
        add_effects(page, method, i, indent + 2);
    }
}

void text_findings(Page *page, const CaseReport *entry, const MethodReport *method,
                   Severity severity) {
    Arena *arena = page->text.arena;
    for (int i = 0; i < method->findings.count; i++) {
        if (!is_listed_under(method, i, severity)) continue;
        const Finding *finding = &method->findings.items[i];
        page_gap(page);
        page_add(page, STYLE_BOLD, "%s: ", wording_place(arena, finding->file, finding->line));
        page_add(page, severity_styles[finding->severity],
                 "%s: ", severity_name(finding->severity));
        page_add(page, STYLE_BOLD, "%s", finding->message);
        page_line(page, STYLE_PLAIN, " [%s]", rule_name(finding->rule));
        add_effects(page, method, i, 2);
        page_line(page, STYLE_FAINT, "  in %s%s", wording_method(arena, method->name),
                  wording_and_case(arena, entry));
        add_source(page, &finding->source);
        add_reasons(page, 2, finding);
    }
}

// `slower` and the finding that explains it are often about one loop.
static bool repeats_measured_loop(const MethodReport *method, const Finding *finding) {
    const Finding *first = &method->findings.items[0];
    if (finding == first || first->rule != RULE_SLOWER || first->severity != SEVERITY_REGRESSION)
        return false;
    if (finding->line != first->line || finding->code.count != first->code.count) return false;
    for (int i = 0; i < finding->code.count; i++) {
        if (!same(finding->code.items[i].text, first->code.items[i].text)) return false;
    }
    return true;
}

void text_evidence(Page *page, const MethodReport *method, Legend *legend) {
    Arena *arena = page->text.arena;
    for (int i = 0; i < method->findings.count; i++) {
        const Finding *finding = &method->findings.items[i];
        if (!finding->code.count || !is_listed_under(method, i, SEVERITY_REGRESSION)) continue;
        if (repeats_measured_loop(method, finding)) continue;
        page_gap(page);
        page_add(page, STYLE_BOLD, "Machine code for %s",
                 wording_place(arena, finding->file, finding->line));
        page_add(page, STYLE_PLAIN, " in %s [%s]", wording_method(arena, method->name),
                 rule_name(finding->rule));
        // A loop's title stands beside its label, below.
        if (!finding->view.is_one_loop)
            page_add(page, STYLE_PLAIN, ": %s", finding->code.items[0].text);
        page_end_line(page);
        if (finding->view.rows.count) {
            text_code(page, &finding->view, FOLD_BRIEF, legend);
        } else {
            text_plain_code(page, &(DiffLines){finding->code.items + 1, finding->code.count - 1});
        }
    }
}
